//! The families of cases. Each is one file, and one entry in [`ALL`].

mod basic;
pub mod crowd;
pub mod fate;
mod lag;
pub mod outage;
pub mod restart;
pub mod second;
pub mod slow;
mod throttle;
pub mod twins;
pub mod webhooks;

use super::Options;
use super::baseline::Baseline;
use super::call::Call;
use super::case::Case;
use super::fault::Fault;
use super::verdict::CaseResult;
use crate::engine::faults::{Action, Phase};

/// The simplest first, since the report shows the first run that fails for each cause.
pub const ALL: [&Family; 11] = [
    &basic::FAMILY,
    &webhooks::FAMILY,
    &restart::FAMILY,
    &outage::FAMILY,
    &second::FAMILY,
    &throttle::FAMILY,
    &slow::FAMILY,
    &lag::FAMILY,
    &crowd::FAMILY,
    &twins::FAMILY,
    &fate::FAMILY,
];

pub struct Family {
    pub name: &'static str,
    pub is_deep: bool,
    /// Whether it needs control of the provider, which a relay lacks.
    pub needs_controls: bool,
    pub cases: Cases,
    /// The families whose runs it follows up on.
    pub follows: &'static [&'static str],
    pub follow_ups: fn(&CaseResult, &Baseline) -> Vec<Case>,
    /// For the report, if it turns out to have no case.
    pub why_no_case: &'static str,
}

pub enum Cases {
    OfMovement(fn(&Context<'_>) -> Vec<Case>),
    OfRun(fn(&Baseline) -> Vec<Case>),
    OnlyFollowUps,
}

impl Family {
    /// A family names only the fields in which it differs from these.
    const DEFAULTS: Self = Self {
        name: "",
        is_deep: true,
        needs_controls: false,
        cases: Cases::OnlyFollowUps,
        follows: &[],
        follow_ups: |_, _| Vec::new(),
        why_no_case: "it does not apply to this command",
    };
}

/// What a family knows when it makes the cases of one movement.
pub struct Context<'a> {
    pub options: &'a Options,
    pub baseline: &'a Baseline,
    /// The call that made the movement in the clean run.
    pub write: &'a Call,
}

impl Context<'_> {
    fn fault(&self, phase: Phase, action: Action) -> Fault {
        Fault::on(self.write, &self.baseline.run.calls, phase, action)
    }

    fn has_controls(&self) -> bool {
        self.options.upstream.is_none()
    }
}
