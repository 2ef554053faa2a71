//! A process of ours between the drill and each command, so that none outlives its run.
//!
//! It starts the command, and prints how that ended as one line of JSON. When its own input closes,
//! it kills all that the command started. That happens even if the drill is killed. It exits 0 if
//! nothing is left.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod tree;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Once;
use std::sync::mpsc;

use serde::{Deserialize, Serialize};

pub use self::tree::shell_words;

/// The first argument that makes the binary a supervisor. The rest are the command.
pub const ARGUMENT: &str = "--supervise-for-drill";

/// The variable that names a file for the command's standard output, apart from its errors.
pub const OUTPUT_FILE: &str = "PLAYMONEY_SUPERVISED_OUTPUT";

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Code(i32),
    Signal(i32),
    Killed,
    NotStarted(String),
}

pub fn main(words: &[OsString]) -> ExitCode {
    match supervise(words) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(cause) => {
            report(&Ending::NotStarted(cause.to_string()));
            ExitCode::SUCCESS
        }
    }
}

fn supervise(words: &[OsString]) -> io::Result<bool> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    // On Windows, only a look-up finds `npm.cmd` for `npm`.
    let mut command = Command::new(which::which(program).unwrap_or(program.into()));
    tree::add_arguments(&mut command, arguments);
    command.stdin(Stdio::null()).env_remove(OUTPUT_FILE);
    match std::env::var_os(OUTPUT_FILE) {
        Some(path) => command.stdout(std::fs::File::create(path)?),
        None => command.stdout(io::stderr()),
    };

    let (order, kill_order) = mpsc::channel();
    let on_closed_input = order.clone();
    std::thread::Builder::new().spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        report(&Ending::Killed);
        on_closed_input.send(())
    })?;
    let on_exit =
        |code, signal| report(&Option::map_or(code, Ending::Signal(signal), Ending::Code));
    tree::run(command, on_exit, (order, kill_order))
}

/// Only the first ending counts.
fn report(ending: &Ending) {
    static FIRST: Once = Once::new();
    let line = serde_json::to_string(ending).unwrap_or_default();
    FIRST.call_once(|| drop(writeln!(io::stdout(), "{line}")));
}
