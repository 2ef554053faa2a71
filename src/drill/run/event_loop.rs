//! The one loop of a run. It owns the state, and all that it waits for wakes it with a [`Wake`].

use std::collections::HashMap;
use std::future::pending;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::sleep;

use super::steps::{ActId, Steps};
use crate::drill::options::Options;
use crate::drill::provider::Session;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::drill::subject::{ProcessId, Subject};
use crate::engine::faults::{Action, Phase};
use crate::engine::requests::idempotency::Reason;
use crate::history::{Call, Event, Exit, History, Role};
use crate::primitives::number::Seconds;
use crate::primitives::time::DAY;

/// The least that a call is held for a second copy, which may be waiting for the first one's lock.
const SHORTEST_WAIT_FOR_A_COPY: Duration = Duration::from_secs(2);

enum Wake {
    /// These calls are new, or have met a fault.
    Calls(Vec<Call>),
    Exited(ProcessId, Option<Exit>),
    /// With what the act has found out.
    ActDone(ActId, Option<Event>),
}

pub struct LiveRun<'a> {
    pub options: &'a Options,
    pub session: &'a Session,
    schedule: &'a Schedule,
    subject: Subject<'a>,
    steps: Steps<'a>,
    waits: FuturesUnordered<LocalBoxFuture<'a, anyhow::Result<Wake>>>,
    is_watching_calls: bool,
    has_refused_a_retry: bool,
    running: HashMap<ProcessId, Role>,
    /// The latest start of the command or of `--then`.
    latest: Option<(ProcessId, Role, Instant)>,
    /// All but the calls and the webhooks, each with the sequence of the call before it.
    log: Vec<(i64, Event)>,
}

impl<'a> LiveRun<'a> {
    pub fn new(
        options: &'a Options,
        session: &'a Session,
        subject: Subject<'a>,
        schedule: &'a Schedule,
    ) -> Self {
        Self {
            options,
            session,
            schedule,
            subject,
            steps: Steps::new(schedule),
            waits: FuturesUnordered::new(),
            is_watching_calls: false,
            has_refused_a_retry: false,
            running: HashMap::new(),
            latest: None,
            log: Vec::new(),
        }
    }

    /// Runs the loop until `work` has a result, or until it `is_done`.
    async fn drive<T>(
        &mut self,
        work: impl Future<Output = T>,
        is_done: impl Fn(&Self) -> bool,
    ) -> anyhow::Result<Option<T>> {
        let mut work = pin!(work);
        loop {
            self.begin_due_acts().await?;
            if is_done(self) {
                return Ok(None);
            }
            if self.steps.await_a_call() && !self.is_watching_calls {
                self.is_watching_calls = true;
                let news = self.session.await_news();
                self.waits
                    .push(Box::pin(news.map(|it| it.map(Wake::Calls))));
            }
            tokio::select! {
                biased;
                Some(wake) = self.waits.next() => self.handle(wake?).await?,
                result = &mut work => return Ok(Some(result)),
            }
        }
    }

    async fn handle(&mut self, wake: Wake) -> anyhow::Result<()> {
        match wake {
            Wake::Calls(calls) => {
                self.is_watching_calls = false;
                self.notice(&calls);
            }
            Wake::Exited(process, exit) => {
                if let Some((role, exit)) = self.running.remove(&process).zip(exit) {
                    self.catch_up().await?;
                    self.log(Event::Ended(role, exit));
                }
            }
            Wake::ActDone(id, found) => {
                self.catch_up().await?;
                self.log
                    .extend(found.map(|it| (self.session.newest_sequence(), it)));
                self.steps.end(id);
            }
        }
        Ok(())
    }

    fn notice(&mut self, calls: &[Call]) {
        for call in calls {
            self.steps.notice(call);
            self.has_refused_a_retry |= call.reason == Some(Reason::StillRunning);
        }
    }

    async fn begin_due_acts(&mut self) -> anyhow::Result<()> {
        loop {
            let is_over = |&(_, act, _): &(ActId, &Act, bool)| match act {
                Act::AwaitRefusedRetry => self.has_refused_a_retry,
                Act::AwaitFailure(_) => self.has_failed(),
                _ => false,
            };
            let over = self.steps.current().find(is_over);
            if let Some((id, ..)) = over {
                self.steps.end(id);
            } else if let Some((id, act, call)) = self.steps.begin_next() {
                let work = self.begin(id, act, call).await?;
                self.waits
                    .push(Box::pin(work.map(move |it| Ok(Wake::ActDone(id, it?)))));
            } else {
                return Ok(());
            }
        }
    }

    /// Does to the subject what `act` asks, and returns the part that takes time.
    async fn begin(
        &mut self,
        id: ActId,
        act: &'a Act,
        call: Option<Call>,
    ) -> anyhow::Result<Work<'a>> {
        let (session, options) = (self.session, self.options);
        let call = call.context("an act needs a held call, and its step has none");
        let is_running = self.running.values().any(|it| it.is_main());
        // No scheduler starts a command again that has succeeded.
        let why_not = match act {
            Act::Kill if !is_running && options.then.is_none() => {
                Some("a worker pays after the command has ended: name its restart with --then")
            }
            Act::StartCopy if !is_running => Some("a worker pays after the command has ended"),
            _ => None,
        };
        if let Some(reason) = why_not {
            self.log(Event::NotApplicable(reason));
            self.steps.skip_the_rest(id);
            return Ok(work(async move { session.release(&call?).await }));
        }
        Ok(match *act {
            Act::Kill => {
                let (process, role, _) = self.latest.context("nothing ran")?;
                self.kill(process, role, Exit::Killed).await?;
                work(async { Ok(()) })
            }
            Act::StartCopy => {
                // Time enough to get as far as the first copy has.
                let so_far = self.latest.map(|(.., at)| at.elapsed()).unwrap_or_default();
                let wait = (so_far * 3)
                    .max(SHORTEST_WAIT_FOR_A_COPY)
                    .min(options.timeout);
                let ended = self.start(Role::Copy).await?.1;
                work(tokio::time::timeout(wait, ended).map(|_| Ok(())))
            }
            Act::Release => work(async move { session.release(&call?).await }),
            Act::Discard => Box::pin(discard(session, options, call?)),
            Act::Wait(Seconds(time)) | Act::AwaitFailure(Seconds(time)) => {
                work(sleep(time).map(Ok))
            }
            Act::AwaitRefusedRetry => work(pending()),
            Act::EndFaults => work(session.remove_faults()),
            Act::Advance(Seconds(time)) => {
                if time >= DAY {
                    self.log(Event::DaysPassed(Some(time)));
                }
                work(session.controls()?.advance(time))
            }
            Act::Settle => {
                self.log(Event::DaysPassed(None));
                work(session.controls()?.settle())
            }
            Act::ListLag(Seconds(lag)) => work(session.controls()?.set_list_lag(lag)),
            Act::Crowd(size) => {
                self.log(Event::Crowd(size));
                work(session.controls()?.add_crowd(size))
            }
            Act::Doom(fate) => {
                self.log(Event::Doomed);
                work(session.controls()?.doom(call?, fate))
            }
            Act::FaultWebhooks(action) => {
                self.log(Event::WebhooksFaulted);
                work(session.controls()?.fault_webhooks(action))
            }
            Act::DelayWebhook { ref event, seconds } => {
                self.log(Event::WebhooksFaulted);
                work(session.controls()?.delay_webhook(call?, event, seconds))
            }
        })
    }

    /// Also returns a future that tells of its end.
    async fn start(&mut self, role: Role) -> anyhow::Result<(ProcessId, impl Future + use<>)> {
        self.catch_up().await?;
        let (process, exit) = self.subject.start(role)?;
        self.running.insert(process, role);
        if role.is_main() {
            self.latest = Some((process, role, Instant::now()));
        }
        self.log(Event::Started(role));
        let (alive, ended) = tokio::sync::oneshot::channel::<()>();
        self.waits.push(Box::pin(async move {
            let _alive = alive;
            Ok(Wake::Exited(process, exit.await?))
        }));
        Ok((process, ended))
    }

    async fn kill(&mut self, process: ProcessId, role: Role, exit: Exit) -> anyhow::Result<()> {
        self.running.remove(&process);
        let is_gone = self.subject.kill(process);
        self.catch_up().await?;
        self.log(Event::Ended(role, exit));
        if !is_gone {
            self.log(Event::Survived);
        }
        Ok(())
    }
}

/// For the order in which things are started. The schedule's steps go on during each of these.
impl LiveRun<'_> {
    pub fn log(&mut self, event: Event) {
        self.log.push((self.session.newest_sequence(), event));
    }

    /// Learns of every call that has arrived by now.
    pub async fn catch_up(&mut self) -> anyhow::Result<()> {
        let calls = self.session.news().await?;
        self.notice(&calls);
        Ok(())
    }

    pub async fn alongside<T>(&mut self, work: impl Future<Output = T>) -> anyhow::Result<T> {
        let result = self.drive(work, |_| false).await?;
        result.context("the loop ended early")
    }

    /// Does the steps that wait for `trigger`, and returns whether there were any.
    pub async fn trigger(&mut self, trigger: &Trigger) -> anyhow::Result<bool> {
        let has_steps = self.steps.trigger(trigger);
        self.finish_acts().await.map(|_| has_steps)
    }

    /// Waits for the acts that do more than wait, and for any second copy. Returns whether there
    /// were any, since they may have caused more calls.
    pub async fn finish_acts(&mut self) -> anyhow::Result<bool> {
        let is_at_work = |run: &Self| {
            run.steps.current().any(|(_, act, is_holding)| match act {
                // A worker that waits for the held answer makes no call, and would pass for finished.
                Act::Wait(_) => is_holding && run.options.quiet_for.is_some(),
                Act::AwaitFailure(_) | Act::AwaitRefusedRetry => false,
                _ => true,
            })
        };
        self.begin_due_acts().await?;
        let was_at_work = is_at_work(self) || !self.running.is_empty();
        self.drive(pending::<()>(), |run| !is_at_work(run)).await?;
        for (process, role) in self.running.clone() {
            self.wait_for(process, role).await?;
        }
        Ok(was_at_work)
    }

    /// Starts a process, and returns how it ended.
    pub async fn run(&mut self, role: Role) -> anyhow::Result<Exit> {
        let (process, _) = self.start(role).await?;
        self.wait_for(process, role).await?;
        self.last_exit(|it| it == role).context("it never ended")
    }

    /// Kills the process at `--timeout`. Every fault after the first renews the timeout, because a
    /// client backs off after each.
    async fn wait_for(&mut self, process: ProcessId, role: Role) -> anyhow::Result<()> {
        let timeout = self.options.timeout;
        let (mut limit, mut faults_allowed_for) =
            (timeout + self.schedule.longest_wait(timeout), 1);
        let has_ended = |run: &Self| !run.running.contains_key(&process);
        while self.drive(sleep(limit), has_ended).await?.is_some() {
            self.catch_up().await?;
            if self.faults_fired() <= faults_allowed_for {
                self.kill(process, role, Exit::TimedOut(timeout)).await?;
                self.log(Event::CutOff);
            }
            (limit, faults_allowed_for) = (timeout, self.faults_fired());
        }
        Ok(())
    }

    pub fn faults_fired(&self) -> usize {
        self.steps.faults_fired()
    }

    /// Whether the command, or `--then`, failed at its latest end.
    pub fn has_failed(&self) -> bool {
        self.last_exit(Role::is_main)
            .is_some_and(|it| !it.is_success())
    }

    pub fn is_cut_off(&self) -> bool {
        self.log.iter().any(|(_, it)| matches!(it, Event::CutOff))
    }

    fn last_exit(&self, is_wanted: impl Fn(Role) -> bool) -> Option<Exit> {
        self.log.iter().rev().find_map(|(_, event)| match *event {
            Event::Ended(role, exit) if is_wanted(role) => Some(exit),
            _ => None,
        })
    }

    /// Drops the acts that still wait, so that none disturbs what follows.
    pub fn end_schedule(&mut self, history: &History) {
        history.calls().for_each(|call| self.steps.notice(call));
        if let Some(is_first) = self.steps.unreached() {
            self.log(Event::Unreached { is_first });
        }
        self.waits.clear();
        self.steps = Steps::default();
    }

    /// Ends every process, completes `history`, and returns what the processes printed.
    pub async fn finish(self, history: &mut History) -> String {
        history.interleave(self.log, |call, &before| call.sequence > before);
        self.subject.finish().await
    }
}

type Work<'a> = LocalBoxFuture<'a, anyhow::Result<Option<Event>>>;

fn work<'a>(future: impl Future<Output = anyhow::Result<()>> + 'a) -> Work<'a> {
    Box::pin(future.map(|done| done.map(|()| None)))
}

/// An answer is sent all the same. If anybody takes it, the kill has missed the process that pays.
async fn discard(
    session: &Session,
    options: &Options,
    call: Call,
) -> anyhow::Result<Option<Event>> {
    if !call.has_fault(Phase::AfterCommit, Action::Hold) {
        return session.discard(&call).await.map(|()| None);
    }
    session.release(&call).await?;
    let may_be_anothers = options.token.is_some() || options.before.is_some();
    Ok(session
        .was_answered(&call)
        .await?
        .then_some(if may_be_anothers {
            Event::NotApplicable("the process that pays is not the command's to kill")
        } else {
            Event::Survived
        }))
}
