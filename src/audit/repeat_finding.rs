//! The finding, if any, that a chain of repeats amounts to.

use super::advice;
use super::finding::{Finding, FindingCode};
use super::intent::Intent;
use super::look_ups::LookUps;
use super::repeats::Chain;
use crate::engine::requests::idempotency::Reason;
use crate::history::{Call, State};

impl<'a> Chain<'a> {
    fn calls(&self) -> Vec<&'a Call> {
        let intents = std::iter::once(&self.head).chain(&self.repeats);
        let mut calls: Vec<_> = intents.flat_map(|it| it.attempts.clone()).collect();
        calls.sort_by_key(|call| call.sequence);
        calls
    }

    pub fn finding(&self, look_ups: &LookUps<'_>) -> Option<Finding> {
        let Some(repeat) = self.repeats.first() else {
            return self
                .possibly_repeated()
                .or_else(|| self.unresolved(look_ups));
        };
        let calls = self.calls();
        let stands = |call: &&&Call| {
            call.movement
                .as_ref()
                .is_none_or(|it| it.state != State::Cancelled)
        };
        let (route, times) = (
            self.head.first.line(),
            self.executions.iter().filter(stands).count(),
        );
        // A client may rely on a payable, say, to refuse the repeat. That is safe by design.
        let guard = self.head.first.guard();
        if times < 2 && guard.is_some() && calls.iter().all(|it| it.guard() == guard) {
            return None;
        }
        let (previous, how) = (
            self.last_attempt_before(repeat),
            self.how_it_was_keyed(repeat),
        );
        let heard = if previous.leaves_doubt() || previous.was_answered_before(repeat.first) {
            previous.answer_as_seen()
        } else {
            "no answer yet".to_owned()
        };
        let reaction = format!("The client got {heard}, and sent it again {how}");
        if self.head.first.money.is_none() {
            let made = self.executions.iter().filter(|it| it.location.is_some());
            let message = format!("{route} made {times} records where one was meant. {reaction}.");
            return (made.count() > 1)
                .then(|| Finding::new(FindingCode::DuplicateCreated, message, &calls));
        }

        let sum = calls.iter().find_map(|it| it.sum());
        let what = format!("A {}", Call::movement_in_words(&calls));
        let (code, message) = match (times, self.head.execution()) {
            (2, _) => (
                FindingCode::PaidTwice,
                format!("{what} was made twice. {reaction}."),
            ),
            (3.., _) => (
                FindingCode::PaidTwice,
                format!("{what} was made {times} times. {reaction}."),
            ),
            _ if self.executions.len() > 1 => (
                FindingCode::NewKeyOnRetry,
                format!("{what} was made twice, and then one was cancelled. {reaction}."),
            ),
            (_, Some(_)) => (
                FindingCode::NewKeyOnRetry,
                format!(
                    "{what} was nearly made twice. {reaction}. By luck, the repeat did not go through."
                ),
            ),
            (_, None) => (
                FindingCode::NewKeyOnRetry,
                format!(
                    "{what} was nearly made twice. {reaction}. By luck, the first had not gone through."
                ),
            ),
        };
        let at_stake = sum.map(|sum| sum.times(times.saturating_sub(1).max(1)));
        let finding = Finding::new(code, message, &calls).about(at_stake);
        Some(finding.fixed_by(self.fix(previous, repeat, look_ups)))
    }

    /// The client's last attempt under the first key before it sent the repeat.
    fn last_attempt_before(&self, repeat: &Intent<'_>) -> &'a Call {
        let mut attempts = self.head.attempts.iter();
        attempts
            .rfind(|it| it.sequence < repeat.first.sequence)
            .unwrap_or(&self.doubt)
    }

    fn how_it_was_keyed(&self, repeat: &Intent<'_>) -> &'static str {
        match &repeat.first.key {
            None => "with no key",
            key if *key == self.head.first.key => "under a key that had expired",
            Some(_) => "under another key",
        }
    }

    /// The advice for the mistake that this client seems to have made.
    fn fix(&self, previous: &Call, repeat: &Intent<'_>, look_ups: &LookUps<'_>) -> &'static str {
        let look_up = look_ups.first_after(previous);
        let has_looked = look_up.is_some_and(|it| it.was_answered_before(repeat.first));
        let words = previous.advice();
        match previous.reason {
            _ if self.head.first.key.is_none() => FindingCode::MissingKey.fix(words),
            _ if repeat.first.reason == Some(Reason::KeyExpired) => {
                FindingCode::ExpiredKeyReused.fix(words)
            }
            _ if has_looked => words.after_empty_list,
            Some(Reason::Mismatch) => FindingCode::KeyReused.fix(words),
            Some(Reason::StillRunning) => advice::AFTER_STILL_RUNNING,
            _ if previous.told_unconfirmed() => words.after_unconfirmed,
            _ => FindingCode::PaidTwice.fix(words),
        }
    }

    fn possibly_repeated(&self) -> Option<Finding> {
        let (first, second) = (self.head.execution()?, self.possible_repeat?.execution()?);
        let message = format!(
            "The client got {} for a {}, and made an equal one before it knew the outcome. \
             It went back to the first later, so both may have been meant.",
            self.doubt.answer_as_seen(),
            Call::movement_in_words(&[first, second])
        );
        let calls = [first, second];
        Some(
            Finding::new(FindingCode::PossiblyPaidTwice, message, &calls)
                .about(calls.into_iter().find_map(Call::sum)),
        )
    }

    fn unresolved(&self, look_ups: &LookUps<'_>) -> Option<Finding> {
        let last = self.head.last();
        let is_open = last.leaves_doubt()
            && !self.head.attempts.iter().any(|it| it.is_awaited())
            && self.confirmations.is_empty()
            && look_ups.first_after(self.doubt).is_none();
        let truth = match (self.executions.as_slice(), self.head.first.ended_at) {
            ([], None) => "It is still on its way",
            ([], Some(_)) => "In fact it did not go through",
            _ => "In fact it went through",
        };
        is_open.then(|| {
            let omission = match self.head.attempts.len() {
                0 | 1 => "and then neither retried nor looked it up",
                _ => "at its last attempt, and did not look it up",
            };
            let message = format!(
                "The client got {} for {}, {omission}. {truth}.",
                last.answer_as_seen(),
                last.line()
            );
            let calls = self.calls();
            let sum = calls.iter().find_map(|it| it.sum());
            Finding::new(FindingCode::UnresolvedOutcome, message, &calls).about(sum)
        })
    }
}
