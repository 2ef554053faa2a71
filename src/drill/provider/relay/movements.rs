//! The movements of one run, built from the evidence in its answers.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::apis::Effect;
use super::evidence::{Found, Shown};
use super::request::Asked;
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, Money, Movement, State};

/// For each kind of movement and id, the run that saw it first, and the key. An upstream is never reset.
pub type SeenIds = HashMap<(String, String), (String, Option<String>)>;

#[derive(Default)]
pub struct Movements {
    /// By the sequence of the call that made it.
    pub made: BTreeMap<i64, Movement>,
    /// The same sequence, by each name that a later call may use: an id, a key or a reference.
    names: HashMap<String, i64>,
    captured: HashSet<i64>,
    /// What only a later call can move, by its id.
    pub prepared: HashMap<String, Money>,
    pub shown: Shown,
}

/// `problem` continues "the upstream's answer…".
pub fn unproved(call: &Call, problem: &str) -> Event {
    Event::Unproved(format!(
        "the upstream's answer to {} {problem}, so it does not prove what moved.",
        call.route
    ))
}

impl Movements {
    /// Makes `call` a movement or a replay. The error says why it may be neither.
    pub fn add(
        &mut self,
        call: &mut Call,
        asked: &Asked<'_>,
        found: Found,
        run: &str,
        seen: &mut SeenIds,
    ) -> Result<(), Event> {
        let mut money = call
            .money
            .take()
            .unwrap_or_else(|| asked.money(&call.route, run));
        if let Some((amount, currency)) = found.amount {
            (money.amount, money.currency) = (Some(amount), currency);
        }
        (call.money, call.entry.location) = (Some(money.clone()), Some(found.id.clone()));
        let name = (money.noun.clone(), found.id.clone());
        let effect = asked.known.map_or(Effect::Moves, |it| it.effect);
        match seen.get(&name) {
            // It has no id of its own, and a second one changes nothing.
            _ if effect == Effect::Cancels => None,
            Some((first_run, key)) => {
                let is_retry = key.is_some() && *key == call.key;
                if first_run != run && (is_retry || asked.known.is_some()) {
                    return Err(Event::Unseen(format!(
                        "{} only replayed the id of an earlier run, because an upstream is not reset \
                         between runs. Put $PLAYMONEY_RUN into each key and each bill's id.",
                        call.route
                    )));
                } else if first_run != run || (found.is_inner && !is_retry) {
                    return Err(unproved(
                        call,
                        "has an id that it has given for another request",
                    ));
                }
                call.entry.outcome = Outcome::Replayed;
                return Ok(());
            }
            None if asked.known.is_none() && self.shown.by_another_than(&call.route, &found.id) => {
                return Err(unproved(call, "has an id that another route had shown"));
            }
            None => seen.insert(name, (run.to_owned(), call.key.clone())),
        };

        let Some(state) = self.apply(effect, &found.originals, &money) else {
            return Ok(());
        };
        if effect != Effect::Cancels {
            let reference = asked.api.memos.first().and_then(|it| asked.field(it));
            let names = [Some(found.id.clone()), asked.key(None), reference]
                .into_iter()
                .flatten();
            // A capture's names lead to the payment that it has taken.
            let original = self
                .original(&found.originals)
                .filter(|_| effect == Effect::Captures);
            self.names
                .extend(names.map(|it| (it, original.unwrap_or(call.sequence))));
        }
        call.movement = Some(Movement {
            id: found.id,
            call: call.sequence,
            money,
            state,
        });
        self.made
            .extend(call.movement.clone().map(|it| (call.sequence, it)));
        Ok(())
    }

    fn original(&self, names: &[String]) -> Option<i64> {
        names.iter().find_map(|it| self.names.get(it).copied())
    }

    /// Changes the payment that is acted on, and returns the new movement's state, if it is one.
    /// A part's refund stays a movement of its own, so that one which is made twice shows.
    fn apply(&mut self, effect: Effect, originals: &[String], money: &Money) -> Option<State> {
        let sequence = self.original(originals);
        let original = sequence
            .and_then(|it| self.made.get_mut(&it))
            .filter(|it| it.stands());
        let is_whole = |it: &Movement| money.amount.is_none() || money.amount == it.money.amount;
        match (effect, original) {
            (Effect::Captures, Some(it)) if self.captured.insert(it.call) => {}
            (Effect::Refunds, Some(it)) if is_whole(it) => it.state = State::Cancelled,
            (Effect::Cancels, Some(it)) => it.state = State::Cancelled,
            (Effect::Cancels, None)
                if sequence.is_some()
                    || originals.iter().any(|it| self.prepared.contains_key(it)) =>
            {
                return None;
            }
            (Effect::Cancels, None) => return Some(State::Change { of_earlier: true }),
            _ => return Some(State::Stands),
        }
        Some(State::Change { of_earlier: false })
    }
}
