//! Every webhook comes twice, or after a forged copy.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::engine::faults::Action;
use crate::engine::webhooks::endpoint::Target;

pub const FAMILY: Family = Family {
    name: "webhooks",
    is_deep: false,
    of_run,
    why_no_case: "the client has no webhook endpoint in the drill's own sandbox",
    ..Family::DEFAULTS
};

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
    duplicate.into_iter().chain(forge).collect()
}
