//! What the commands print behind a relay. It may hold real secrets, so it stays out of the reports.

use std::cell::Cell;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

pub struct Log {
    file: File,
    pub path: PathBuf,
    entries: Cell<usize>,
}

impl Log {
    /// Only its owner can read it.
    pub fn create() -> anyhow::Result<Self> {
        let file = tempfile::Builder::new()
            .prefix("playmoney-drill-")
            .suffix(".log")
            .tempfile();
        let (file, path) = file.context("cannot make the drill's log")?.keep()?;
        Ok(Self {
            file,
            path,
            entries: Cell::new(0),
        })
    }

    /// Returns what a report says in its place.
    pub fn add(&self, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        self.entries.update(|it| it + 1);
        let (entry, path) = (self.entries.get(), self.path.display());
        match writeln!(&self.file, "=== entry {entry}\n{}", text.trim_end()) {
            Ok(()) => format!("(see entry {entry} in {path})"),
            Err(cause) => format!("(it could not be written to {path}: {cause})"),
        }
    }
}
