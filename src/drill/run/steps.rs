//! How far each step of a schedule has got. It does no I/O.

use std::collections::HashMap;

use crate::drill::schedule::{Act, BuyerRequest, Schedule, Step, Trigger};
use crate::history::Call;

/// One act of one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ActId {
    step: usize,
    act: usize,
}

#[derive(Default)]
pub struct Steps<'a> {
    steps: Vec<StepState<'a>>,
    /// For each faulted call, how many of its faults have been counted.
    counted: HashMap<i64, usize>,
}

struct StepState<'a> {
    step: &'a Step,
    /// How often its trigger has come.
    fired: usize,
    /// The first call that its fault struck.
    call: Option<Call>,
    /// The act that is next, or under way.
    act: usize,
    is_under_way: bool,
}

impl<'a> StepState<'a> {
    fn current(&self) -> Option<&'a Act> {
        self.step.then.get(self.act).filter(|_| self.fired > 0)
    }
}

impl<'a> Steps<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        let untouched = |step| StepState {
            step,
            fired: 0,
            call: None,
            act: 0,
            is_under_way: false,
        };
        Self {
            steps: schedule.0.iter().map(untouched).collect(),
            counted: HashMap::new(),
        }
    }

    /// Returns whether any step was waiting for it.
    pub fn trigger(&mut self, trigger: &Trigger) -> bool {
        let waiting = self.steps.iter_mut().filter(|it| it.step.when == *trigger);
        waiting.map(|it| it.fired += 1).count() > 0
    }

    /// Counts a call's faults, each once however often the call is seen.
    pub fn notice(&mut self, call: &Call) {
        if !call.is_faulted() {
            return;
        }
        let counted = self.counted.entry(call.sequence).or_default();
        for fault in call.faults.0.iter().skip(*counted) {
            *counted += 1;
            let is_its_step = |it: &&mut StepState<'_>| {
                it.step.fault().is_some_and(|own| {
                    (&own.route, own.phase, own.action) == (&call.route, fault.phase, fault.action)
                        && it.fired < own.times
                })
            };
            if let Some(progress) = self.steps.iter_mut().find(is_its_step) {
                progress.fired += 1;
                progress.call.get_or_insert_with(|| call.clone());
            }
        }
    }

    /// An act that is due. From now on it is under way.
    pub fn begin_next(&mut self) -> Option<(ActId, &'a Act, Option<Call>)> {
        self.steps.iter_mut().enumerate().find_map(|(step, it)| {
            let act = it.current().filter(|_| !it.is_under_way)?;
            it.is_under_way = true;
            Some((ActId { step, act: it.act }, act, it.call.clone()))
        })
    }

    /// Does nothing if the act has ended already, as a wait has that its condition cut short.
    pub fn end(&mut self, id: ActId) {
        if let Some(it) = self.steps.get_mut(id.step).filter(|it| it.act == id.act) {
            (it.act, it.is_under_way) = (id.act + 1, false);
        }
    }

    /// Makes `id` the last act of its step.
    pub fn skip_the_rest(&mut self, id: ActId) {
        if let Some(it) = self.steps.get_mut(id.step) {
            it.act = it.step.then.len();
        }
    }

    /// The acts that are due or under way, each with whether a call of its step is held.
    pub fn current(&self) -> impl Iterator<Item = (ActId, &'a Act, bool)> {
        self.steps.iter().enumerate().filter_map(|(step, it)| {
            let is_holding = it.call.as_ref().is_some_and(Call::was_parked);
            Some((ActId { step, act: it.act }, it.current()?, is_holding))
        })
    }

    pub fn is_holding(&self) -> bool {
        self.current().any(|(.., is_holding)| is_holding)
    }

    /// Those of the steps that a call has set going.
    pub fn current_of_calls(&self) -> impl Iterator<Item = &'a Act> {
        self.of_faults().filter_map(StepState::current)
    }

    /// The request whose answer must wait for a step.
    pub fn answer_held_back(&self) -> Option<&'a BuyerRequest> {
        self.steps.iter().find_map(|it| match &it.step.when {
            Trigger::Answer(request) => it.current().and(Some(request)),
            _ => None,
        })
    }

    /// Ends the steps that have begun.
    pub fn give_up_waiting(&mut self) {
        for it in self.steps.iter_mut().filter(|it| it.fired > 0) {
            it.act = it.step.then.len();
        }
    }

    /// Whether a call could set an act going.
    pub fn await_a_call(&self) -> bool {
        self.steps.iter().any(|it| {
            let is_armed = it.fired == 0 && it.step.fault().is_some() && !it.step.then.is_empty();
            is_armed || it.current() == Some(&Act::AwaitRefusedRetry)
        })
    }

    pub fn faults_fired(&self) -> usize {
        self.of_faults().map(|it| it.fired).sum()
    }

    /// If a call or a request that had to come has not, whether it is the schedule's first.
    pub fn unreached(&self) -> Option<bool> {
        let is_awaited = |it: &&StepState<'_>| {
            it.step.fault().is_some_and(|it| !it.optional) || it.step.when.request().is_some()
        };
        let place = self
            .steps
            .iter()
            .filter(is_awaited)
            .position(|it| it.fired == 0)?;
        Some(place == 0)
    }

    fn of_faults(&self) -> impl Iterator<Item = &StepState<'a>> {
        self.steps.iter().filter(|it| it.step.fault().is_some())
    }
}
