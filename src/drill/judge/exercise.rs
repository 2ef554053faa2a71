//! Whether a run put the client to the test that was meant.

use std::collections::BTreeSet;

use crate::engine::webhooks::delivery::{Attempt, Delivery, Status};
use crate::history::{Call, Event, History, State};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exercise {
    Done,
    /// It did not, for a cause that the user can remove.
    Missed {
        cause: &'static str,
        fix: &'static str,
    },
    /// This client cannot get into that situation.
    Inapplicable(&'static str),
}

const NEVER_FIRED: Exercise = Exercise::Missed {
    cause: "The fault never fired",
    fix: "Make the command send the same calls in every run, and not reset its business. If a \
          worker sends them after the command has ended, add --quiet-for.",
};

const NOT_RECEIVED: Exercise = Exercise::Missed {
    cause: "No webhook reached a receiver that accepted it",
    fix: "Keep the receiver running until the run ends: start it in --before, or leave it in the \
          background. It must answer 2xx.",
};

const NO_EVENT: Exercise = Exercise::Missed {
    cause: "No event that an endpoint listens for happened",
    fix: "Make the command cause one, or leave these cases out with --skip webhooks.",
};

impl Exercise {
    pub(super) fn of(history: &History) -> Self {
        let said_by_the_run = history.events.iter().find_map(|event| match event {
            Event::Unreached { is_first: true } => Some(NEVER_FIRED),
            Event::Unreached { .. } => Some(Self::Inapplicable(
                "the command did not make the same call again",
            )),
            Event::NotApplicable(reason) => Some(Self::Inapplicable(reason)),
            _ => None,
        });
        match said_by_the_run {
            Some(exercise) => exercise,
            None if history.has_lost_the_session() => Self::Inapplicable(
                "the buyer's session is in the service's memory: keep it in $PLAYMONEY_STATE_DIR",
            ),
            None if history.has(|it| matches!(it, Event::WebhooksFaulted)) => of_webhooks(history),
            None if history.has(|it| matches!(it, Event::Doomed)) => of_a_failure(history),
            None if history.has(|it| matches!(it, Event::InvoicePaymentsReturned)) => {
                of_hearing(history, &["invoice.payment_returned"])
            }
            None => Self::Done,
        }
    }
}

fn of_webhooks(history: &History) -> Exercise {
    match history.webhooks().find(|it| it.fault.is_some()) {
        Some(_) if received_under_a_fault(history).next().is_some() => Exercise::Done,
        Some(_) => NOT_RECEIVED,
        None => NO_EVENT,
    }
}

/// Those that were answered by a receiver that also accepts genuine webhooks.
fn received_under_a_fault(history: &History) -> impl Iterator<Item = &Delivery> {
    let accepted = history
        .webhooks()
        .filter(|it| it.status == Status::Succeeded);
    let accepting: BTreeSet<_> = accepted.map(|it| it.endpoint_id.as_str()).collect();
    history.webhooks().filter(move |it| {
        it.fault.is_some()
            && it.attempts.iter().any(|attempt| attempt.status.is_some())
            && accepting.contains(it.endpoint_id.as_str())
    })
}

fn of_a_failure(history: &History) -> Exercise {
    let mishaps = history.first_faulted().into_iter().flat_map(Call::mishaps);
    let events: Vec<_> = mishaps.flat_map(|it| it.events).copied().collect();
    if history
        .movements()
        .iter()
        .any(|it| it.state == State::Bounced)
    {
        of_hearing(history, &events)
    } else {
        Exercise::Inapplicable("the command settles or cancels the payment itself")
    }
}

/// A client that listens for one of these events must have got one.
fn of_hearing(history: &History, events: &[&str]) -> Exercise {
    let told = history
        .webhooks()
        .filter(|it| events.contains(&&*it.event_type));
    let told: Vec<_> = told.collect();
    if !told.is_empty() && told.iter().all(|it| it.status != Status::Succeeded) {
        NOT_RECEIVED
    } else {
        Exercise::Done
    }
}

/// The types of the events that the client got under a fault. What an inbox got after the last
/// start does not count, since nobody was left to read it.
pub fn faulted_events(history: &History, clean: &History) -> BTreeSet<String> {
    let mut since_the_jump = history
        .events
        .iter()
        .rev()
        .take_while(|it| !matches!(it, Event::DaysPassed(_)));
    let has_a_reader =
        since_the_jump.any(|it| matches!(it, Event::Started(role) if role.is_main()));
    let is_read = |it: &&Delivery| {
        let is_to_an_inbox = it
            .attempts
            .iter()
            .all(|attempt: &Attempt| attempt.response.is_none());
        !is_to_an_inbox
            || has_a_reader
            || clean
                .webhooks()
                .any(|usual| usual.event_type == it.event_type)
    };
    let read = received_under_a_fault(history).filter(is_read);
    read.map(|it| it.event_type.clone()).collect()
}
