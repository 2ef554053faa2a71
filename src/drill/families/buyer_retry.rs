//! The money moves, the buyer hears nothing good, and goes through the purchase again. It catches a
//! key that does not come from the order.

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::Call;

pub const FAMILY: Family = Family {
    name: "buyer_retry",
    of_write,
    why_no_case: "no request of a buyer's leads to a movement: see --service",
    ..Family::DEFAULTS
};

fn of_write(clean: &Clean<'_>, write: &Call) -> Vec<Case> {
    let Some(request) = clean.request_behind(write) else {
        return Vec::new();
    };
    let case = |(name, heard, status)| {
        let meaning = format!(
            "the buyer gets {heard} for {}, and buys again",
            request.route
        );
        Case::new(
            name,
            meaning,
            Trigger::Answer(request.clone()).then([Act::LoseAnswer(status)]),
        )
    };
    let error = clean.fault(write, Phase::AfterCommit, Action::Error);
    let before_any_webhook = clean.with_late_webhooks(write, error.then([])).map(|it| {
        let meaning = "done, then 500; the buyer tries again before a webhook comes";
        Case::new("buyer_retry:late_webhooks", meaning, it)
    });
    [
        ("buyer_retry:no_answer", "no answer", None),
        ("buyer_retry:504", "a 504", Some(504)),
    ]
    .map(case)
    .into_iter()
    .chain(before_any_webhook)
    .collect()
}
