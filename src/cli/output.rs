//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::Write;

/// A line of the command's result, on standard output.
pub fn say(line: impl Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// A document that is to be saved, where a full disk must not pass for a success.
pub fn say_whole(document: &str) -> anyhow::Result<()> {
    match writeln!(std::io::stdout(), "{document}") {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(cause).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

/// A line for the person at the terminal, on standard error.
pub fn note(line: impl Display) {
    std::io::stderr()
        .write_all(format!("{line}\n").as_bytes())
        .ok();
}

/// Aligned columns with no borders, so that `grep` and `awk` work on them.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(header);
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

/// Users' text, with any character that a terminal would obey spelled out.
pub fn printable(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(spell).collect()
}
