//! Running a schedule, and judging it by the right standard.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::ensure;
use tokio::sync::OnceCell;

use super::judge::{Baseline, EndState, Judgement};
use super::progress::Progress;
use super::run::{Run, Runner};
use super::schedule::Schedule;
use crate::history::History;

pub struct Examiner<'a> {
    pub runner: &'a Runner<'a>,
    pub baseline: &'a Baseline,
    pub progress: &'a dyn Progress,
    /// What came of each schedule that is a standard for others.
    end_states: RefCell<HashMap<Schedule, Rc<OnceCell<EndState>>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(runner: &'a Runner<'a>, baseline: &'a Baseline, progress: &'a dyn Progress) -> Self {
        Self {
            runner,
            baseline,
            progress,
            end_states: RefCell::default(),
        }
    }

    pub async fn examine(&self, schedule: &Schedule) -> anyhow::Result<(Run, Judgement)> {
        let to_equal = match schedule.standard() {
            Some(standard) => Some(self.end_state_of(&standard).await?),
            None => None,
        };
        let run = self.runner.run(schedule, None).await?;
        let history = &run.history;
        if to_equal.is_none() && schedule.settles() && history.webhooks().next().is_some() {
            self.slot_of(schedule).set(EndState::of(history)).ok();
        }
        let mut judgement = self.judge(history, to_equal.as_ref());
        let diff = self
            .runner
            .provider
            .for_a_report(&judgement.books_diff.join("\n"));
        judgement.books_diff = diff.lines().map(str::to_owned).collect();
        Ok((run, judgement))
    }

    pub fn judge(&self, history: &History, standard: Option<&EndState>) -> Judgement {
        Judgement::of(
            history,
            self.baseline,
            standard,
            &self.runner.options.ignored(),
        )
    }

    async fn end_state_of(&self, schedule: &Schedule) -> anyhow::Result<EndState> {
        let run = async || {
            let history = self.runner.run(schedule, None).await?.history;
            ensure!(
                !history.was_cut_off(),
                "once the payments had settled, a run with no fault did not end within --timeout."
            );
            Ok(EndState::of(&history))
        };
        self.slot_of(schedule).get_or_try_init(run).await.cloned()
    }

    fn slot_of(&self, schedule: &Schedule) -> Rc<OnceCell<EndState>> {
        Rc::clone(
            self.end_states
                .borrow_mut()
                .entry(schedule.clone())
                .or_default(),
        )
    }
}
