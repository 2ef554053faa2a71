//! The server's log. A thread of its own writes it, so nothing waits for a reader of standard error.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tracing::Level;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Lines past this many waiting ones are dropped.
const MAX_WAITING: usize = 4_096;

/// How long [`Log::flush`] waits for a reader.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Log {
    lines: NonBlocking,
    flushes_when_dropped: WorkerGuard,
}

impl Log {
    /// Takes over `tracing`, and the reports of panics.
    pub fn start(quiet: bool) -> Self {
        let builder = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING);
        let (lines, flushes_when_dropped) = builder.finish(std::io::stderr());
        let (queue, reported) = (lines.clone(), AtomicUsize::new(0));
        let writer = move || {
            let dropped = queue.error_counter().dropped_lines();
            if reported.fetch_max(dropped, Ordering::Relaxed) < dropped {
                send(
                    &queue,
                    "warning: log lines were dropped, as nothing read them",
                );
            }
            queue.clone()
        };

        let level = if quiet { Level::WARN } else { Level::INFO };
        let format = tracing_subscriber::fmt::layer()
            .with_writer(writer)
            .with_target(false)
            .with_level(false)
            .log_internal_errors(false);
        tracing_subscriber::registry()
            .with(format)
            .with(Targets::new().with_target("playmoney", level))
            .try_init()
            .ok();
        let of_panics = lines.clone();
        std::panic::set_hook(Box::new(move |panic| send(&of_panics, panic)));
        Self {
            lines,
            flushes_when_dropped,
        }
    }

    /// A line with no timestamp.
    pub fn note(&self, line: impl std::fmt::Display) {
        send(&self.lines, line);
    }

    /// Waits until every line is written, unless nobody reads them.
    pub async fn flush(self) {
        // On a thread, because the guard prints if the queue is full, and that can block for good.
        let (done, flushed) = oneshot::channel::<()>();
        std::thread::spawn(move || drop((self.flushes_when_dropped, done)));
        tokio::time::timeout(FLUSH_TIMEOUT, flushed).await.ok();
    }
}

/// In one write, since each write is queued or dropped by itself.
fn send(lines: &NonBlocking, line: impl std::fmt::Display) {
    lines.clone().write_all(format!("{line}\n").as_bytes()).ok();
}
