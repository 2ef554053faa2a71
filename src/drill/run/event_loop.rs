//! The one loop of a run. It owns the state, and all that it waits for wakes it with a [`Wake`].

use std::collections::HashMap;
use std::future::pending;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::future::{LocalBoxFuture, OptionFuture};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::pace::Pace;
use super::steps::{ActId, Steps};
use super::traffic::{Instance, Traffic};
use crate::drill::forwarding::Forwarded;
use crate::drill::options::Options;
use crate::drill::provider::Session;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::drill::subject::front_door::FrontDoor;
use crate::drill::subject::{PendingExit, ProcessId, Subject};
use crate::engine::requests::idempotency::Reason;
use crate::history::{Call, Event, Exit, History, Role};

pub enum Wake {
    /// These calls are new, or have met a fault.
    Calls(Vec<Call>),
    Exited(ProcessId, Option<Exit>),
    /// With what the act has found out.
    ActDone(ActId, Option<Event>),
    /// Whether the service that this process runs got ready in time.
    Ready(ProcessId, bool),
    /// The service has answered this visit, or closed its connection.
    Answered(usize, Option<Forwarded>),
    /// The payments have settled for a buyer that waits for them.
    Settled,
    /// It is time to see whether the buyer is waiting for those.
    LookAtTheBuyer,
    /// A visit may have waited long enough.
    Tick,
}

/// Where [`Act::Meet`] makes a run wait for the others.
#[derive(Default)]
pub struct Meeting {
    pub arrived: CancellationToken,
    pub go_on: CancellationToken,
}

pub struct LiveRun<'a> {
    pub options: &'a Options,
    pub session: &'a Session,
    pub schedule: &'a Schedule,
    pub subject: Subject<'a>,
    pub pace: Pace,
    pub meeting: Option<&'a Meeting>,
    pub front_door: Option<FrontDoor>,
    pub steps: Steps<'a>,
    pub waits: FuturesUnordered<LocalBoxFuture<'a, anyhow::Result<Wake>>>,
    /// All but the services.
    pub running: HashMap<ProcessId, Role>,
    /// The latest start of the command or of `--then`.
    pub latest: Option<(ProcessId, Role, Instant)>,
    pub instances: Vec<Instance>,
    pub traffic: Traffic,
    pub calls: CallsSeen,
    /// All but the calls and the webhooks, each with the sequence of the call before it.
    log: Vec<(i64, Event)>,
}

/// What the loop has learned from the provider.
#[derive(Default)]
pub struct CallsSeen {
    /// No call before the run has begun is the run's.
    pub has_begun: bool,
    is_watching: bool,
    pub last_write_at: Option<Instant>,
    pub has_refused_a_retry: bool,
    pub newest_write: i64,
    pub newest_movement: i64,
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
            pace: Pace::default(),
            meeting: None,
            front_door: None,
            steps: Steps::new(schedule),
            waits: FuturesUnordered::new(),
            running: HashMap::new(),
            latest: None,
            instances: Vec::new(),
            traffic: Traffic::default(),
            calls: CallsSeen::default(),
            log: Vec::new(),
        }
    }

    /// Runs the loop until `work` has a result, or until it `is_done`.
    pub async fn drive<T>(
        &mut self,
        work: impl Future<Output = T>,
        is_done: impl Fn(&Self) -> bool,
    ) -> anyhow::Result<Option<T>> {
        let mut work = pin!(work);
        loop {
            Box::pin(self.do_what_is_due()).await?;
            if is_done(self) {
                return Ok(None);
            }
            let arrival = OptionFuture::from(self.front_door.as_mut().map(|it| it.arrivals.recv()));
            tokio::select! {
                biased;
                // First, so that a busy buyer cannot put off a time limit.
                result = &mut work => return Ok(Some(result)),
                Some(wake) = self.waits.next() => Box::pin(self.handle(wake?)).await?,
                Some(Some(arrival)) = arrival => self.admit(arrival),
            }
        }
    }

    async fn do_what_is_due(&mut self) -> anyhow::Result<()> {
        self.begin_due_acts().await?;
        self.start_instances_that_are_down()?;
        while self.move_traffic().await? {
            self.begin_due_acts().await?;
        }
        // Nothing else tells of a buyer that waits on a stream, or on a page.
        if self.options.has_webhooks() && self.is_buyer_running() && !self.traffic.is_timer_set {
            self.traffic.is_timer_set = true;
            self.wake_on(sleep(Duration::from_secs(1)).map(|()| Ok(Wake::LookAtTheBuyer)));
        }
        if self.calls.has_begun && self.steps.await_a_call() && !self.calls.is_watching {
            self.calls.is_watching = true;
            self.wake_on(self.session.await_news().map(|it| it.map(Wake::Calls)));
        }
        Ok(())
    }

    async fn handle(&mut self, wake: Wake) -> anyhow::Result<()> {
        // What is logged next must follow every call that came before it.
        if matches!(
            wake,
            Wake::Exited(..) | Wake::ActDone(..) | Wake::Answered(..) | Wake::LookAtTheBuyer
        ) {
            self.catch_up().await?;
        }
        match wake {
            Wake::Calls(calls) => {
                self.calls.is_watching = false;
                self.notice(&calls);
            }
            Wake::Exited(process, exit) => match (self.running.remove(&process), exit) {
                (Some(role), Some(exit)) => self.log(Event::Ended(role, exit)),
                (None, Some(exit)) => self.on_service_exit(process, exit),
                (_, None) => {}
            },
            Wake::ActDone(id, found) => {
                if let Some(event) = found {
                    self.log(event);
                }
                self.steps.end(id);
            }
            Wake::Ready(process, is_ready) => self.on_ready(process, is_ready)?,
            Wake::Answered(number, answer) => self.on_answer(number, answer),
            Wake::Settled => self.traffic.is_settling = false,
            Wake::LookAtTheBuyer => self.traffic.is_timer_set = false,
            Wake::Tick => {}
        }
        Ok(())
    }

    pub fn wake_on(&self, wait: impl Future<Output = anyhow::Result<Wake>> + 'a) {
        self.waits.push(Box::pin(wait));
    }

    fn notice(&mut self, calls: &[Call]) {
        for call in calls {
            self.steps.notice(call);
            let seen = &mut self.calls;
            seen.has_refused_a_retry |= call.reason == Some(Reason::StillRunning);
            if !call.is_read() && call.sequence > seen.newest_write {
                (seen.newest_write, seen.last_write_at) = (call.sequence, Some(Instant::now()));
            }
            seen.newest_movement = seen
                .newest_movement
                .max(call.movement.as_ref().map_or(0, |it| it.call));
        }
    }

    pub fn log(&mut self, event: Event) {
        self.log.push((self.session.newest_sequence(), event));
    }

    pub fn logged(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.log.iter().map(|(_, event)| event)
    }

    /// Learns of every call that has arrived by now.
    pub async fn catch_up(&mut self) -> anyhow::Result<()> {
        if self.calls.has_begun {
            let calls = self.session.news().await?;
            self.notice(&calls);
        }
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

    /// Whether an act is under way that does more than wait.
    pub fn is_at_work(&self) -> bool {
        self.steps.current().any(|(_, act, is_holding)| match act {
            // A worker that waits for the held answer makes no call, and would pass for finished.
            Act::Wait(_) => {
                is_holding && (self.options.quiet_for.is_some() || self.pace.has_a_worker)
            }
            Act::AwaitFailure(_) | Act::AwaitRefusedRetry => false,
            _ => true,
        })
    }

    /// Waits for such acts, for any second copy, and for a service that is starting. Returns whether
    /// there were any, since they may have caused more calls.
    pub async fn finish_acts(&mut self) -> anyhow::Result<bool> {
        let is_busy =
            |run: &Self| run.is_at_work() || run.instances.iter().any(Instance::is_coming_up);
        Box::pin(self.do_what_is_due()).await?;
        let was_busy = is_busy(self) || !self.running.is_empty();
        self.drive(pending::<()>(), |run| !is_busy(run)).await?;
        for (process, role) in self.running.clone() {
            self.wait_for(process, role).await?;
        }
        Ok(was_busy)
    }

    /// Starts a process, and returns how it ended.
    pub async fn run(&mut self, role: Role) -> anyhow::Result<Exit> {
        let (process, _) = self.start(role).await?;
        self.wait_for(process, role).await?;
        self.last_exit(|it| it == role).context("it never ended")
    }

    /// The token is cancelled when the process ends.
    pub async fn start(&mut self, role: Role) -> anyhow::Result<(ProcessId, CancellationToken)> {
        self.catch_up().await?;
        let (process, ending) = self.subject.start(role)?;
        self.running.insert(process, role);
        if role.is_main() {
            self.latest = Some((process, role, Instant::now()));
        }
        if role == Role::Copy || (role == Role::Command && self.last_exit(Role::is_main).is_some())
        {
            self.traffic.resume_the_purchase();
        }
        self.log(Event::Started(role));
        Ok((process, self.watch(process, ending)))
    }

    pub fn watch(&self, process: ProcessId, ending: PendingExit) -> CancellationToken {
        let ended = CancellationToken::new();
        let guard = ended.clone().drop_guard();
        self.wake_on(async move {
            let _guard = guard;
            Ok(Wake::Exited(process, ending.await?))
        });
        ended
    }

    pub async fn kill(
        &mut self,
        processes: &[ProcessId],
        role: Role,
        exit: Exit,
    ) -> anyhow::Result<()> {
        let mut is_gone = true;
        for process in processes {
            self.running.remove(process);
            is_gone &= self.subject.kill(*process);
        }
        self.catch_up().await?;
        self.log(Event::Ended(role, exit));
        if !is_gone {
            self.log(Event::Survived);
        }
        Ok(())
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
            if self.steps.faults_fired() <= faults_allowed_for {
                self.kill(&[process], role, Exit::TimedOut(timeout)).await?;
                self.log(Event::CutOff);
            }
            (limit, faults_allowed_for) = (timeout, self.steps.faults_fired());
        }
        Ok(())
    }

    pub fn is_buyer_running(&self) -> bool {
        self.running.values().any(|it| it.is_main())
    }

    /// Whether the command, or `--then`, failed at its latest end.
    pub fn has_failed(&self) -> bool {
        self.last_exit(Role::is_main)
            .is_some_and(|it| !it.is_success())
    }

    pub fn is_cut_off(&self) -> bool {
        self.logged().any(|it| matches!(it, Event::CutOff))
    }

    pub fn last_exit(&self, is_wanted: impl Fn(Role) -> bool) -> Option<Exit> {
        self.logged().rev().find_map(|event| match *event {
            Event::Ended(role, exit) if is_wanted(role) => Some(exit),
            _ => None,
        })
    }

    /// Gives up the acts that still wait, so that none disturbs what follows.
    pub fn end_schedule(&mut self, history: &History) {
        history.calls().for_each(|call| self.steps.notice(call));
        if let Some(is_first) = self.steps.unreached() {
            self.log(Event::Unreached { is_first });
        }
        self.steps = Steps::default();
    }

    /// Ends every process, completes `history`, and returns what the processes printed.
    pub async fn finish(self, history: &mut History) -> String {
        history.interleave(self.log, |call, &before| call.sequence > before);
        drop((self.waits, self.front_door));
        self.subject.finish().await
    }
}
