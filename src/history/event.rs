//! One entry of a history.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::visit::{ServiceAnswer, Visit};
use crate::engine::webhooks::delivery::Delivery;

#[derive(Debug, Clone)]
pub enum Event {
    /// A call of the client's, with its faults, its answer and the money that it moved.
    Call(Box<Call>),
    Webhook(Box<Delivery>),
    /// A request reaches the service.
    Visit(Box<Visit>),
    /// The service answers the visit of this number, or closes its connection.
    Answered(usize, Option<ServiceAnswer>),
    /// The buyer gets this status, or nothing, in place of that answer.
    AnswerLost(Option<u16>),
    /// The drill did what the buyer would, on a page of the provider's. The text says what.
    BuyerActed(&'static str),
    Started(Role),
    Ended(Role, Exit),
    /// A kill did not reach every process that it was meant for.
    Survived,
    /// The provider's clock jumped by a day or more, or with `None` until no money was on its way.
    DaysPassed(Option<Duration>),
    /// This many payments of other people's arrived.
    Crowd(usize),
    /// A payment was set to fail or to be returned.
    Doomed,
    /// A bank took back what customers had paid on invoices.
    InvoicePaymentsReturned,
    /// From here on, some webhooks get a fault.
    WebhooksFaulted,
    /// From here on, they reach the service like this.
    WebhooksTimed(Timing),
    SecondInstance,
    /// The books went on changing after the run seemed to be over.
    BooksChangedLate,
    /// From here on, the client's own clock is a day ahead.
    OwnClockShifted,
    /// The provider refused a call that prepared the run. It says which, and why.
    SetUpRefused(String),
    /// A call that the schedule waits for never came.
    Unreached {
        is_first: bool,
    },
    /// This client cannot get into the situation that the schedule is about.
    NotApplicable(&'static str),
    /// Money may have moved unseen, for this reason.
    Unseen(String),
    /// The same, for an answer of a relay's upstream that says too little. Its books may still tell.
    Unproved(String),
    /// The run reached its time limit.
    CutOff,
    /// Calls before this point are no longer in the journal.
    CallsDropped,
}

/// What a process was started for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Before,
    Command,
    Then,
    /// A second copy, beside one that is still running.
    Copy,
    Check,
    Books,
    Service,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// Before the answer to the call that caused them.
    Early,
    /// Several copies at once.
    Together,
    /// Again, because the provider did not get the first answer.
    LostAck,
    /// Only once the buyer is done, or waits for them.
    Late,
    /// One event of a paid checkout's, while the buyer loads the page that it returns to.
    WithReturn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    TimedOut(Duration),
    /// By the drill.
    Killed,
}

impl Role {
    /// Whether it is one of the starts that follow each other to do the client's work.
    pub fn is_main(self) -> bool {
        matches!(self, Self::Command | Self::Then)
    }
}

impl Exit {
    pub fn is_success(self) -> bool {
        self == Self::Code(0)
    }

    /// Whether the process itself said that it had failed.
    pub fn is_own_failure(self) -> bool {
        matches!(self, Self::Code(_) | Self::Signal(_)) && !self.is_success()
    }

    pub fn code(self) -> Option<i32> {
        match self {
            Self::Code(code) => Some(code),
            Self::Signal(_) | Self::TimedOut(_) | Self::Killed => None,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Before => "--before",
            Self::Command => "the command",
            Self::Then => "--then",
            Self::Copy => "a second copy of the command",
            Self::Check => "--check",
            Self::Books => "--books",
            Self::Service => "the service",
        })
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => write!(f, "exited {code}"),
            Self::Signal(number) => write!(f, "was ended by signal {number}"),
            Self::TimedOut(limit) => write!(f, "timed out after {limit:?} (see --timeout)"),
            Self::Killed => f.write_str("was killed"),
        }
    }
}
