//! Retries that the server could not recognize as retries.
//!
//! Two equal payments are two intentions. The second is suspect only if the client sent it while
//! it could not know what had become of the first.

use std::collections::HashMap;

use super::Call;
use super::intent::{Intent, Subject};
use super::look_ups::LookUps;
use super::movement::Sum;
use super::{Finding, FindingCode};
use crate::engine::idempotency::Reason;

/// An intent with an unknown outcome, and the later intents that seem to repeat it.
struct Chain<'a> {
    doubt: &'a Call,
    head: &'a Intent<'a>,
    repeats: Vec<&'a Intent<'a>>,
    executions: Vec<&'a Call>,
    /// The calls that told the client that it had happened.
    confirmations: Vec<&'a Call>,
}

pub fn find(intents: &[Intent<'_>], look_ups: &LookUps<'_>) -> Vec<Finding> {
    let mut open = HashMap::<&Subject, Vec<Chain<'_>>>::new();
    let mut closed = Vec::new();
    for intent in intents {
        let chains = open.entry(&intent.subject).or_default();
        closed.extend(chains.extract_if(.., |it| it.is_settled_before(intent.first, look_ups)));
        if let Some(chain) = chains.iter_mut().rfind(|it| it.is_repeated_by(intent)) {
            chain.repeats.push(intent);
            chain.learn_from(intent, look_ups);
        } else {
            chains.extend(Chain::start(intent, look_ups));
        }
    }
    closed.extend(open.into_values().flatten());
    closed.sort_by_key(|chain| chain.head.first.sequence);
    closed
        .iter()
        .filter_map(|it| it.finding(look_ups))
        .collect()
}

impl<'a> Chain<'a> {
    fn start(head: &'a Intent<'a>, look_ups: &LookUps<'a>) -> Option<Self> {
        let mut chain = Self {
            doubt: head.doubt()?,
            head,
            repeats: Vec::new(),
            executions: Vec::new(),
            confirmations: Vec::new(),
        };
        chain.learn_from(head, look_ups);
        Some(chain)
    }

    fn learn_from(&mut self, intent: &Intent<'a>, look_ups: &LookUps<'a>) {
        let successes = intent.attempts.iter().filter(|it| it.told_of_success());
        self.confirmations.extend(successes);
        if let Some(execution) = intent.execution() {
            self.executions.push(execution);
            self.confirmations.extend(look_ups.first_showing(execution));
        }
    }

    fn tail(&self) -> &'a Intent<'a> {
        self.repeats.last().unwrap_or(&self.head)
    }

    /// Whether the client knew the truth by the time that it sent `call`.
    fn is_settled_before(&self, call: &Call, look_ups: &LookUps<'_>) -> bool {
        let came_first = |news: &Call| news.was_answered_before(call);
        if self.confirmations.iter().copied().any(came_first) {
            return true;
        }
        let tail = self.tail();
        let unsure_since = tail.doubt().unwrap_or(tail.first);
        let attempts = tail.attempts.iter().copied();
        let refusals =
            attempts.filter(|it| it.sequence >= unsure_since.sequence && it.told_of_refusal());
        self.executions.is_empty()
            && refusals
                .chain(look_ups.first_after(unsure_since))
                .any(came_first)
    }

    fn is_repeated_by(&self, intent: &Intent<'_>) -> bool {
        // A client that labels two payments differently, and goes on retrying the first under its
        // own key, is working through a queue.
        let is_next_in_a_queue = || {
            self.tail().last().sequence > intent.first.sequence && self.tail().body != intent.body
        };
        self.doubt.had_failed_before(intent.first) && !is_next_in_a_queue()
    }

    fn calls(&self) -> Vec<&'a Call> {
        let intents = std::iter::once(&self.head).chain(&self.repeats);
        let mut calls: Vec<_> = intents.flat_map(|it| it.attempts.clone()).collect();
        calls.sort_by_key(|call| call.sequence);
        calls
    }

    fn finding(&self, look_ups: &LookUps<'_>) -> Option<Finding> {
        let Some(repeat) = self.repeats.first() else {
            return self.unresolved(look_ups);
        };
        let calls = self.calls();
        let (route, times) = (self.head.first.route(), self.executions.len());
        let (prompt, how) = (self.prompt_of(repeat), self.manner_of(repeat));
        let story = format!(
            "The client got {}, and sent it again {how}",
            prompt.answer_as_seen()
        );
        let Subject::Money(movement) = &self.head.subject else {
            let made = self.executions.iter().filter(|it| it.location.is_some());
            let message = format!("{route} made {times} records where one was meant. {story}.");
            return (made.count() > 1)
                .then(|| Finding::new(FindingCode::DuplicateCreated, message, &calls));
        };

        let sum = Sum::in_any(&calls);
        let what = match sum {
            Some(sum) => format!("A {} of {sum} ({route})", movement.noun),
            None => format!("A {} ({route})", movement.noun),
        };
        let (code, message) = match (times, self.head.execution()) {
            (2, _) => (
                FindingCode::PaidTwice,
                format!("{what} was made twice. {story}."),
            ),
            (3.., _) => (
                FindingCode::PaidTwice,
                format!("{what} was made {times} times. {story}."),
            ),
            (_, Some(_)) => (
                FindingCode::NewKeyOnRetry,
                format!(
                    "{what} was nearly made twice. {story}. By luck, the repeat did not go through."
                ),
            ),
            (_, None) => (
                FindingCode::NewKeyOnRetry,
                format!(
                    "{what} was nearly made twice. {story}. By luck, the first had not gone through."
                ),
            ),
        };
        let at_stake = sum.map(|sum| sum.times(times.saturating_sub(1).max(1)));
        let finding = Finding::new(code, message, &calls).about(at_stake);
        Some(finding.fixed_by(self.fix(prompt, repeat, look_ups)))
    }

    /// The last thing that the client heard under the first key before it sent the repeat.
    fn prompt_of(&self, repeat: &Intent<'_>) -> &'a Call {
        let mut attempts = self.head.attempts.iter();
        attempts
            .rfind(|it| it.sequence < repeat.first.sequence)
            .unwrap_or(&self.doubt)
    }

    fn manner_of(&self, repeat: &Intent<'_>) -> &'static str {
        match &repeat.first.key {
            None => "with no key",
            key if *key == self.head.first.key => "under a key that had expired",
            Some(_) => "under another key",
        }
    }

    /// The advice for the mistake that this client seems to have made.
    fn fix(&self, prompt: &Call, repeat: &Intent<'_>, look_ups: &LookUps<'_>) -> &'static str {
        let look_up = look_ups.first_after(prompt);
        let has_looked = look_up.is_some_and(|it| it.was_answered_before(repeat.first));
        match prompt.reason {
            _ if self.head.first.key.is_none() => FindingCode::MissingKey.fix(),
            _ if repeat.first.reason == Some(Reason::KeyExpired) => {
                FindingCode::ExpiredKeyReused.fix()
            }
            _ if has_looked => {
                "A request that timed out can still arrive after you have looked for it. Retry \
                 with the same key until you get an answer. Only after payment_unconfirmed, look \
                 through every page of the list, and take a new key if it is not there."
            }
            Some(Reason::Mismatch) => FindingCode::KeyReused.fix(),
            Some(Reason::StillRunning) => {
                "This 409 means that the first attempt has not finished, not that it failed. \
                 Wait, then retry with the same key."
            }
            _ if prompt.code.as_deref() == Some("payment_unconfirmed") => {
                "After payment_unconfirmed the money may have moved. Look for it in GET \
                 /v1/payments or GET /v1/balance/transactions, and use a new key only if it is \
                 not there."
            }
            _ => FindingCode::PaidTwice.fix(),
        }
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
            let message = format!(
                "The client got {} for {}, and then neither retried nor looked it up. {truth}.",
                last.answer_as_seen(),
                last.route()
            );
            let calls = self.calls();
            let sum = Sum::in_any(&calls);
            Finding::new(FindingCode::UnresolvedOutcome, message, &calls).about(sum)
        })
    }
}
