//! Several answers in a row are lost or 5xx, the first after its commit. It catches an outer retry
//! layer that takes a new key.

use super::{Cases, Context, Family};
use crate::drill::case::Case;
use crate::drill::fault::Fault;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};

pub const FAMILY: Family = Family {
    name: "outage",
    cases: Cases::OfMovement(cases),
    ..Family::DEFAULTS
};

/// One more than the usual numbers of retries.
const LENGTHS: [usize; 3] = [2, 3, 6];

fn cases(context: &Context<'_>) -> Vec<Case> {
    let mut cases = Vec::new();
    for (kind, action, status) in [
        ("lost", Action::Drop, None),
        ("5xx", Action::Error, Some(502)),
    ] {
        for length in LENGTHS {
            let retries = context.fault(BeforeReserve, action).with_status(status);
            let retries = Fault {
                skip: retries.skip + 1,
                ..retries.times(length - 1)
            };
            let meaning = format!("done, then {length} answers {kind}");
            let case = Case::new(&FAMILY, format!("outage:{kind}:{length}"), meaning);
            cases.push(
                case.with_fault(context.fault(AfterCommit, action).with_status(status))
                    .with_fault(retries),
            );
        }
    }
    cases
}
