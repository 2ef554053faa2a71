//! What one run's relay has seen, and the faults that it still has to inject.

use std::collections::{BTreeMap, HashMap};

use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::message::AnswerId;
use crate::drill::schedule::CallFault;
use crate::engine::faults::{Fault, Phase};
use crate::history::{Call, Event, History, Movement, State};

/// For each route and id, the run that saw it first. An upstream is never reset.
pub type SeenIds = HashMap<(String, String), String>;

#[derive(Default)]
pub struct RunState {
    /// The value of `$PLAYMONEY_RUN`.
    pub run: String,
    pub newest_sequence: i64,
    /// The sequence of the last call of `--before`.
    start: i64,
    pub calls: BTreeMap<i64, Call>,
    /// The calls that have met a fault since the run last asked.
    pub news: Vec<Call>,
    doubt: Option<String>,
    faults: Vec<ArmedFault>,
    /// By the call's sequence. A released call gets a token, which counts it as in flight from then on.
    pub holds: BTreeMap<i64, oneshot::Sender<TaskTrackerToken>>,
}

struct ArmedFault {
    fault: CallFault,
    effect: Fault,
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
        self.take_history();
        self.start = self.newest_sequence;
    }

    pub fn add_fault(&mut self, fault: CallFault, effect: Fault) {
        self.faults.push(ArmedFault {
            fault,
            effect,
            matches: 0,
        });
    }

    pub fn remove_faults(&mut self) {
        self.faults.clear();
    }

    /// The oldest fault that is due fires, and later ones do not count the call, as in a sandbox.
    pub fn fire(&mut self, call: &mut Call, phase: Phase) -> Option<Fault> {
        let applies = |it: &&mut ArmedFault| {
            it.fault.phase == phase && it.fault.route == call.route && it.fired() < it.fault.times
        };
        let fault = self.faults.iter_mut().filter(applies).find_map(|armed| {
            armed.matches += 1;
            (armed.fired() > 0).then(|| armed.effect.clone())
        })?;
        call.entry.faults.0.push(fault.clone());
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

    /// Notes the id in a 2xx answer on a money route, and returns the movement if it is a new one.
    /// `path` is the request's own, since that of `call` may be masked.
    pub fn add_id(
        &mut self,
        call: &Call,
        path: &str,
        found: AnswerId,
        seen: &mut SeenIds,
    ) -> Option<Movement> {
        let (route, id) = (call.route.to_string(), found.text);
        let is_same = |it: &&Call| {
            it.route == call.route && it.movement.as_ref().is_some_and(|it| it.id == id)
        };
        if let Some(first) = self.calls.values().find(is_same) {
            let is_retry = call.key.is_some() && first.key == call.key;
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
            return None;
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
            return None;
        }
        Some(Movement {
            id,
            call: call.sequence,
            money: call.money.clone().unwrap_or_default(),
            state: State::Stands,
        })
    }

    pub fn take_history(&mut self) -> History {
        let mut history = History::of_calls(std::mem::take(&mut self.calls).into_values());
        history.events.extend(self.doubt.take().map(Event::Unseen));
        history
    }
}
