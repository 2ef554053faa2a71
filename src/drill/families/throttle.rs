//! The write gets a 429. It catches a bill that is dropped.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::engine::faults::{Action, Phase};
use crate::history::Call;

pub const FAMILY: Family = Family {
    name: "throttle",
    of_write,
    ..Family::DEFAULTS
};

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |(times, meaning)| {
        let fault = clean.fault(write, Phase::BeforeReserve, Action::Error);
        Case::new(
            format!("throttle:{times}"),
            meaning,
            fault.with_status(Some(429)).times(times),
        )
    };
    [(1, "429"), (6, "429, 6 times")].map(case).into()
}
