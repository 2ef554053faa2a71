//! Small histories, written by hand for the tests of their judges.

use super::call::{Call, digest};
use super::event::{Event, Exit, Role};
use super::money::{Money, Movement, State};
use super::queries::History;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::requests::request_id::RequestId;
use crate::primitives::time::Timestamp;

pub const STARTS: Event = Event::Started(Role::Command);
pub const SUCCEEDS: Event = Event::Ended(Role::Command, Exit::Code(0));
pub const FAILS: Event = Event::Ended(Role::Command, Exit::Code(1));
pub const IS_KILLED: Event = Event::Ended(Role::Command, Exit::Killed);

/// Numbers the calls in the order in which they are written.
pub fn history(events: impl IntoIterator<Item = Event>) -> History {
    let mut history = History::default();
    for (sequence, mut event) in (1..).zip(events) {
        if let Event::Call(call) = &mut event {
            call.entry.sequence = sequence;
            call.entry.id = RequestId::new(format!("request_{sequence}"));
            call.entry.started_at = Timestamp::from_millis(sequence * 10_000);
            call.entry.ended_at = Some(call.started_at);
            call.movement.iter_mut().for_each(|it| it.call = sequence);
        }
        history.events.push(event);
    }
    history
}

fn call(method: &str, status: u16) -> Call {
    let entry = JournalEntry {
        outcome: Outcome::Executed,
        status: Some(status),
        answer_sent: true,
        ..JournalEntry::new(RequestId::new(""), "", method, "/v1/payments".to_owned())
    };
    Call::new(entry, format!("{method} /v1/payments").parse().unwrap())
}

/// A payment that went through, and whose client was told so.
pub fn pays(amount: &str, key: &str) -> Call {
    let money = Money {
        noun: "payment".to_owned(),
        amount: Some(amount.to_owned()),
        payee: Some("to Acme".to_owned()),
        ..Money::default()
    };
    let mut call = call("POST", 201);
    call.entry.key = Some(key.to_owned()).filter(|it| !it.is_empty());
    call.entry.reason = Some(Reason::NewKey);
    call.action = digest(amount);
    call.movement = Some(Movement {
        id: format!("payment_{key}"),
        call: 0,
        money: money.clone(),
        state: State::Stands,
    });
    call.money = Some(money);
    call
}

pub fn looks() -> Call {
    call("GET", 200)
}

impl Call {
    /// Under a fault, such as `after_commit:drop`, that leaves its client with no answer.
    pub fn losing(mut self, fault: &str) -> Self {
        self.entry.faults.0.push(fault.parse().unwrap());
        self.entry.answer_sent = false;
        if fault.starts_with("after_commit") {
            self
        } else {
            self.ending(Outcome::NotRun)
        }
    }

    pub fn telling(mut self, status: u16, code: &str) -> Self {
        (self.entry.status, self.entry.code) = (Some(status), Some(code.to_owned()));
        self.entry.answer_sent = true;
        self
    }

    /// With any outcome but `Executed`.
    pub fn ending(mut self, outcome: Outcome) -> Self {
        (self.entry.outcome, self.movement) = (outcome, None);
        self
    }

    pub fn done(self) -> Event {
        Event::Call(self.into())
    }
}
