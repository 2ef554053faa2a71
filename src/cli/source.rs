//! The document that a command is to load, from the files that it names.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

use super::output;
use crate::engine::system;
use crate::{fixtures, sheets};

pub struct Source {
    pub document: String,
    /// What was read from spreadsheets, fit to print.
    pub report: Option<String>,
}

pub fn read(files: &[PathBuf], options: &sheets::Options) -> anyhow::Result<Source> {
    match files {
        [file] if !sheets::is_sheet(file) && *options == sheets::Options::default() => Ok(Source {
            document: fixtures::read_file(file)?,
            report: None,
        }),
        _ => read_sheets(files, options),
    }
}

pub fn read_sheets(paths: &[PathBuf], options: &sheets::Options) -> anyhow::Result<Source> {
    let read = |path: &PathBuf| {
        let name = path.display();
        ensure!(
            !fixtures::is_document(path) && path.as_os_str() != "demo",
            "{name} is no spreadsheet. A fixture or a snapshot is loaded alone, with no spreadsheet option"
        );
        let bytes = fixtures::read_bytes(path, sheets::MAX_BYTES);
        Ok(sheets::File {
            bytes: bytes.with_context(|| format!("cannot read {name}"))?,
            name: name.to_string(),
        })
    };
    let files = paths.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
    let import = sheets::import(&files, options, system::wall_time());
    let import = import.map_err(|cause| refusal("cannot read the sheets", cause))?;
    Ok(Source {
        document: import.fixture,
        report: Some(printable_lines(&import.report.to_string())),
    })
}

pub fn cannot_load(files: &[PathBuf], cause: impl Display) -> anyhow::Error {
    refusal(&format!("cannot load {}", names(files)), cause)
}

pub fn names(files: &[PathBuf]) -> String {
    let names: Vec<_> = files.iter().map(|it| it.display().to_string()).collect();
    output::printable(&names.join(", "))
}

/// Several problems each get a line of their own.
fn refusal(start: &str, cause: impl Display) -> anyhow::Error {
    let cause = printable_lines(&format!("{cause:#}"));
    if cause.contains('\n') {
        anyhow!("{start}:\n  {}", cause.replace('\n', "\n  "))
    } else {
        anyhow!("{start}: {cause}")
    }
}

/// The text may quote a file, which must not drive the terminal.
fn printable_lines(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(output::printable).collect();
    lines.join("\n")
}
