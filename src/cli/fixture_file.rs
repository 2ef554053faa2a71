//! Reading the fixture that a command names.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};

use crate::operation::MAX_DOCUMENT;
use crate::sandbox::fixtures;

/// The document for `PUT /_sandbox/fixture`, from a file's path, `demo`, or `-` for standard input.
pub fn read_fixture(name: &Path) -> anyhow::Result<String> {
    let read = || {
        let file: Box<dyn Read> = match name.to_str() {
            Some("demo") => return Ok(fixtures::DEMO.to_owned()),
            Some("-") => Box::new(std::io::stdin()),
            _ => Box::new(std::fs::File::open(name)?),
        };
        let mut bytes = Vec::new();
        file.take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_DOCUMENT {
            bail!("it is over the limit of {} MiB", MAX_DOCUMENT >> 20);
        }
        String::from_utf8(bytes).context("it must be saved as UTF-8")
    };
    read().with_context(|| format!("cannot read the fixture {}", name.display()))
}
