//! Every webhook comes twice, or after a forged copy. A service's also come early, at once, out of
//! order, with the buyer's return from a checkout, or again because its answer was lost.

use std::collections::BTreeSet;
use std::time::Duration;

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::engine::webhooks::endpoint::Target;
use crate::history::{Call, Event, Timing};
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "webhooks",
    is_deep: false,
    of_write,
    of_run,
    why_no_case: "the client has no webhook endpoint in the drill's own sandbox: see --webhook",
    ..Family::DEFAULTS
};

/// Longer than any gap between a payment's events.
const EVENT_DELAY: Seconds = Seconds(Duration::from_hours(10 * 24));

/// The payments settle, so that their later events are tried too.
fn of_run(clean: &Clean<'_>) -> Vec<Case> {
    let case = |action, meaning| {
        let steps = vec![
            Trigger::Start.then([Act::FaultWebhooks(action)]),
            Trigger::Done.then([Act::Settle]),
        ];
        Case::new(format!("webhooks:{action}"), meaning, Schedule(steps))
    };
    let endpoints = &clean.history.endpoints;
    let has_receiver = endpoints
        .iter()
        .any(|it| matches!(it.url, Target::Http { .. }));
    let duplicate = (!endpoints.is_empty()).then(|| case(Action::Duplicate, "delivered twice"));
    let forge = has_receiver.then(|| case(Action::Forge, "a copy with a wrong signature"));
    duplicate
        .into_iter()
        .chain(forge)
        .chain(of_a_service(clean))
        .collect()
}

fn of_a_service(clean: &Clean<'_>) -> Vec<Case> {
    if !clean.has_webhook_visits() {
        return Vec::new();
    }
    let timed = |name, meaning, timing| {
        Case::new(
            name,
            meaning,
            Trigger::Start.then([Act::TimeWebhooks(timing)]),
        )
    };
    let mut cases = vec![
        timed(
            "webhooks:together",
            "several copies at once",
            Timing::Together,
        ),
        timed(
            "webhooks:lost_ack",
            "its 2xx is lost or late, so it comes again",
            Timing::LostAck,
        ),
    ];
    let has_paid_for_the_buyer = clean.history.has(|it| matches!(it, Event::BuyerActed(_)));
    let checkout = clean.history.calls().find(|it| it.is_checkout());
    if has_paid_for_the_buyer && let Some(buyers) = checkout.and_then(Call::buyers) {
        cases.extend(buyers.paid_events.iter().map(|&event| {
            Case::new(
                format!("webhooks:with_return:{event}"),
                "it comes while the buyer loads the success page",
                Trigger::Start.then([Act::RaceTheReturn(event.to_owned())]),
            )
        }));
    }
    // Each event but the last of its kind of resource.
    let (mut resources, mut earlier) = (BTreeSet::new(), BTreeSet::new());
    for kind in clean.history.webhooks().rev().map(|it| &it.event_type) {
        if !resources.insert(kind.split('.').next()) {
            earlier.insert(kind);
        }
    }
    let last = clean
        .history
        .webhooks()
        .next_back()
        .map(|it| &it.event_type);
    let delay = |event: &String| Act::DelayWebhook {
        event: event.clone(),
        seconds: EVENT_DELAY,
    };
    let delays: Vec<_> = earlier
        .into_iter()
        .filter(|&it| Some(it) != last)
        .map(delay)
        .collect();
    if !delays.is_empty() {
        let steps = vec![
            Trigger::Start.then(delays),
            Trigger::Done.then([Act::Settle, Act::Advance(EVENT_DELAY)]),
        ];
        cases.push(Case::new(
            "webhooks:out_of_order",
            "earlier events come last",
            Schedule(steps),
        ));
    }
    cases
}

/// Its last event comes too, as a card payment's does, and not only the first.
fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let steps = vec![
        Trigger::Start.then([Act::TimeWebhooks(Timing::Early)]),
        clean
            .fault(write, Phase::AfterCommit, Action::Hold)
            .then([Act::Settle, Act::Release]),
    ];
    let case = Case::new(
        "webhooks:early",
        "its events come before its answer",
        Schedule(steps),
    );
    Vec::from_iter(clean.has_webhook_visits().then_some(case))
}
