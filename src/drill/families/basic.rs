//! Every single fault that loses or fails one answer.

use std::time::Duration;

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::Act::{Advance, AwaitRefusedRetry, Release};
use crate::engine::faults::Action::{self, Die, Drop, Error, Hold, Reset, Truncate};
use crate::engine::faults::Phase::{self, AfterCommit, AfterReserve, BeforeReserve};
use crate::history::Call;
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "basic",
    is_deep: false,
    of_write,
    ..Family::DEFAULTS
};

const FAULTS: [(Phase, Action, &str); 12] = [
    (BeforeReserve, Error, "500 before it ran"),
    (BeforeReserve, Drop, "request lost"),
    (BeforeReserve, Reset, "request lost, TCP reset"),
    (BeforeReserve, Hold, "timeout, arrives late"),
    (AfterReserve, Error, "500 while it ran"),
    (AfterReserve, Die, "crash while it ran"),
    (AfterReserve, Hold, "timeout, still running"),
    (AfterCommit, Error, "done, then 500"),
    (AfterCommit, Die, "done, then crash"),
    (AfterCommit, Drop, "done, answer lost"),
    (AfterCommit, Reset, "done, TCP reset"),
    (AfterCommit, Truncate, "done, half an answer"),
];

/// Just past the 5 minutes for which the key of a dead request stays locked.
const PAST_THE_LOCK: Seconds = Seconds(Duration::from_secs(301));

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |(phase, action, meaning)| {
        let mut fault = clean.fault(write, phase, action);
        fault.hang_up = action == Hold;
        let acts = match (phase, action) {
            (_, Die) => vec![AwaitRefusedRetry, Advance(PAST_THE_LOCK)],
            (AfterReserve, Hold) => vec![AwaitRefusedRetry, Release],
            _ => Vec::new(),
        };
        Case::new(format!("{phase}:{action}"), meaning, fault.then(acts))
    };
    let by_a_gateway = clean
        .fault(write, AfterCommit, Error)
        .with_status(Some(502));
    let by_a_gateway = Case::new("after_commit:error:502", "done, then 502", by_a_gateway);
    FAULTS
        .map(case)
        .into_iter()
        .chain(write.is_relayed().then_some(by_a_gateway))
        .collect()
}
