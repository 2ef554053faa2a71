//! Every webhook comes twice, or after a forged copy.

use serde_json::json;

use super::{Cases, Family};
use crate::drill::baseline::Baseline;
use crate::drill::case::{Case, Exercise, Script, script};
use crate::drill::live_run::LiveRun;
use crate::drill::run::Run;
use crate::engine::faults::Action;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::engine::webhooks::endpoint::Target;

pub const FAMILY: Family = Family {
    name: "webhooks",
    is_deep: false,
    needs_controls: true,
    cases: Cases::OfRun(cases),
    why_no_case: "the business has no webhook endpoint",
    ..Family::DEFAULTS
};

pub const NOT_RECEIVED: Exercise = Exercise::Missed {
    cause: "No webhook reached a receiver that accepted it",
    fix: "Keep the receiver running until the run ends: start it in --before, or leave it in the \
          background. It must answer 2xx.",
};

fn cases(baseline: &Baseline) -> Vec<Case> {
    let case = |action, meaning| Case {
        set_up: Some(on_every_event(action)),
        exercise,
        ..Case::new(&FAMILY, format!("webhooks:{action}"), meaning)
    };
    let endpoints = &baseline.run.endpoints;
    let has_receiver = endpoints
        .iter()
        .any(|it| matches!(it.url, Target::Http { .. }));
    let duplicate = (!endpoints.is_empty()).then(|| case(Action::Duplicate, "delivered twice"));
    let forge = has_receiver.then(|| case(Action::Forge, "a copy with a wrong signature"));
    duplicate.into_iter().chain(forge).collect()
}

pub fn on_every_event(action: Action) -> Script {
    script(async move |live: &LiveRun<'_>| {
        let rule = json!({"event": "*", "action": action, "times": null});
        live.controls()?.add_webhook_rule(&rule).await
    })
}

/// Some receiver must have accepted a genuine webhook, and answered a faulted one.
pub fn exercise(run: &Run) -> Exercise {
    let faulted = || run.deliveries.iter().filter(|it| it.fault.is_some());
    let is_answered = |it: &Delivery| it.attempts.iter().any(|attempt| attempt.status.is_some());
    let accepts = |faulted: &Delivery| {
        let mut same_endpoint = run
            .deliveries
            .iter()
            .filter(|it| it.endpoint_id == faulted.endpoint_id);
        same_endpoint.any(|it| it.status == Status::Succeeded)
    };
    if faulted().any(|it| is_answered(it) && accepts(it)) {
        Exercise::Done
    } else if faulted().next().is_some() {
        NOT_RECEIVED
    } else {
        Exercise::Missed {
            cause: "No event that an endpoint listens for happened",
            fix: "Advance the clock in the command, or in --then, with POST /_sandbox/clock/advance.",
        }
    }
}
