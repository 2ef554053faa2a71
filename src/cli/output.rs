//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::Write;

/// A line of the command's result, on standard output.
pub fn say(line: impl Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// A line for the person at the terminal, on standard error.
pub fn note(line: impl Display) {
    std::io::stderr()
        .write_all(format!("{line}\n").as_bytes())
        .ok();
}
