//! What a run under a fault proves.

use super::baseline::Baseline;
use super::call::Call;
use super::case::{Case, Exercise};
use super::comparison::Difference;
use super::movement::Movement;
use super::run::Run;
use crate::audit::{Finding, FindingCode, Severity};
use crate::primitives::string_enum;

string_enum! {
    pub enum Verdict {
        /// More money stands than after a clean run.
        PaidTwice,
        /// Something is missing, and the command exited 0 or moved other money in its place.
        Lost,
        /// `--check` failed.
        CheckFailed,
        /// Something is missing, and the command said so by its exit status.
        GaveUp,
        /// The run was cut off, or the relay could not see all the money.
        Inconclusive,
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
    pub exercise: Exercise,
    pub difference: Difference,
    /// How many movements should stand.
    pub expected: usize,
}

const NEVER_FIRED: Exercise = Exercise::Missed {
    cause: "The fault never fired",
    fix: "Make the command send the same calls in every run. If a worker sends them after the \
          command has ended, add --quiet-for.",
};

impl CaseResult {
    pub fn new(case: Case, mut run: Run, baseline: &Baseline) -> Self {
        let expected = case.expected.as_ref().unwrap_or(&baseline.expected);
        let mut difference = if case.passes_days && case.expected.is_none() {
            expected.compare_days_later(&run.movements)
        } else {
            expected.compare(&run.movements)
        };
        if difference.surplus.is_empty() && baseline.has_unexplained_repeat {
            difference.surplus.extend(blind_repeat(&run).cloned());
        }
        let exercise = match (run.fired.first(), run.inapplicable) {
            (Some(0), _) => NEVER_FIRED,
            (_, Some(reason)) => Exercise::Inapplicable(reason),
            (_, None) => (case.exercise)(&run),
        };
        let verdict = match exercise {
            _ if !difference.surplus.is_empty() => Verdict::PaidTwice,
            _ if run.doubt.is_some() || run.timed_out => Verdict::Inconclusive,
            Exercise::Missed { .. } | Exercise::Inapplicable(_) => Verdict::NotExercised,
            _ if !difference.substitutes.is_empty() => Verdict::Lost,
            _ if !difference.missing.is_empty() && run.exit.is_success() => Verdict::Lost,
            _ if run.failed_check().is_some() => Verdict::CheckFailed,
            _ if !difference.missing.is_empty() => Verdict::GaveUp,
            Exercise::Done => Verdict::Safe,
        };

        // The audit guesses which equal requests were meant. The comparison knows.
        let means_equal_ones = baseline.equal_movements().next().is_some();
        run.evidence.findings.retain(|finding| match finding.code {
            FindingCode::PaidTwice => verdict == Verdict::PaidTwice,
            FindingCode::PossiblyPaidTwice => false,
            FindingCode::NewKeyOnRetry => !means_equal_ones,
            _ => true,
        });
        Self {
            expected: expected.standing(),
            case,
            run,
            verdict,
            exercise,
            difference,
        }
    }

    pub fn is_inapplicable(&self) -> bool {
        self.verdict == Verdict::NotExercised && matches!(self.exercise, Exercise::Inapplicable(_))
    }

    pub fn status(&self, is_strict: bool) -> Status {
        match self.verdict {
            Verdict::PaidTwice | Verdict::Lost | Verdict::CheckFailed => Status::Failed,
            _ if is_strict && first_error(&self.run.findings).is_some() => Status::Failed,
            Verdict::GaveUp if is_strict => Status::Failed,
            Verdict::NotExercised | Verdict::Inconclusive => Status::Inconclusive,
            Verdict::GaveUp | Verdict::Safe => Status::Passed,
        }
    }

    /// One word for how it went. A run that fails for an audit error is named by that error.
    pub fn label(&self, is_strict: bool) -> String {
        let is_harmless = matches!(
            self.verdict,
            Verdict::Safe | Verdict::NotExercised | Verdict::Inconclusive
        );
        match first_error(&self.run.findings) {
            Some(error) if is_strict && is_harmless => error.code.to_string(),
            _ => self.verdict.to_string(),
        }
    }

    pub fn standing(&self) -> usize {
        self.run.movements.iter().filter(|it| it.stands()).count()
    }
}

/// If a clean run makes two equal movements, the comparison cannot see a real repeat. This finds
/// one from the audit: both movements stand, and the client never learned the outcome of the first.
fn blind_repeat(run: &Run) -> Option<&Movement> {
    let finding = run
        .findings
        .iter()
        .find(|it| it.code == FindingCode::PaidTwice)?;
    let is_named = |call: &Call| finding.request_ids.iter().any(|id| id.as_str() == call.id);
    let mut named = run
        .movements
        .iter()
        .filter(|it| it.stands() && run.call(it.call).is_some_and(is_named));
    let (first, repeat) = (run.call(named.next()?.call)?, named.next()?);
    let mut since = run.calls.iter().filter(|it| it.sequence >= first.sequence);
    let has_learned =
        since.any(|it| it.is_read() || (it.key == first.key && it.answer.is_success()));
    (!has_learned).then_some(repeat)
}

pub fn first_error(findings: &[Finding]) -> Option<&Finding> {
    findings.iter().find(|it| it.severity == Severity::Error)
}

pub fn is_about_a_repeat(finding: &Finding) -> bool {
    use FindingCode::{NewKeyOnRetry, PaidTwice, PossiblyPaidTwice};
    matches!(finding.code, PaidTwice | NewKeyOnRetry | PossiblyPaidTwice)
}
