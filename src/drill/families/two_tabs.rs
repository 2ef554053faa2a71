//! The buyer is sent to a checkout from two tabs, and pays on both if both are still open. It catches a
//! service that opens a new checkout for each click, and closes none.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Schedule, Trigger};
use crate::history::Call;

pub const FAMILY: Family = Family {
    name: "two_tabs",
    of_write,
    why_no_case: "no service sends its buyer to a checkout",
    ..Family::DEFAULTS
};

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let Some(request) = clean.request_behind(write).filter(|_| write.is_checkout()) else {
        return Vec::new();
    };
    let meaning = format!(
        "{} from two tabs, and the buyer pays in both",
        request.route
    );
    let steps = vec![
        Trigger::Answer(request.clone()).then([Act::Resubmit(request)]),
        Trigger::Done.then([Act::PayInOtherTabs]),
    ];
    vec![Case::new("two_tabs", meaning, Schedule(steps))]
}
