//! Two copies of the service share its state, and each gets one of two duplicates. It catches a lock
//! in memory, and two schedulers.

use std::time::Duration;

use super::double_submit;
use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::{Call, Timing};
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "instances",
    of_write,
    of_run,
    why_no_case: "there is no service: see --service",
    ..Family::DEFAULTS
};

/// For the other instance's worker to come round.
const A_ROUND: Seconds = Seconds(Duration::from_secs(3));

fn with_two(schedule: impl Into<Schedule>) -> Schedule {
    Schedule::from(Trigger::Start.then([Act::StartInstance])).join(schedule)
}

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |(name, meaning, schedule)| {
        Case::new(
            format!("instances:{name}"),
            format!("two instances; {meaning}"),
            with_two(schedule),
        )
    };
    let mut cases: Vec<_> = double_submit::timings(clean, write)
        .into_iter()
        .map(case)
        .collect();
    if clean.history.has_a_service() {
        let hold = clean.fault(write, Phase::BeforeReserve, Action::Hold);
        let slow = hold.then([Act::Wait(A_ROUND), Act::Release]);
        cases.push(case((
            "workers",
            "one is slow to pay".to_owned(),
            slow.into(),
        )));
    }
    cases
}

fn of_run(clean: &Clean<'_>) -> Vec<Case> {
    let together = with_two(Trigger::Start.then([Act::TimeWebhooks(Timing::Together)]));
    let case = Case::new(
        "instances:webhooks",
        "two instances get each webhook at once",
        together,
    );
    Vec::from_iter(clean.has_webhook_visits().then_some(case))
}
