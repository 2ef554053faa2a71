//! Over a hundred other payments arrive before the look-up. It catches a client that reads one page,
//! or that takes another payment for its own.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, CallFault};
use crate::engine::faults::{Action, Phase};
use crate::history::{Call, History};

pub const FAMILY: Family = Family {
    name: "crowd",
    follows: &[&["basic"], &["restart"]],
    follow_ups,
    why_no_case: "no run that passed looked in a list for its money",
    ..Family::DEFAULTS
};

/// More than the longest page holds.
const SIZE: usize = 105;

fn follow_ups(_: &Clean<'_>, parent: &Case, history: &History) -> Vec<Case> {
    // A `die` leads to the same look-up as an `error`, and takes longer to get there.
    let is_direct = parent.schedule.faults().all(|it| it.action != Action::Die);
    let is_sought =
        |it: &&Call| is_direct && !it.ran_late() && (it.has_moved_money() || it.told_unconfirmed());
    let Some(faulted) = history.first_faulted().filter(is_sought) else {
        return Vec::new();
    };
    let is_list = |it: &&Call| {
        it.is_read() && !it.route.template.contains('{') && it.route.template != "/v1/balance"
    };
    let case = |look_up| {
        let hold = CallFault::on(look_up, history, Phase::BeforeReserve, Action::Hold);
        parent
            .follow_up(
                "crowd",
                "a crowd",
                hold.then([Act::Crowd(SIZE), Act::Release]),
            )
            .alike_in((parent.family(), faulted.outcome))
    };
    Vec::from_iter(history.calls_after(faulted).find(is_list).map(case))
}
