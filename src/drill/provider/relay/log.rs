//! What the commands print behind a relay. It may hold real secrets, so it stays out of the reports.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use parking_lot::Mutex;
use tempfile::NamedTempFile;

/// A file that only its owner can read, and the number of its entries. It is kept once it has one.
pub struct Log(Mutex<(NamedTempFile, usize)>);

impl Log {
    pub fn create() -> anyhow::Result<Self> {
        let file = tempfile::Builder::new()
            .prefix("playmoney-drill-")
            .suffix(".log")
            .tempfile();
        Ok(Self(Mutex::new((
            file.context("cannot make the drill's log")?,
            0,
        ))))
    }

    pub fn path(&self) -> Option<PathBuf> {
        let (file, entries) = &*self.0.lock();
        (*entries > 0).then(|| file.path().to_owned())
    }

    /// Returns what a report says in its place.
    pub fn add(&self, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let (file, entries) = &mut *self.0.lock();
        *entries += 1;
        file.disable_cleanup(true);
        match writeln!(file, "=== entry {entries}\n{}", text.trim_end()) {
            Ok(()) => format!("(see entry {entries} in {})", file.path().display()),
            Err(cause) => format!("(it could not be written to the log: {cause})"),
        }
    }
}
