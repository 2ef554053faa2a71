//! What a family is: functions from a history to cases, with no I/O.

use crate::drill::case::Case;
use crate::drill::schedule::{Act, BuyerRequest, CallFault, Schedule, Step, Trigger};
use crate::engine::faults::{Action, Phase};
use crate::history::{Call, History, Timing};
use crate::primitives::number::Seconds;

pub struct Family {
    pub name: &'static str,
    /// Whether `--quick` leaves it out.
    pub is_deep: bool,
    /// The cases that are aimed at one write of the clean run.
    pub of_write: fn(&Clean<'_>, &Call) -> Vec<Case>,
    /// The cases that are aimed at its webhooks, or that name their own aim.
    pub of_run: fn(&Clean<'_>) -> Vec<Case>,
    /// The lineages of the cases that it follows up on.
    pub follows: &'static [&'static [&'static str]],
    /// From such a case and the history of its run.
    pub follow_ups: fn(&Clean<'_>, &Case, &History) -> Vec<Case>,
    /// For the report, if it turns out to have no case.
    pub why_no_case: &'static str,
}

impl Family {
    /// A family names only the fields in which it differs from these.
    pub(super) const DEFAULTS: Self = Self {
        name: "",
        is_deep: true,
        of_write: |_, _| Vec::new(),
        of_run: |_| Vec::new(),
        follows: &[],
        follow_ups: |_, _, _| Vec::new(),
        why_no_case: "it does not apply to this command",
    };
}

/// A run with no fault, and the times that the user has chosen.
pub struct Clean<'a> {
    pub history: &'a History,
    pub patience: Seconds,
    pub lag: Seconds,
}

impl Clean<'_> {
    /// The request of the buyer's that led to `write`.
    pub(super) fn request_behind(&self, write: &Call) -> Option<BuyerRequest> {
        let visit = self
            .history
            .visit_behind(write)
            .filter(|it| it.is_buyers())?;
        Some(BuyerRequest::of(visit, self.history))
    }

    pub(super) fn has_webhook_visits(&self) -> bool {
        self.history.visits().any(|it| !it.is_buyers())
    }

    /// The same step while webhooks are slow, if one about `write` would otherwise always tell the
    /// service of its payment before the buyer tries again.
    pub(super) fn with_late_webhooks(&self, write: &Call, step: Step) -> Option<Schedule> {
        let late = Trigger::Start.then([Act::TimeWebhooks(Timing::Late)]);
        (self.has_webhook_visits() && !write.is_checkout()).then(|| Schedule(vec![late, step]))
    }

    pub(super) fn fault(&self, write: &Call, phase: Phase, action: Action) -> CallFault {
        CallFault::on(write, self.history, phase, action)
    }
}
