//! Retries that the server could not recognize as retries.
//!
//! Two equal payments are two intentions. The second is suspect only if the client sent it while
//! it could not know what had become of the first.

use std::collections::HashMap;

use super::finding::Finding;
use super::intent::Intent;
use super::look_ups::LookUps;
use crate::engine::requests::journal::Outcome;
use crate::history::Call;

/// An intent with an unknown outcome, and the later intents that seem to repeat it.
pub struct Chain<'a> {
    /// The first attempt that left the client unsure, or that it was kept waiting for.
    pub doubt: &'a Call,
    pub head: &'a Intent<'a>,
    pub repeats: Vec<&'a Intent<'a>>,
    /// The first later intent that went through, and that may or may not be a repeat.
    pub possible_repeat: Option<&'a Intent<'a>>,
    pub executions: Vec<&'a Call>,
    /// The calls that told the client that it had happened.
    pub confirmations: Vec<&'a Call>,
}

/// Whether an intent is another attempt at an earlier one.
#[derive(Clone, Copy, PartialEq)]
enum IsRepeat {
    No,
    Possibly,
    Yes,
}

pub fn find(intents: &[Intent<'_>], look_ups: &LookUps<'_>) -> Vec<Finding> {
    let last_sent: HashMap<_, _> = intents
        .iter()
        .map(|it| ((it.first.action, it.first.label), it.first.sequence))
        .collect();
    let mut open = HashMap::<_, Vec<Chain<'_>>>::new();
    let mut closed = Vec::new();
    for intent in intents {
        let chains = open.entry(intent.first.action).or_default();
        closed.extend(chains.extract_if(.., |it| it.is_settled_before(intent.first, look_ups)));
        let mut repeated: Option<&mut Chain<'_>> = None;
        for chain in &mut *chains {
            let tail = chain.tail();
            let is_sent_again = last_sent.get(&(tail.first.action, tail.first.label))
                > Some(&intent.first.sequence);
            let has_its_label = |chain: &Chain<'_>| chain.tail().first.label == intent.first.label;
            match chain.is_repeated_by(intent, is_sent_again, look_ups) {
                IsRepeat::Yes
                    if has_its_label(chain) || !repeated.as_deref().is_some_and(has_its_label) =>
                {
                    repeated = Some(chain);
                }
                IsRepeat::Possibly if intent.execution().is_some() => {
                    chain.possible_repeat.get_or_insert(intent);
                }
                _ => {}
            }
        }
        if let Some(chain) = repeated {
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
        let slow = Some(head.first).filter(|it| it.was_parked());
        let mut chain = Self {
            doubt: head.doubt().or(slow)?,
            head,
            repeats: Vec::new(),
            possible_repeat: None,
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
            && tail
                .attempts
                .iter()
                .all(|it| it.outcome != Outcome::Running)
            && refusals
                .chain(look_ups.first_proof_of_absence(unsure_since))
                .any(came_first)
    }

    /// `is_sent_again` says that a still later intent has this chain's label.
    fn is_repeated_by(
        &self,
        intent: &Intent<'_>,
        is_sent_again: bool,
        look_ups: &LookUps<'_>,
    ) -> IsRepeat {
        let tail = self.tail();
        let is_labelled_apart = tail.first.label != intent.first.label;
        let was_waiting = !self.doubt.leaves_doubt() || self.doubt.was_awaited_at(intent.first);
        let goes_back_to_first_key = tail.last().sequence > intent.first.sequence;
        match (is_labelled_apart, goes_back_to_first_key) {
            // With no failure to react to, only an equal body shows a second attempt.
            (false, _) if was_waiting => IsRepeat::Yes,
            _ if was_waiting || !self.doubt.had_failed_before(intent.first) => IsRepeat::No,
            // A client that keeps both keys, or both labels, alive is working through a queue.
            (true, true) => IsRepeat::No,
            (false, true) if intent.attempts.len() > 1 => IsRepeat::No,
            (true, false) if is_sent_again => IsRepeat::No,
            (false, true) => IsRepeat::Possibly,
            (true, false) if look_ups.first_after(intent.first).is_some() => IsRepeat::Possibly,
            (_, false) => IsRepeat::Yes,
        }
    }
}
