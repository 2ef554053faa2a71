//! The server's log. A thread of its own writes it, so nothing waits for a reader of standard error.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Lines past this many waiting ones are dropped, and counted.
const MAX_WAITING: usize = 4_096;

/// How long [`Log::flush`] waits for a reader.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

/// Lines gather for this long between writes, so that a busy server seldom has to wake the thread.
const PAUSE: Duration = Duration::from_millis(1);

pub struct Log {
    lines: SyncSender<Vec<u8>>,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    unwritten: AtomicUsize,
    dropped: AtomicUsize,
}

impl Log {
    /// Takes over `tracing`, and the reports of panics.
    pub fn start(quiet: bool) -> std::io::Result<Arc<Self>> {
        let (lines, waiting) = mpsc::sync_channel(MAX_WAITING);
        let log = Arc::new(Self {
            lines,
            counts: Arc::default(),
        });
        let counts = Arc::clone(&log.counts);
        std::thread::Builder::new()
            .name("log".to_owned())
            .spawn(move || write_lines(&waiting, &counts))?;

        let level = if quiet { Level::WARN } else { Level::INFO };
        let format = tracing_subscriber::fmt::layer()
            .with_writer(Arc::clone(&log))
            .with_target(false)
            .with_level(false)
            .log_internal_errors(false);
        tracing_subscriber::registry()
            .with(format)
            .with(Targets::new().with_target("playmoney", level))
            .try_init()
            .ok();
        let of_panics = Arc::clone(&log);
        std::panic::set_hook(Box::new(move |panic| of_panics.note(panic)));
        Ok(log)
    }

    /// A line with no timestamp.
    pub fn note(&self, line: impl std::fmt::Display) {
        self.queue(format!("{line}\n").into_bytes());
    }

    /// Waits until every line is written, unless nobody reads them.
    pub async fn flush(&self) {
        let started = Instant::now();
        while self.counts.unwritten.load(Ordering::Acquire) > 0 && started.elapsed() < FLUSH_TIMEOUT
        {
            tokio::time::sleep(PAUSE).await;
        }
    }

    fn queue(&self, line: Vec<u8>) {
        self.counts.unwritten.fetch_add(1, Ordering::Relaxed);
        if self.lines.try_send(line).is_err() {
            self.counts.unwritten.fetch_sub(1, Ordering::Relaxed);
            self.counts.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// `tracing` writes each line whole, in one call.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        self.queue(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn write_lines(waiting: &Receiver<Vec<u8>>, counts: &Counts) {
    while let Ok(first) = waiting.recv() {
        let batch: Vec<_> = [first]
            .into_iter()
            .chain(waiting.try_iter().take(MAX_WAITING))
            .collect();
        let mut text = batch.concat();
        if let dropped @ 1.. = counts.dropped.swap(0, Ordering::Relaxed) {
            writeln!(
                text,
                "warning: {dropped} log lines were dropped, as nothing read them"
            )
            .ok();
        }
        std::io::stderr().write_all(&text).ok();
        counts.unwritten.fetch_sub(batch.len(), Ordering::Release);
        std::thread::sleep(PAUSE);
    }
}
