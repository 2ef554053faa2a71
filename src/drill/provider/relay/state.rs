//! What one run's relay has seen, and the faults that it still has to inject.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::discriminant;

use actix_web::web::Bytes;
use tokio::sync::oneshot;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::movements::Movements;
use crate::drill::schedule::CallFault;
use crate::engine::faults::{Fault, Phase};
use crate::history::{Call, Event, History};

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
    doubts: Vec<Event>,
    pub movements: Movements,
    /// By its id, the call and the request that made what a buyer may yet pay.
    pub waiting: HashMap<String, (i64, http::Request<Bytes>)>,
    /// The keys that got the provider's own 500.
    pub failed_keys: HashSet<String>,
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
        (self.calls, self.doubts, self.waiting, self.movements.made) = Default::default();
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

    /// Only the first of each kind is kept.
    pub fn add_doubt(&mut self, doubt: Event) {
        if !self
            .doubts
            .iter()
            .any(|it| discriminant(it) == discriminant(&doubt))
        {
            self.doubts.push(doubt);
        }
    }

    pub fn history(&self) -> History {
        let mut history = History::of_calls(self.calls.values().map(|call| {
            // A later call may have taken it back.
            let movement = self
                .movements
                .made
                .get(&call.sequence)
                .or(call.movement.as_ref());
            Call {
                movement: movement.cloned(),
                ..call.clone()
            }
        }));
        history.events.extend(self.doubts.clone());
        history
    }
}
