//! Running a schedule, and judging it by the right standard.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::ensure;
use tokio::sync::OnceCell;

use super::judge::{Baseline, Judgement};
use super::progress::Progress;
use super::run::{Run, Runner};
use super::schedule::Schedule;
use crate::history::Movement;

pub struct Examiner<'a> {
    pub runner: &'a Runner<'a>,
    pub baseline: &'a Baseline,
    pub progress: &'a dyn Progress,
    /// What was moved under each schedule that is the standard for others.
    standards: RefCell<HashMap<Schedule, Rc<OnceCell<Vec<Movement>>>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(runner: &'a Runner<'a>, baseline: &'a Baseline, progress: &'a dyn Progress) -> Self {
        Self {
            runner,
            baseline,
            progress,
            standards: RefCell::default(),
        }
    }

    pub async fn examine(&self, schedule: &Schedule) -> anyhow::Result<(Run, Judgement)> {
        let standard = match schedule.standard() {
            Some(standard) => Some(self.movements_under(&standard).await?),
            None => None,
        };
        let run = self.runner.run(schedule).await?;
        let may_be_a_standard = standard.is_none() && schedule.settles();
        if may_be_a_standard && run.history.webhooks().next().is_some() {
            self.slot_of(schedule).set(run.history.movements()).ok();
        }
        let ignored = self.runner.options.ignored();
        let judgement = Judgement::of(&run.history, self.baseline, standard.as_deref(), &ignored);
        Ok((run, judgement))
    }

    async fn movements_under(&self, schedule: &Schedule) -> anyhow::Result<Vec<Movement>> {
        let run = async || {
            let history = self.runner.run(schedule).await?.history;
            ensure!(
                !history.was_cut_off(),
                "once the payments had settled, a run with no fault did not end within --timeout."
            );
            Ok(history.movements())
        };
        self.slot_of(schedule).get_or_try_init(run).await.cloned()
    }

    fn slot_of(&self, schedule: &Schedule) -> Rc<OnceCell<Vec<Movement>>> {
        Rc::clone(
            self.standards
                .borrow_mut()
                .entry(schedule.clone())
                .or_default(),
        )
    }
}
