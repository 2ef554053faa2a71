//! A fault on a write that moves no money, but leads to one that does, such as a new payable. It
//! catches a record that is made twice and then paid twice.

use super::family::{Clean, Family};
use crate::drill::case::{Aim, Case};
use crate::drill::schedule::Act;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, History};
use crate::primitives::path;

pub const FAMILY: Family = Family {
    name: "lead_up",
    of_run,
    why_no_case: "no other write leads to a movement",
    ..Family::DEFAULTS
};

/// Of each route it takes the first and the last.
fn of_run(clean: &Clean<'_>) -> Vec<Case> {
    let writes: Vec<_> = clean
        .history
        .calls()
        .filter(|it| leads_to_money(it, clean.history))
        .collect();
    let mut cases = Vec::new();
    for write in &writes {
        let of_route = || writes.iter().filter(|it| it.route == write.route);
        let place = 1 + of_route()
            .take_while(|it| it.sequence < write.sequence)
            .count();
        if place > 1 && place < of_route().count() {
            continue;
        }
        let fault = |phase, action| clean.fault(write, phase, action);
        let kinds = [
            (
                "lead_up:drop",
                "done, answer lost",
                fault(AfterCommit, Action::Drop).then([]),
            ),
            (
                "lead_up:error",
                "done, then 502",
                fault(AfterCommit, Action::Error)
                    .with_status(Some(502))
                    .then([]),
            ),
            (
                "lead_up:lost",
                "request lost",
                fault(BeforeReserve, Action::Drop).then([]),
            ),
            (
                "lead_up:restart",
                "killed after the commit",
                fault(AfterCommit, Action::Hold).then([Act::Kill, Act::Discard]),
            ),
        ];
        cases.extend(kinds.map(|(name, meaning, step)| Case {
            aim: Aim::Write(write.route.clone(), place),
            ..Case::new(name, meaning, step)
        }));
    }
    cases
}

/// Whether a later movement names what it made or changed. Behind a relay, any may.
fn leads_to_money(write: &Call, history: &History) -> bool {
    if write.is_read() || write.money.is_some() || write.outcome != Outcome::Executed {
        return false;
    }
    let changed = path::captures(&write.route.template, &write.path)
        .map(|(_, id)| id)
        .next();
    let names_it = |call: &Call| {
        let body = call.request_body.as_deref().map_or("", |it| it.get());
        write
            .created_id()
            .or(changed)
            .is_some_and(|id| body.contains(id) || call.path.contains(id))
    };
    history
        .calls_after(write)
        .any(|it| it.has_moved_money() && (it.is_relayed() || names_it(it)))
}
