//! What one run's relay has seen, and the faults that it still has to inject.

use std::collections::{BTreeMap, HashMap};

use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::message::AnswerId;
use crate::drill::call::{Call, Effect};
use crate::drill::fault::Fault;
use crate::drill::movement::{Movement, State};
use crate::drill::target::Evidence;
use crate::engine::faults::Phase;

/// For each route and id, the run that saw it first. An upstream is never reset.
pub type SeenIds = HashMap<(String, String), String>;

#[derive(Default)]
pub struct RunState {
    /// The value of `$PLAYMONEY_RUN`.
    pub run: String,
    pub newest_sequence: i64,
    /// The sequence of the last call of `--before`.
    start: i64,
    calls: BTreeMap<i64, Call>,
    movements: Vec<Movement>,
    doubt: Option<String>,
    faults: Vec<ArmedFault>,
    /// By the call's id. A released call gets a token, which counts it as in flight from then on.
    pub holds: BTreeMap<String, oneshot::Sender<TaskTrackerToken>>,
}

struct ArmedFault {
    fault: Fault,
    matches: usize,
}

impl ArmedFault {
    fn fired(&self) -> usize {
        self.matches.saturating_sub(self.fault.skip)
    }
}

impl RunState {
    pub fn new(run: &str) -> Self {
        Self {
            run: run.to_owned(),
            ..Self::default()
        }
    }

    pub fn begin(&mut self) {
        self.take_evidence();
        self.start = self.newest_sequence;
    }

    pub fn add_fault(&mut self, fault: Fault) {
        self.faults.push(ArmedFault { fault, matches: 0 });
    }

    pub fn remove_faults(&mut self) {
        self.faults.clear();
    }

    pub fn fired(&self) -> Vec<usize> {
        self.faults.iter().map(ArmedFault::fired).collect()
    }

    /// The oldest fault that is due fires, and later ones do not count the call, as in a sandbox.
    pub fn fire(&mut self, call: &mut Call, phase: Phase) -> Option<Fault> {
        call.reached = Some(phase);
        let applies = |it: &&mut ArmedFault| {
            it.fault.phase == phase && it.fault.route == call.route && it.fired() < it.fault.times
        };
        let fault = self.faults.iter_mut().filter(applies).find_map(|armed| {
            armed.matches += 1;
            (armed.fired() > 0).then(|| armed.fault.clone())
        })?;
        call.faulted_in.get_or_insert(phase);
        Some(fault)
    }

    pub fn save(&mut self, call: &Call) {
        if call.sequence > self.start {
            self.calls.insert(call.sequence, call.clone());
        }
    }

    /// Only the first reason is kept.
    pub fn add_doubt(&mut self, reason: String) {
        self.doubt.get_or_insert(reason);
    }

    /// Notes the id in a 2xx answer on a money route, and says what that shows of the call.
    /// `path` is the request's own, since that of `call` may be masked.
    pub fn add_id(
        &mut self,
        call: &Call,
        path: &str,
        found: AnswerId,
        seen: &mut SeenIds,
    ) -> Effect {
        let (route, id) = (call.route.to_string(), found.text);
        let is_same = |it: &&Movement| it.id == id && it.details.noun == route;
        if let Some(first) = self.movements.iter().find(is_same) {
            let first_key = self.calls.get(&first.call).map(|it| &it.key);
            let is_retry = call.key.is_some() && first_key == Some(&call.key);
            if !is_retry && path.split('/').any(|segment| segment == id) {
                self.add_doubt(format!(
                    "the answers to {route} have only the id that is in its path, so a repeat \
                     cannot be told from a replay. Point to the movement's own id with --id-at."
                ));
            } else if !is_retry && found.is_guessed {
                self.add_doubt(format!(
                    "two answers to {route} have an inner object with the same id, which may not \
                     be the movement's. Point to the movement's own id with --id-at."
                ));
            }
            return Effect::Replayed;
        }
        if *seen
            .entry((route.clone(), id.clone()))
            .or_insert_with(|| self.run.clone())
            != self.run
        {
            self.add_doubt(format!(
                "{route} only replayed the id of an earlier run, because an upstream is not reset \
                 between runs. Put $PLAYMONEY_RUN into each key and each bill's id."
            ));
            return Effect::Replayed;
        }
        let details = call.money.clone().unwrap_or_default();
        self.movements.push(Movement {
            id,
            call: call.sequence,
            details,
            state: State::Stands,
        });
        Effect::MovedMoney
    }

    pub fn take_evidence(&mut self) -> Evidence {
        let mut movements = std::mem::take(&mut self.movements);
        movements.sort_by_key(|it| it.call);
        Evidence {
            calls: std::mem::take(&mut self.calls).into_values().collect(),
            movements,
            doubt: self.doubt.take(),
            ..Evidence::default()
        }
    }
}
