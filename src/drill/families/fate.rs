//! The payment later fails or is returned, and its webhooks come once, twice or out of order. It
//! catches a handler that pays again for each copy and, with `--check`, books that stop at the 2xx.

use std::time::Duration;

use super::family::{Clean, Family};
use crate::drill::case::{Aim, Case};
use crate::drill::schedule::{Act, Fate, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::{Call, History, Movement};
use crate::operation::dialect::Mishap;
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "fate",
    of_write,
    of_run,
    follows: &[&["fate"]],
    follow_ups,
    why_no_case: "it makes no payment that the drill can have fail or come back",
    ..Family::DEFAULTS
};

/// Longer than any gap between a payment's events.
const EVENT_DELAY: Seconds = Seconds(Duration::from_hours(10 * 24));

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    if !write.movement.as_ref().is_some_and(Movement::stands) {
        return Vec::new();
    }
    // The fate is decided before the client has its answer, whoever moves the clock afterwards.
    let case = |mishap: &Mishap| {
        let fate = Fate::of(mishap);
        let hold = clean.fault(write, Phase::AfterCommit, Action::Hold);
        let steps = vec![
            hold.then([Act::Doom(fate), Act::Release]),
            Trigger::Done.then([Act::Settle, Act::Advance(EVENT_DELAY)]),
        ];
        Case::new(format!("fate:{fate}s"), mishap.meaning, Schedule(steps))
    };
    write.mishaps().map(case).collect()
}

fn of_run(clean: &Clean<'_>) -> Vec<Case> {
    let step = Trigger::Done.then([Act::Settle, Act::ReturnInvoicePayments]);
    let meaning = "a bank takes back what a customer paid";
    let case = Case {
        aim: Aim::InvoicePayments,
        ..Case::new("fate:invoice_payment_returns", meaning, step)
    };
    Vec::from_iter(clean.history.has_invoice_payments.then_some(case))
}

fn follow_ups(_: &Clean<'_>, parent: &Case, history: &History) -> Vec<Case> {
    if history.webhooks().next().is_none() {
        return Vec::new();
    }
    let duplicate = Trigger::Start.then([Act::FaultWebhooks(Action::Duplicate)]);
    let mut cases = vec![parent.follow_up("twice", "each webhook twice", duplicate)];

    let is_arranged = |it: &&Mishap| {
        parent
            .schedule
            .acts()
            .any(|act| *act == Act::Doom(Fate::of(it)))
    };
    let mishap = history
        .first_faulted()
        .and_then(|it| it.mishaps().find(is_arranged));
    if let Some(earlier_event) = mishap.and_then(|it| it.earlier_event)
        && history.webhooks().any(|it| it.event_type == earlier_event)
    {
        let mut case = parent.follow_up(
            "out_of_order",
            "an earlier webhook comes last",
            Schedule::default(),
        );
        let delay = Act::DelayWebhook {
            event: earlier_event.to_owned(),
            seconds: EVENT_DELAY,
        };
        if let Some(held) = case.schedule.0.first_mut() {
            held.then.insert(0, delay);
        }
        cases.push(case.alike_in(earlier_event));
    }
    cases
}
