//! The two vendors' rules for idempotency keys.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use jiff::{SignedDuration, Timestamp};

use super::Answer;
use crate::proof::simulation::step::{Attempt, CleoWrite, PennyWrite, Transport, Write};

const LEASE: SignedDuration = SignedDuration::from_mins(5);
const PENNY_RETENTION: SignedDuration = SignedDuration::from_hours(7 * 24);

const STATE_REFUSALS: [&str; 8] = [
    "payment_in_progress",
    "insufficient_balance",
    "setup_required",
    "approval_required",
    "payments_locked",
    "setup_incomplete",
    "feature_unavailable",
    "contact_not_payable",
];

/// A key, and for Penny the route that it was sent to.
type Slot = (String, Option<Discriminant<PennyWrite>>);

#[derive(Default)]
pub struct Keys(HashMap<Slot, Entry>);

struct Entry {
    request: (Transport, Write),
    first_use: Timestamp,
    state: State,
}

enum State {
    Running { step: usize, since: Timestamp },
    Answered(Answer),
    MayRunAgain,
    Unconfirmed,
}

pub fn is_money_write(write: &Write) -> bool {
    use CleoWrite::{Cancel, Deposit, PayContact, PayPayable, RetryPayment, Withdraw};
    matches!(
        write,
        Write::Cleo(
            PayContact { .. }
                | PayPayable(..)
                | RetryPayment(_)
                | Cancel(_)
                | Deposit(_)
                | Withdraw(_)
        )
    )
}

/// Nothing, if the attempt has no key or its route ignores keys.
pub fn slot(attempt: &Attempt) -> Option<Slot> {
    let route = match &attempt.write {
        Write::Cleo(_) => None,
        Write::Penny(PennyWrite::CreateCard { .. }) => return None,
        Write::Penny(write) => Some(discriminant(write)),
    };
    Some((attempt.key.clone()?, route))
}

pub fn is_malformed(attempt: &Attempt) -> bool {
    match slot(attempt) {
        None => is_money_write(&attempt.write),
        Some((key, None)) => key.len() > 64,
        Some((key, Some(_))) => key.len() > 255,
    }
}

impl Keys {
    /// Takes the key for this step, or gives the answer that stands in for running.
    pub fn reserve(
        &mut self,
        step: usize,
        attempt: &Attempt,
        now: Timestamp,
    ) -> Result<(), Answer> {
        let Some(slot) = slot(attempt) else {
            return Ok(());
        };
        let is_penny = slot.1.is_some();
        let request = (attempt.transport, attempt.write.clone());
        let state = State::Running { step, since: now };
        // To Penny a death is a failure like any other, which frees the key.
        let is_kept = |entry: &&mut Entry| match entry.state {
            _ if !is_penny => true,
            State::Running { since, .. } => now < since + LEASE,
            _ => now < entry.first_use + PENNY_RETENTION,
        };
        let Some(entry) = self.0.get_mut(&slot).filter(is_kept) else {
            self.0.insert(
                slot,
                Entry {
                    request,
                    first_use: now,
                    state,
                },
            );
            return Ok(());
        };
        if entry.request != request {
            return Err(if is_penny {
                Answer::error(422, "idempotency_mismatch")
            } else {
                Answer::error(409, "idempotency_conflict")
            });
        }
        let unconfirmed = Answer::error(409, "payment_unconfirmed");
        match &entry.state {
            State::Answered(first) => Err(Answer {
                is_replay: true,
                ..first.clone()
            }),
            State::Running { since, .. } if now < *since + LEASE => Err(Answer::still_running()),
            State::Running { .. } if is_money_write(&attempt.write) => Err(unconfirmed),
            State::Unconfirmed => Err(unconfirmed),
            State::Running { .. } | State::MayRunAgain => {
                entry.state = state;
                Ok(())
            }
        }
    }

    /// Whether a request that was held after its reservation may still run.
    pub fn is_held_by(&self, holder: usize, attempt: &Attempt, now: Timestamp) -> bool {
        slot(attempt).is_none_or(|slot| {
            matches!(
                self.0.get(&slot).map(|entry| &entry.state),
                Some(&State::Running { step, since }) if step == holder && now < since + LEASE
            )
        })
    }

    /// The five minutes of a late write start when it is due.
    pub fn keep_running_until(&mut self, attempt: &Attempt, due: Timestamp) {
        let entry = slot(attempt).and_then(|slot| self.0.get_mut(&slot));
        if let Some(State::Running { since, .. }) = entry.map(|entry| &mut entry.state) {
            *since = due;
        }
    }

    /// Records how the request that has the key ended.
    pub fn finish(&mut self, attempt: &Attempt, answer: &Answer) {
        let Some(slot) = slot(attempt) else { return };
        if slot.1.is_some() && !answer.is_success() {
            self.0.remove(&slot);
            return;
        }
        let code = answer.body["error"]["code"].as_str().unwrap_or_default();
        self.0.get_mut(&slot).unwrap().state = match answer.status {
            500.. if is_money_write(&attempt.write) => State::Unconfirmed,
            409 | 429 | 500.. => State::MayRunAgain,
            _ if STATE_REFUSALS.contains(&code) => State::MayRunAgain,
            _ => State::Answered(answer.clone()),
        };
    }
}
