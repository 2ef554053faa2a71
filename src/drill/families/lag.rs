//! The write is unconfirmed, and shows or lands only after `--lag`. It catches a client that
//! trusts an empty list.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, CallFault, Schedule, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::Call;
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "lag",
    of_write,
    ..Family::DEFAULTS
};

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let error = clean.fault(write, Phase::AfterCommit, Action::Error);
    let shows = vec![
        Trigger::Start.then([Act::ListLag(clean.lag)]),
        // Under a frozen clock the lag would never pass by itself.
        error.then([Act::Wait(clean.lag), Act::ListLag(Seconds::default())]),
    ];
    let lands = CallFault {
        seconds: Some(clean.lag),
        ..clean.fault(write, Phase::AfterReserve, Action::Late)
    };
    vec![
        Case::new(
            "lag:shows",
            "done, then 500, and lists lag",
            Schedule(shows),
        ),
        Case::new("lag:lands", "504, and it lands later", lands),
    ]
}
