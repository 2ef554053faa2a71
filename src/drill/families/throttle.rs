//! The write gets a 429. It catches a bill that is dropped.

use super::{Cases, Context, Family};
use crate::drill::case::Case;
use crate::engine::faults::{Action, Phase};

pub const FAMILY: Family = Family {
    name: "throttle",
    cases: Cases::OfMovement(cases),
    ..Family::DEFAULTS
};

fn cases(context: &Context<'_>) -> Vec<Case> {
    let case = |(times, meaning)| {
        let fault = context.fault(Phase::BeforeReserve, Action::Error);
        Case::new(&FAMILY, format!("throttle:{times}"), meaning)
            .with_fault(fault.with_status(Some(429)).times(times))
    };
    [(1, "429"), (6, "429, 6 times")].map(case).into()
}
