//! What a run under a fault proves.

use super::baseline::Baseline;
use super::case::Case;
use super::run::Run;
use crate::audit::Call;
use crate::audit::{Finding, FindingCode, Severity};
use crate::primitives::string_enum;

string_enum! {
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
pub enum Status {
    Passed,
    Inconclusive,
    Failed,
}

pub struct CaseResult {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    pub moved: usize,
    /// How many movements a clean run makes.
    pub expected: usize,
}

impl CaseResult {
    pub fn new(case: Case, mut run: Run, baseline: &Baseline) -> Self {
        if baseline.has_twins() && run.movement_counts() == baseline.model.movement_counts() {
            let calls = &run.calls;
            run.findings.retain(|finding| !is_a_twin(finding, calls));
        }
        let (made, meant) = (run.movement_counts(), baseline.model.movement_counts());
        // A client that cancels what it is unsure of has paid less, not more.
        let mut outgoing = made.iter().filter(|&(&route, _)| route != "cancel_payment");
        let has_more = outgoing.any(|(route, count)| Some(count) > meant.get(route));
        let has_repeat = run
            .findings
            .iter()
            .any(|it| it.code == FindingCode::PaidTwice);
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

    pub fn status(&self, is_strict: bool) -> Status {
        match self.verdict {
            Verdict::PaidTwice | Verdict::Lost => Status::Failed,
            _ if is_strict && has_error(&self.run.findings) => Status::Failed,
            Verdict::GaveUp if is_strict => Status::Failed,
            Verdict::NotExercised => Status::Inconclusive,
            // Nobody knows what it would have done next.
            _ if self.run.timed_out => Status::Inconclusive,
            Verdict::GaveUp | Verdict::Safe => Status::Passed,
        }
    }
}

pub fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|it| it.severity == Severity::Error)
}

/// The audit cannot tell a repeat from an equal payment that was sent while the first was in
/// doubt. It was such a twin if the client then went back to the first, by its key or a look-up.
fn is_a_twin(finding: &Finding, calls: &[Call]) -> bool {
    let mut named = calls
        .iter()
        .filter(|it| finding.request_ids.contains(&it.id));
    let mut went_back = || {
        let key = named.next()?.key.as_ref()?;
        let second = named.find(|call| call.key.as_ref() != Some(key))?;
        let mut later = calls.iter().filter(|call| call.sequence > second.sequence);
        later.find(|call| call.key.as_ref() == Some(key) || call.method == "GET")
    };
    matches!(
        finding.code,
        FindingCode::PaidTwice | FindingCode::NewKeyOnRetry
    ) && went_back().is_some()
}
