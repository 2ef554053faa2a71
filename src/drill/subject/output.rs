//! What the processes of one run print, through one pipe.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::primitives::text::without_control_characters;

/// Only the end is kept, since that is where a failure shows.
const KEPT_BYTES: usize = 16 * 1024;

/// A process that could not be killed may keep the pipe open for good.
const LAST_WAIT: Duration = Duration::from_secs(1);

pub struct Output {
    pipe: PipeWriter,
    kept: Arc<Mutex<VecDeque<u8>>>,
    ended: oneshot::Receiver<()>,
}

impl Output {
    pub fn new() -> io::Result<Self> {
        let (reader, pipe) = io::pipe()?;
        let (end, ended) = oneshot::channel();
        let kept = Arc::default();
        let filled = Arc::clone(&kept);
        std::thread::Builder::new().spawn(move || {
            keep_end(reader, &filled);
            end.send(())
        })?;
        Ok(Self { pipe, kept, ended })
    }

    pub fn writer(&self) -> io::Result<PipeWriter> {
        self.pipe.try_clone()
    }

    pub async fn finish(self) -> String {
        drop(self.pipe);
        tokio::time::timeout(LAST_WAIT, self.ended).await.ok();
        let mut kept = self.kept.lock();
        if kept.len() == KEPT_BYTES {
            // The cut may have split a secret, whose rest could not be recognised.
            let first_break = kept.iter().position(|it| b"\n\" ".contains(it));
            kept.drain(..first_break.unwrap_or(0));
        }
        let text = String::from_utf8_lossy(kept.make_contiguous());
        without_control_characters(&anstream::adapter::strip_str(&text).to_string())
    }
}

fn keep_end(mut reader: PipeReader, kept: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 8 * 1024];
    while let Ok(length @ 1..) = reader.read(&mut chunk) {
        let mut kept = kept.lock();
        kept.extend(chunk.iter().take(length));
        let excess = kept.len().saturating_sub(KEPT_BYTES);
        kept.drain(..excess);
    }
}
