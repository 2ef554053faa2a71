//! A command's tree of processes, on Windows, where a job object holds it.

use std::ffi::OsString;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use process_wrap::std::{CommandWrap, JobObject};

const SHELL_FLAGS: &str = "/S /C";

pub fn shell_words(line: &str) -> Vec<OsString> {
    vec![
        "cmd".into(),
        SHELL_FLAGS.into(),
        format!("\"{line}\"").into(),
    ]
}

/// `cmd` has rules of its own for quotes, so a shell line goes to it as it is.
pub fn add_arguments(command: &mut Command, arguments: &[OsString]) {
    match arguments {
        [flags, line] if flags == SHELL_FLAGS => command.raw_arg(flags).raw_arg(line),
        _ => command.args(arguments),
    };
}

/// Runs `command` until the channel has a message, and returns whether all of its tree then died.
pub fn run(
    command: Command,
    on_exit: fn(Option<i32>, i32),
    (_order, kill_order): (Sender<()>, Receiver<()>),
) -> io::Result<bool> {
    let mut child = CommandWrap::from(command).wrap(JobObject).spawn()?;
    // A blocking wait would keep the job from being killed.
    while kill_order.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
        if let Some(status) = child.inner_mut().try_wait()? {
            on_exit(status.code(), 0);
            kill_order.recv().ok();
            break;
        }
    }
    Ok(child.start_kill().is_ok() && child.inner_mut().wait().is_ok())
}
