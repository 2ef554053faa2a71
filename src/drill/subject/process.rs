//! One of the user's commands, as the drill sees it through its supervisor.

use std::ffi::OsString;
use std::io::PipeWriter;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, bail};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::ChildStdout;

use super::supervisor::{self, Ending};
use crate::history::Exit;

/// Read once, since Linux gives another answer after a build has replaced the file.
static OWN_PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());

/// Dropping it kills the command, with all that it started.
pub struct Process(Child);

impl Process {
    /// The future gives the command's exit, or nothing if it is killed first.
    pub fn start(
        words: &[OsString],
        variables: &[(&'static str, OsString)],
        output: PipeWriter,
    ) -> anyhow::Result<(
        Self,
        impl Future<Output = anyhow::Result<Option<Exit>>> + use<>,
    )> {
        let own = OWN_PROGRAM
            .as_ref()
            .context("cannot find playmoney's own program")?;
        let mut command = Command::new(own);
        command
            .arg(supervisor::ARGUMENT)
            .args(words)
            .envs(variables.iter().cloned());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(output);
        let mut process = Self(command.spawn().context("cannot start a process")?);

        let report = process.0.stdout.take().context("a process has no pipe")?;
        let mut report = BufReader::new(ChildStdout::from_std(report)?).lines();
        let program = words.first().cloned().unwrap_or_default();
        let exit = async move {
            let line = report.next_line().await?;
            let line = line.context("the process that watches the command was itself ended")?;
            Ok(match serde_json::from_str(&line)? {
                Ending::Code(code) => Some(Exit::Code(code)),
                Ending::Signal(number) => Some(Exit::Signal(number)),
                Ending::Killed => None,
                Ending::NotStarted(cause) => bail!(
                    "cannot run `{}`: {cause}. For a shell line, use: sh -c '…'",
                    program.display()
                ),
            })
        };
        Ok((process, exit))
    }

    /// Returns whether none of its processes is left.
    pub fn kill(&mut self) -> bool {
        // This closes the supervisor's input first.
        self.0.wait().is_ok_and(|status| status.success())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
