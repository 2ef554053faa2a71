//! The answer is withheld until the client's own timer fires. It catches a key that is made from
//! the time, and a second worker.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::Act;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};
use crate::history::Call;

pub const FAMILY: Family = Family {
    name: "slow",
    of_write,
    ..Family::DEFAULTS
};

/// A client whose timer has fired goes on by itself, and the end of its run releases the request.
fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |(name, meaning, phase)| {
        let hold = clean.fault(write, phase, Action::Hold);
        Case::new(
            name,
            meaning,
            hold.then([Act::Wait(clean.patience), Act::Release]),
        )
    };
    let kinds = [
        ("slow:answer", "done, answer withheld", AfterCommit),
        ("slow:request", "slow to arrive", BeforeReserve),
    ];
    kinds.map(case).into()
}
