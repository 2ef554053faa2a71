//! Running the user's commands so that none outlives its run.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::audit::text::without_control_characters;
use crate::client::Client;

/// Only the end of the output is kept, since that is where a failure shows.
const KEPT_BYTES: usize = 16 * 1024;

/// A daemon that left its process group may keep the pipe open for good.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub enum Exit {
    Ended(ExitStatus),
    TimedOut(Duration),
}

impl Exit {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Ended(status) if status.success())
    }
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::TimedOut(limit) => write!(f, "timed out after {limit:?} (see --timeout)"),
            Self::Ended(status) => match status.code() {
                Some(code) => write!(f, "exited {code}"),
                None => write!(f, "was ended by {status}"),
            },
        }
    }
}

/// The processes of one run, which write to one pipe. Dropping it ends them all.
pub struct Processes {
    timeout: Duration,
    variables: [(&'static str, String); 2],
    groups: Vec<Group>,
    pipe: PipeWriter,
    output: Arc<Mutex<VecDeque<u8>>>,
    output_ended: oneshot::Receiver<()>,
}

impl Processes {
    pub fn new(client: &Client, timeout: Duration) -> anyhow::Result<Self> {
        let (reader, pipe) = std::io::pipe()?;
        let output = Arc::default();
        let (end, output_ended) = oneshot::channel();
        let kept = Arc::clone(&output);
        std::thread::Builder::new().spawn(move || {
            keep_end(reader, &kept);
            end.send(())
        })?;
        Ok(Self {
            timeout,
            variables: [
                ("PLAYMONEY_URL", client.url.clone()),
                ("PLAYMONEY_TOKEN", client.token.clone()),
            ],
            groups: Vec::new(),
            pipe,
            output,
            output_ended,
        })
    }

    pub async fn run_in_shell(&mut self, script: &str) -> anyhow::Result<Exit> {
        let [shell, flag] = if cfg!(windows) {
            ["cmd", "/C"]
        } else {
            ["sh", "-c"]
        };
        self.run(&[shell, flag, script].map(OsString::from)).await
    }

    /// What the command leaves in the background, such as a worker, lives until the run ends.
    pub async fn run(&mut self, words: &[OsString]) -> anyhow::Result<Exit> {
        let (program, arguments) = words.split_first().context("no command was given")?;
        let mut command = tokio::process::Command::new(program);
        command
            .args(arguments)
            .envs(self.variables.clone())
            .stdin(Stdio::null())
            .stdout(self.pipe.try_clone()?)
            .stderr(self.pipe.try_clone()?)
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(|cause| {
            let program = program.display();
            anyhow!("cannot run `{program}`: {cause}. For a shell line, use: sh -c '…'")
        })?;
        let group = Group(child.id());
        let Ok(status) = tokio::time::timeout(self.timeout, child.wait()).await else {
            drop(group);
            child.kill().await?;
            return Ok(Exit::TimedOut(self.timeout));
        };
        self.groups.push(group);
        Ok(Exit::Ended(status?))
    }

    /// Ends whatever still runs, and returns the end of what all of them printed.
    pub async fn finish(self) -> String {
        drop((self.groups, self.pipe));
        let ended = tokio::time::timeout(LAST_OUTPUT_WAIT, self.output_ended);
        ended.await.ok();
        without_control_characters(&String::from_utf8_lossy(
            self.output.lock().make_contiguous(),
        ))
    }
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

/// A command and all that it started, by the id of the command.
struct Group(Option<u32>);

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(leader) = self.0.and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            kill_process_group(leader, Signal::KILL).ok();
        }
    }
}
