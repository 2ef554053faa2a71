//! Running the user's commands so that none outlives its run.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use process_wrap::std::{ChildWrapper, CommandWrap};
use tokio::sync::oneshot;

use crate::primitives::text::without_control_characters;

/// Only the end of the output is kept, since that is where a failure shows.
const KEPT_BYTES: usize = 16 * 1024;

/// A daemon that left its process group may keep the pipe open for good.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum CommandLine<'a> {
    Words(&'a [OsString]),
    Shell(&'a str),
}

#[derive(Debug, Clone, Copy)]
pub enum Exit {
    Ended(ExitStatus),
    TimedOut(Duration),
    KilledByDrill,
}

impl Exit {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Ended(status) if status.success())
    }

    /// Whether the command itself said that it had failed.
    pub fn is_own_failure(self) -> bool {
        matches!(self, Self::Ended(status) if !status.success())
    }

    pub fn code(self) -> Option<i32> {
        match self {
            Self::Ended(status) => status.code(),
            Self::TimedOut(_) | Self::KilledByDrill => None,
        }
    }
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self, self.code()) {
            (_, Some(code)) => write!(f, "exited {code}"),
            (Self::Ended(status), _) => write!(f, "was ended by {status}"),
            (Self::TimedOut(limit), _) => write!(f, "timed out after {limit:?} (see --timeout)"),
            (Self::KilledByDrill, _) => f.write_str("was killed"),
        }
    }
}

/// The processes of one run, which write to one pipe. Dropping it ends them all.
pub struct Processes {
    variables: Vec<(&'static str, OsString)>,
    /// What a command leaves in the background, such as a worker, lives until the run ends.
    groups: RefCell<Vec<Option<Group>>>,
    pipe: PipeWriter,
    output: Arc<Mutex<VecDeque<u8>>>,
    output_ended: oneshot::Receiver<()>,
}

/// A started command, by its place in the order of starts.
#[derive(Clone, Copy)]
pub struct ProcessId(usize);

impl Processes {
    pub fn new(variables: Vec<(&'static str, OsString)>) -> anyhow::Result<Self> {
        let (reader, pipe) = std::io::pipe()?;
        let output = Arc::default();
        let (end, output_ended) = oneshot::channel();
        let kept = Arc::clone(&output);
        std::thread::Builder::new().spawn(move || {
            keep_end(reader, &kept);
            end.send(())
        })?;
        Ok(Self {
            variables,
            groups: RefCell::default(),
            pipe,
            output,
            output_ended,
        })
    }

    pub fn start(&self, line: CommandLine<'_>) -> anyhow::Result<ProcessId> {
        let mut command = match line {
            CommandLine::Shell(script) => shell(script),
            CommandLine::Words(words) => {
                let (program, arguments) = words.split_first().context("no command was given")?;
                // On Windows, only a look-up finds `npm.cmd` for `npm`.
                let mut command = Command::new(which::which(program).unwrap_or(program.into()));
                command.args(arguments);
                command
            }
        };
        command.envs(self.variables.clone()).stdin(Stdio::null());
        command
            .stdout(self.pipe.try_clone()?)
            .stderr(self.pipe.try_clone()?);
        let program = command.get_program().to_owned();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn().map_err(|cause| {
            anyhow!(
                "cannot run `{}`: {cause}. For a shell line, use: sh -c '…'",
                program.display()
            )
        })?;
        let mut groups = self.groups.borrow_mut();
        groups.push(Some(Group(child)));
        Ok(ProcessId(groups.len() - 1))
    }

    /// Nothing, while it runs.
    pub fn exit_of(&self, ProcessId(place): ProcessId) -> anyhow::Result<Option<Exit>> {
        match self.groups.borrow_mut().get_mut(place) {
            Some(Some(Group(child))) => Ok(child.inner_mut().try_wait()?.map(Exit::Ended)),
            _ => Ok(Some(Exit::KilledByDrill)),
        }
    }

    /// Kills it, with all that it started.
    pub fn kill(&self, ProcessId(place): ProcessId) {
        self.groups.borrow_mut().get_mut(place).map(Option::take);
    }

    /// Ends whatever still runs, and returns the end of what all of them printed.
    pub async fn finish(self) -> String {
        drop((self.groups, self.pipe));
        let ended = tokio::time::timeout(LAST_OUTPUT_WAIT, self.output_ended);
        ended.await.ok();
        let mut kept = self.output.lock();
        if kept.len() == KEPT_BYTES {
            // The cut may have split a secret, whose rest could not be recognised.
            let first_break = kept.iter().position(|it| b"\n\" ".contains(it));
            kept.drain(..first_break.unwrap_or(0));
        }
        without_control_characters(&String::from_utf8_lossy(kept.make_contiguous()))
    }
}

#[cfg(not(windows))]
fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

/// `cmd` has rules of its own for quotes, so the line goes to it as it is.
#[cfg(windows)]
fn shell(script: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{script}\""));
    command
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

/// A command and all that it started.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        if self.0.start_kill().is_ok() {
            self.0.inner_mut().wait().ok();
        }
    }
}
