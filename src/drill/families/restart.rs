//! The command or the service is killed at its write, and started again. It catches a key that was never stored,
//! one that the provider has forgotten, and a look-up that finds only a new payment.

use std::time::Duration;

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::Act::{
    self, Advance, AwaitRefusedRetry, Discard, Kill, Release, ShiftOwnClock,
};
use crate::drill::schedule::CallFault;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, AfterReserve, BeforeReserve};
use crate::history::{Call, History};
use crate::primitives::number::Seconds;

pub const FAMILY: Family = Family {
    name: "restart",
    of_write,
    follows: &[&["basic"]],
    follow_ups,
    ..Family::DEFAULTS
};

const CALLS_AFTER_A_MOVEMENT: usize = 3;

const AT_ONCE: &[Act] = &[Kill, Discard];

/// Past the 7 days for which Penny keeps a key.
const IN_8_DAYS: &[Act] = &[
    Kill,
    Discard,
    Advance(Seconds(Duration::from_hours(8 * 24))),
];

#[rustfmt::skip]
fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let case = |name, meaning, phase, acts: &[Act]| {
        Case::new(name, meaning, clean.fault(write, phase, Action::Hold).then(acts))
    };
    // The killed command's write still goes through later.
    let (on_its_way, then): (_, &[Act]) = if write.is_relayed() {
        (BeforeReserve, &[Kill])
    } else {
        (AfterReserve, &[Kill, AwaitRefusedRetry, Release])
    };
    let mut cases = vec![
        case("restart:after", "killed after the commit", AfterCommit, AT_ONCE),
        case("restart:before", "killed before its write runs", BeforeReserve, AT_ONCE),
        case("restart:during", "killed with its write on its way", on_its_way, then),
        case("restart:after:8_days", "killed after the commit, back in 8 days", AfterCommit, IN_8_DAYS),
        case("restart:before:8_days", "killed before it, back in 8 days", BeforeReserve, IN_8_DAYS),
        case("restart:after:next_day", "killed after the commit, back after its midnight", AfterCommit, &[Kill, Discard, ShiftOwnClock]),
    ];
    let kill = clean.fault(write, AfterCommit, Action::Hold).then(AT_ONCE);
    if let Some(schedule) = clean.with_late_webhooks(write, kill) {
        cases.push(Case::new("restart:after:late_webhooks", "killed after the commit, back before a webhook comes", schedule));
    }
    // A later movement has cases of its own.
    let following = clean.history.calls_after(write).take_while(|it| !it.has_moved_money());
    for (place, next) in following.take(CALLS_AFTER_A_MOVEMENT).enumerate() {
        let name = if place == 0 { "restart:between".to_owned() } else { format!("restart:between:{}", place + 1) };
        let phase = if next.has_passed(AfterCommit) && !next.is_read() { AfterCommit } else { BeforeReserve };
        let hold = clean.fault(next, phase, Action::Hold);
        cases.push(Case::new(name, format!("killed after the answer, at {}", next.route), hold.then(AT_ONCE)));
    }
    cases
}

/// By the time that the command looks again, its unconfirmed payment has completed.
fn follow_ups(_: &Clean<'_>, parent: &Case, history: &History) -> Vec<Case> {
    let has_moved = history.first_faulted().is_some_and(Call::has_moved_money);
    let case = |look_up| {
        let hold = CallFault::on(look_up, history, BeforeReserve, Action::Hold);
        parent.follow_up(
            "restart:8_days",
            "killed at its look-up, back in 8 days",
            hold.then(IN_8_DAYS),
        )
    };
    Vec::from_iter(
        history
            .look_up_after_unconfirmed()
            .filter(|_| has_moved)
            .map(case),
    )
}
