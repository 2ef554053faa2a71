//! The buyer's request arrives twice, as from a double click or a reload. It catches a service that
//! tests and then acts, or that makes a key for each request.

use std::time::Duration;

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::Call;
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "double_submit",
    of_write,
    why_no_case: "no request of a buyer's leads to a movement: see --service",
    ..Family::DEFAULTS
};

/// For which the faster of two requests is kept from paying, so that the other can catch up.
const HEAD_START: Seconds = Seconds(Duration::from_secs(1));

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case =
        |(name, meaning, schedule)| Case::new(format!("double_submit:{name}"), meaning, schedule);
    timings(clean, write).into_iter().map(case).collect()
}

/// Each with its name and its meaning.
pub(super) fn timings(clean: &Clean<'_>, write: &Call) -> Vec<(&'static str, String, Schedule)> {
    let Some(request) = clean.request_behind(write) else {
        return Vec::new();
    };
    let (again, route) = (Act::Resubmit(request.clone()), &request.route);
    let hold = |phase| clean.fault(write, phase, Action::Hold);
    let together = Schedule(vec![
        Trigger::Request(request.clone()).then([again.clone()]),
        hold(Phase::BeforeReserve).then([Act::Wait(HEAD_START), Act::Release]),
    ]);
    let withheld = hold(Phase::AfterCommit).then([again.clone(), Act::Release]);
    let after = Trigger::Answer(request.clone()).then([again]);
    vec![
        ("together", format!("a double click on {route}"), together),
        (
            "withheld",
            format!("{route} again, while the provider is slow"),
            withheld.into(),
        ),
        (
            "after",
            format!("{route} again, just after its answer"),
            after.into(),
        ),
    ]
}
