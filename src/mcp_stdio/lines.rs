//! Standard input, a line at a time.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc;

use crate::engine::lifecycle::snapshot;

/// In bytes. The server has the exact limit of each toolset, and all are below this.
pub const MAX_LINE: usize = snapshot::MAX_BYTES + (1 << 20);

pub enum Line {
    Whole(Vec<u8>),
    TooLong,
}

/// It reads on a plain thread, since at exit the runtime would wait for a blocking task of its own.
pub fn of_stdin() -> io::Result<mpsc::Receiver<Line>> {
    let (sender, lines) = mpsc::channel(1);
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = next(&mut input)
            && sender.blocking_send(line).is_ok()
        {}
    })?;
    Ok(lines)
}

/// Passes over blank lines.
fn next(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    loop {
        let mut line = Vec::new();
        let mut limited = input.by_ref().take(MAX_LINE as u64 + 1);
        if limited.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong));
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(Line::Whole(line)));
        }
    }
}
