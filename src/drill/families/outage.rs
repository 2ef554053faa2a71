//! Several answers in a row are lost or 5xx, the first after its commit. It catches an outer retry
//! layer that takes a new key.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{CallFault, Schedule};
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};
use crate::history::Call;

pub const FAMILY: Family = Family {
    name: "outage",
    of_write,
    ..Family::DEFAULTS
};

/// One more than the usual numbers of retries.
const LENGTHS: [usize; 3] = [2, 3, 6];

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let mut cases = Vec::new();
    for (kind, action, status) in [
        ("lost", Action::Drop, None),
        ("5xx", Action::Error, Some(502)),
    ] {
        let fault = |phase| clean.fault(write, phase, action).with_status(status);
        for length in LENGTHS {
            let mut retries = fault(BeforeReserve).times(length - 1);
            retries.skip += 1;
            cases.push(Case::new(
                format!("outage:{kind}:{length}"),
                format!("done, then {length} answers {kind}"),
                Schedule::from(fault(AfterCommit)).join(CallFault {
                    optional: true,
                    ..retries
                }),
            ));
        }
    }
    cases
}
