//! A second copy of the command starts while the first is in flight. It catches a client with no
//! lock and no shared key.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, CallFault};
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};
use crate::history::{Call, History};

pub const FAMILY: Family = Family {
    name: "twins",
    of_write,
    follows: &[&["basic"]],
    follow_ups,
    ..Family::DEFAULTS
};

const TWIN: [Act; 2] = [Act::StartCopy, Act::Release];

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |name, meaning, phase| {
        Case::new(
            name,
            meaning,
            clean.fault(write, phase, Action::Hold).then(TWIN),
        )
    };
    vec![
        case(
            "twins:before",
            "a second copy before the write runs",
            BeforeReserve,
        ),
        case(
            "twins:after",
            "a second copy before the answer",
            AfterCommit,
        ),
    ]
}

/// Two copies that share their first key may still each make up the next.
fn follow_ups(_: &Clean<'_>, parent: &Case, history: &History) -> Vec<Case> {
    let case = |write| {
        let hold = CallFault::on(write, history, BeforeReserve, Action::Hold);
        parent.follow_up(
            "twins",
            "a second copy before the next write runs",
            hold.then(TWIN),
        )
    };
    Vec::from_iter(history.replacement().map(case))
}
