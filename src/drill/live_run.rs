//! A run while it lasts: starting and restarting the command, and what a case's scripts can do.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::{Mutex, MutexGuard};

use super::Options;
use super::case::Case;
use super::process::{CommandLine, Exit, ProcessId, Processes};
use super::run::Note;
use super::sandbox::Controls;
use super::target::{Hold, Session};

const PROCESS_POLL: Duration = Duration::from_millis(4);
const TARGET_POLL: Duration = Duration::from_millis(20);

/// The pauses before restarts that have no new fault to blame, in halves of `--lag`. A client may
/// be waiting for the lag to pass.
const RESTART_PAUSES: [u32; 3] = [1, 2, 4];

pub struct LiveRun<'a> {
    pub options: &'a Options,
    pub session: &'a Session,
    processes: &'a Processes,
    case: Option<&'a Case>,
    /// The process that was started last, and whether it is still running.
    latest: Cell<Option<(CommandLine<'a>, ProcessId, bool)>>,
    /// A script holds this to keep the run from going on.
    pause: Mutex<()>,
    /// How often each fault had fired when a script removed them. It is locked while it does so.
    removed_faults: Mutex<Vec<usize>>,
    pub exits: RefCell<Vec<Exit>>,
    pub notes: RefCell<Vec<Note>>,
    /// Set if something ran out of time.
    pub timed_out: Cell<bool>,
    /// Why the case does not apply, if a script has found that out.
    pub inapplicable: Cell<Option<&'static str>>,
}

impl<'a> LiveRun<'a> {
    pub fn new(
        options: &'a Options,
        session: &'a Session,
        processes: &'a Processes,
        case: Option<&'a Case>,
    ) -> Self {
        Self {
            options,
            session,
            processes,
            case,
            latest: Cell::default(),
            pause: Mutex::default(),
            removed_faults: Mutex::default(),
            exits: RefCell::default(),
            notes: RefCell::default(),
            timed_out: Cell::default(),
            inapplicable: Cell::default(),
        }
    }

    /// Runs the command, `--then` and any restarts, and then releases every held request.
    pub async fn run_commands(&self) -> anyhow::Result<()> {
        let command = CommandLine::Words(&self.options.command);
        let then = self.options.then.as_deref().map(CommandLine::Shell);
        let mut faults_before = 0;
        self.run_until_quiet(command).await?;
        if let Some(then) = then {
            if self.has_failed() {
                faults_before = self.faults_fired().await?;
                self.note_restart().await?;
            } else {
                self.run_afterwards().await?;
            }
            self.run_until_quiet(then).await?;
        }
        let mut pauses = RESTART_PAUSES.into_iter();
        while self.options.deep && self.case.is_some() && self.has_failed() && !self.timed_out.get()
        {
            let faults = self.faults_fired().await?;
            if faults == std::mem::replace(&mut faults_before, faults) {
                let Some(halves) = pauses.next() else { break };
                tokio::time::sleep(self.options.lag * halves / 2).await;
            }
            self.note_restart().await?;
            self.run_until_quiet(then.unwrap_or(command)).await?;
        }
        if then.is_none() {
            self.run_afterwards().await?;
        }
        if self.session.release_holds().await? {
            self.wait_for_quiet().await?;
        }
        // The scripts are dropped next, and one must not leave half of the faults behind.
        drop(self.removed_faults.lock().await);
        Ok(())
    }

    pub fn has_failed(&self) -> bool {
        self.exits
            .borrow()
            .last()
            .is_some_and(|it| !it.is_success())
    }

    /// How often each of the case's faults has fired, even if a script has removed it since.
    pub async fn fired(&self) -> anyhow::Result<Vec<usize>> {
        let removed = self.removed_faults.lock().await;
        Ok([removed.as_slice(), &self.session.fired().await?].concat())
    }

    async fn faults_fired(&self) -> anyhow::Result<usize> {
        Ok(self.fired().await?.iter().sum())
    }

    async fn note_restart(&self) -> anyhow::Result<()> {
        let exit = self.exits.borrow().last().copied().context("nothing ran")?;
        self.add_note(format!("the command {exit}, and is started again"), true)
            .await
    }

    async fn run_afterwards(&self) -> anyhow::Result<()> {
        match self.case.and_then(|case| case.afterwards.as_ref()) {
            Some(script) => script(self).await?,
            None => return Ok(()),
        }
        self.wait_for_quiet().await
    }

    async fn run_until_quiet(&self, line: CommandLine<'a>) -> anyhow::Result<()> {
        let process = self.processes.start(line)?;
        self.latest.set(Some((line, process, true)));
        let mut exit = self.wait_for(process).await?;
        self.latest.set(Some((line, process, false)));
        self.wait_for_quiet().await?;
        // A script that is at work may cause more calls.
        if self.pause.try_lock().is_err() {
            drop(self.pause.lock().await);
            self.wait_for_quiet().await?;
        }
        // A script may have killed the worker that it left behind.
        if exit.is_success() {
            exit = self.processes.exit_of(process)?.unwrap_or(exit);
        }
        self.exits.borrow_mut().push(exit);
        Ok(())
    }

    /// Runs `--before` or `--check`, which a case never kills or restarts.
    pub async fn run_shell(&self, script: &str) -> anyhow::Result<Exit> {
        self.wait_for(self.processes.start(CommandLine::Shell(script))?)
            .await
    }

    /// Waits for a process to end, and kills it at `--timeout`. Every fault after the first renews
    /// the timeout, because a client backs off after each.
    pub async fn wait_for(&self, process: ProcessId) -> anyhow::Result<Exit> {
        let timeout = self.options.timeout;
        let mut deadline =
            Instant::now() + timeout + self.case.map(|it| it.extra_time).unwrap_or_default();
        let mut faults_allowed_for = 1;
        loop {
            if let Some(exit) = self.processes.exit_of(process)? {
                return Ok(exit);
            }
            if Instant::now() >= deadline {
                let faults = self.faults_fired().await?;
                if faults <= faults_allowed_for {
                    self.processes.kill(process);
                    self.timed_out.set(true);
                    return Ok(Exit::TimedOut(timeout));
                }
                (faults_allowed_for, deadline) = (faults, Instant::now() + timeout);
            }
            tokio::time::sleep(PROCESS_POLL).await;
        }
    }

    /// Waits until the webhooks that are due have been sent, and no call has come for `--quiet-for`.
    async fn wait_for_quiet(&self) -> anyhow::Result<()> {
        let (started, timeout) = (Instant::now(), self.options.timeout);
        loop {
            if tokio::time::timeout(timeout, self.session.finish_pending_work())
                .await
                .is_err()
            {
                break;
            }
            let Some(quiet) = self.options.quiet_for else {
                return Ok(());
            };
            let newest = self.session.newest_sequence().await?;
            tokio::time::sleep(quiet).await;
            if self.session.newest_sequence().await? == newest {
                return Ok(());
            }
            if started.elapsed() > timeout + quiet {
                break;
            }
        }
        self.timed_out.set(true);
        Ok(())
    }
}

/// For scripts. A script that still waits when the commands are done is dropped.
impl LiveRun<'_> {
    pub fn controls(&self) -> anyhow::Result<&Controls> {
        self.session
            .controls()
            .context("this case needs control of the provider")
    }

    /// Waits for a held request. The run does not go on until the guard is dropped.
    pub async fn next_hold(&self) -> anyhow::Result<(Hold, MutexGuard<'_, ()>)> {
        loop {
            if let Some(hold) = self.session.holds().await?.pop() {
                return Ok((hold, self.pause.lock().await));
            }
            tokio::time::sleep(TARGET_POLL).await;
        }
    }

    pub async fn wait_until(
        &self,
        condition: impl AsyncFn() -> anyhow::Result<bool>,
    ) -> anyhow::Result<()> {
        while !condition().await? {
            tokio::time::sleep(TARGET_POLL).await;
        }
        Ok(())
    }

    /// Like [`Self::wait_until`], but it gives up after `limit`.
    pub async fn wait_at_most(
        &self,
        limit: Duration,
        condition: impl AsyncFn() -> anyhow::Result<bool>,
    ) -> anyhow::Result<()> {
        tokio::time::timeout(limit, self.wait_until(condition))
            .await
            .unwrap_or(Ok(()))
    }

    pub async fn wait_for_every_fault(&self) -> anyhow::Result<()> {
        self.wait_until(async || Ok(!self.session.fired().await?.contains(&0)))
            .await
    }

    pub async fn end_faults(&self) -> anyhow::Result<()> {
        let mut removed = self.removed_faults.lock().await;
        removed.extend(self.session.fired().await?);
        self.session.remove_faults().await
    }

    pub fn is_command_running(&self) -> bool {
        self.latest.get().is_some_and(|(.., is_running)| is_running)
    }

    pub fn kill_command(&self) {
        if let Some((_, process, _)) = self.latest.get() {
            self.processes.kill(process);
        }
    }

    pub fn start_second_copy(&self) -> anyhow::Result<ProcessId> {
        let (line, ..) = self.latest.get().context("nothing ran")?;
        self.processes.start(line)
    }

    pub fn has_ended(&self, process: ProcessId) -> anyhow::Result<bool> {
        Ok(self.processes.exit_of(process)?.is_some())
    }

    /// Adds a line to the timeline.
    pub async fn note(&self, text: impl Into<String>) -> anyhow::Result<()> {
        self.add_note(text.into(), false).await
    }

    async fn add_note(&self, text: String, is_restart: bool) -> anyhow::Result<()> {
        let after = self.session.newest_sequence().await?;
        self.notes.borrow_mut().push(Note {
            after,
            text,
            is_restart,
        });
        Ok(())
    }
}
