//! What a run under a fault proves.

use super::baseline::Baseline;
use super::case::Case;
use super::run::Run;
use crate::engine::journal::Entry;
use crate::primitives::words;
use crate::sandbox::audit::{Finding, Flaw, Severity};

words! {
    pub enum Verdict {
        /// More movements than the clean run, or the audit finds one repeated.
        PaidTwice,
        /// Fewer, and the command exited 0.
        Lost,
        /// Fewer, and the command said so by its exit status.
        GaveUp,
        Safe,
        /// The fault never fired.
        NotExercised,
    }
}

/// The worst last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passed,
    Inconclusive,
    Failed,
}

pub struct Judged {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    pub moved: usize,
    /// How many movements a clean run makes.
    pub expected: usize,
}

impl Judged {
    pub fn new(case: Case, mut run: Run, baseline: &Baseline) -> Self {
        if baseline.has_twins() && run.movement_counts() == baseline.model.movement_counts() {
            let calls = &run.calls;
            run.findings.retain(|finding| !is_a_twin(finding, calls));
        }
        let (made, meant) = (run.movement_counts(), baseline.model.movement_counts());
        // A client that cancels what it is unsure of has paid less, not more.
        let mut outgoing = made.iter().filter(|&(&route, _)| route != "cancel_payment");
        let has_more = outgoing.any(|(route, count)| Some(count) > meant.get(route));
        let has_repeat = run.findings.iter().any(|it| it.code == Flaw::PaidTwice);
        let verdict = if !run.fault_fired {
            Verdict::NotExercised
        } else if has_more || has_repeat {
            Verdict::PaidTwice
        } else if made == meant {
            Verdict::Safe
        } else if run.exit.is_success() {
            Verdict::Lost
        } else {
            Verdict::GaveUp
        };
        Self {
            moved: made.values().sum(),
            expected: meant.values().sum(),
            case,
            run,
            verdict,
        }
    }

    pub fn standing(&self, is_strict: bool) -> Standing {
        match self.verdict {
            Verdict::PaidTwice | Verdict::Lost => Standing::Failed,
            _ if is_strict && has_error(&self.run.findings) => Standing::Failed,
            Verdict::GaveUp if is_strict => Standing::Failed,
            Verdict::NotExercised => Standing::Inconclusive,
            // Nobody knows what it would have done next.
            _ if self.run.timed_out => Standing::Inconclusive,
            Verdict::GaveUp | Verdict::Safe => Standing::Passed,
        }
    }
}

pub fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|it| it.severity == Severity::Error)
}

/// The audit cannot tell a repeat from an equal payment that was sent while the first was in
/// doubt. It was such a twin if the client then went back to the first, by its key or a look-up.
fn is_a_twin(finding: &Finding, calls: &[Entry]) -> bool {
    let mut named = calls
        .iter()
        .filter(|it| finding.request_ids.contains(&it.id));
    let mut went_back = || {
        let key = named.next()?.key.as_ref()?;
        let second = named.find(|call| call.key.as_ref() != Some(key))?;
        let mut later = calls.iter().filter(|call| call.sequence > second.sequence);
        later.find(|call| call.key.as_ref() == Some(key) || call.method == "GET")
    };
    matches!(finding.code, Flaw::PaidTwice | Flaw::NewKeyOnRetry) && went_back().is_some()
}
