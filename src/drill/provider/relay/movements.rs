//! The movements of one run, built from the evidence in its answers.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::apis::Effect;
use super::evidence::{Found, SHORTEST_SURE_ID, Shown};
use super::request::Asked;
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, Money, Movement, State};

/// By its kind of movement, each id that any run has seen. An upstream is never reset.
pub type SeenIds = HashMap<String, Ids>;
type Ids = HashMap<(String, Option<String>), FirstSeen>;

pub struct FirstSeen {
    run: String,
    key: Option<String>,
    answer: Option<u64>,
}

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
        if let Some((amount, currency)) = found.amount.clone() {
            (money.amount, money.currency) = (Some(amount), currency);
        }
        (call.money, call.entry.location) = (Some(money.clone()), Some(found.id.clone()));
        let effect = asked.known.map_or(Effect::Moves, |it| it.effect);
        // A cancel has no id of its own, and a second one changes nothing.
        if effect != Effect::Cancels
            && !self.is_new(
                call,
                asked,
                &found,
                run,
                seen.entry(money.noun.clone()).or_default(),
            )?
        {
            call.entry.outcome = Outcome::Replayed;
            return Ok(());
        }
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

    fn is_new(
        &self,
        call: &Call,
        asked: &Asked<'_>,
        found: &Found,
        run: &str,
        seen: &mut Ids,
    ) -> Result<bool, Event> {
        // A route that counts its ids up meets the numbers of other things by chance.
        let is_counted =
            found.id.len() < SHORTEST_SURE_ID && found.id.parse::<u32>().is_ok() && seen.len() >= 2;
        if found.was_in_request && !is_counted {
            return Err(unproved(call, "has an id that was in its request"));
        }
        let name = (found.id.clone(), found.version.clone());
        let Some(first) = seen.get(&name) else {
            if asked.known.is_none()
                && !is_counted
                && self.shown.by_another_than(&call.route, &found.id)
            {
                return Err(unproved(call, "has an id that another route had shown"));
            }
            seen.insert(
                name,
                FirstSeen {
                    run: run.to_owned(),
                    key: call.key.clone(),
                    answer: found.answer,
                },
            );
            return Ok(true);
        };
        let is_retry = first.key.is_some() && first.key == call.key;
        if first.run != run && (is_retry || asked.known.is_some()) {
            Err(Event::Unseen(format!(
                "{} only replayed the id of an earlier run, because an upstream is not reset between \
                 runs. Put $PLAYMONEY_RUN into each key and each bill's id.",
                call.route
            )))
        } else if first.run != run || (first.answer != found.answer && !is_retry) {
            Err(unproved(
                call,
                "has an id that it has given for another request",
            ))
        } else {
            Ok(false)
        }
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
            (Effect::Captures, Some(it))
                if it.money.noun != money.noun && self.captured.insert(it.call) => {}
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
