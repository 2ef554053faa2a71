//! A run: a schedule in, and a history out.

mod event_loop;
mod starts;
mod steps;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::bail;

use self::event_loop::LiveRun;
use super::options::Options;
use super::provider::{Provider, Session};
use super::schedule::Schedule;
use super::subject::Subject;
use super::timeline;
use crate::engine::system;
use crate::history::{History, Role};

pub struct Run {
    pub history: History,
    /// The end of what the processes printed.
    pub output: String,
    pub took: Duration,
}

pub struct Runner<'a> {
    pub options: &'a Options,
    pub provider: Provider,
    /// The sessions that may still have faults or holds of the drill's.
    unfinished: RefCell<Vec<Rc<Session>>>,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, provider: Provider) -> Self {
        Self {
            options,
            provider,
            unfinished: RefCell::default(),
        }
    }

    pub fn shell_words(&self) -> String {
        self.options
            .shell_words(|word| self.provider.without_secrets(word))
    }

    pub async fn run(&self, schedule: &Schedule) -> anyhow::Result<Run> {
        let (started, options) = (Instant::now(), self.options);
        let name = format!("run{:012x}", system::random_number());
        let session = Rc::new(self.provider.open(&name).await?);
        self.unfinished.borrow_mut().push(Rc::clone(&session));
        let (url, token) = session.url_and_token();
        let subject = Subject::new(options, &name, url, token)?;
        let mut live = LiveRun::new(options, &session, subject, schedule);

        // Or the payments of earlier runs would settle in this one, and their webhooks count as its own.
        if options.token.is_some() && schedule.settles() {
            session.controls()?.settle().await?;
            tokio::time::sleep(options.quiet_for.unwrap_or_default()).await;
        }
        if options.before.is_some() {
            let exit = live.run(Role::Before).await?;
            if !exit.is_success() {
                let output = live.finish(&mut History::default()).await;
                let output = timeline::output(&self.provider.without_secrets(&output), 12);
                bail!("--before {exit}.{output}");
            }
        }
        session.begin().await?;
        for fault in schedule.faults() {
            session.inject(fault).await?;
        }
        starts::run(&mut live, options.deep && !schedule.0.is_empty()).await?;
        session.remove_faults_and_holds().await?;
        let mut history = session.history().await?;
        live.end_schedule(&history);
        if options.check.is_some() {
            live.run(Role::Check).await?;
        }
        let output = live.finish(&mut history).await;
        session.close().await?;
        let is_another = |it: &Rc<Session>| !Rc::ptr_eq(it, &session);
        self.unfinished.borrow_mut().retain(is_another);
        Ok(Run {
            history,
            output: self.provider.without_secrets(&output),
            took: started.elapsed(),
        })
    }

    /// Dropping an unfinished run has ended its processes, but its faults and holds are still there.
    pub async fn clean_up(&self) {
        for session in self.unfinished.take() {
            session.remove_faults_and_holds().await.ok();
            session.close().await.ok();
        }
    }
}
