//! What one run proves.

use super::baseline::Baseline;
use super::cause::Cause;
use super::comparison::Difference;
use super::exercise::Exercise;
use super::repeat;
use super::verdict::{Status, Verdict};
use crate::audit::{self, Finding, FindingCode, Severity};
use crate::history::{Event, History, Movement};

pub struct Judgement {
    pub verdict: Verdict,
    /// Why it would fail a strict drill, or prove nothing. A run that is plainly safe has none.
    pub cause: Option<Cause>,
    pub exercise: Exercise,
    pub difference: Difference,
    pub findings: Vec<Finding>,
    /// How many movements stand, and how many should.
    pub standing: usize,
    pub expected: usize,
}

impl Judgement {
    /// `standard` has the movements to expect, if not those of the clean runs. Findings with an
    /// `ignored` code are left out, and change no verdict.
    pub fn of(
        history: &History,
        baseline: &Baseline,
        standard: Option<&[Movement]>,
        ignored: &[FindingCode],
    ) -> Self {
        let (movements, mut findings) = (history.movements(), audit::findings(history));
        let replaced = standard.map(|it| baseline.expected.replaced_by(it));
        let expected = replaced.as_ref().unwrap_or(&baseline.expected);
        let days_pass = history.has(|it| matches!(it, Event::DaysPassed(_) | Event::Doomed));
        let mut difference = if days_pass && standard.is_none() {
            expected.compare_days_later(&movements)
        } else {
            expected.compare(&movements)
        };
        if difference.surplus.is_empty() && !baseline.unexplained_repeats.is_empty() {
            difference
                .surplus
                .extend(blind_repeat(history, &findings).cloned());
        }

        let exercise = Exercise::of(history);
        let is_unproved =
            history.has(|it| matches!(it, Event::Unseen(_) | Event::CutOff | Event::Survived));
        let verdict = match exercise {
            _ if !difference.surplus.is_empty() => Verdict::PaidTwice,
            _ if is_unproved => Verdict::Inconclusive,
            Exercise::Missed { .. } | Exercise::Inapplicable(_) => Verdict::NotExercised,
            _ if !difference.substitutes.is_empty() => Verdict::Lost,
            _ if !difference.missing.is_empty() && history.reported_success() => Verdict::Lost,
            _ if history.failed_check().is_some() => Verdict::CheckFailed,
            _ if !difference.missing.is_empty() => Verdict::GaveUp,
            Exercise::Done => Verdict::Safe,
        };

        // The audit infers which requests were meant, and how each ended. The money knows.
        let is_paid_twice = verdict == Verdict::PaidTwice;
        findings.retain(|finding| match finding.code {
            code if ignored.contains(&code) => false,
            FindingCode::PaidTwice => is_paid_twice,
            FindingCode::PossiblyPaidTwice => false,
            FindingCode::NewKeyOnRetry => !is_paid_twice && !baseline.means_equal_movements,
            FindingCode::UnresolvedOutcome => !is_paid_twice,
            _ => true,
        });
        let cause = match first_error(&findings) {
            _ if is_paid_twice => Some(repeat::cause_of(history, &difference)),
            error => Cause::of(
                history,
                verdict,
                &difference,
                exercise,
                error.map(|it| it.code),
            ),
        };
        Self {
            standing: movements.iter().filter(|it| it.stands()).count(),
            expected: expected.standing(),
            verdict,
            cause,
            exercise,
            difference,
            findings,
        }
    }

    pub fn status(&self, is_strict: bool) -> Status {
        match self.verdict {
            Verdict::PaidTwice | Verdict::Lost | Verdict::CheckFailed => Status::Failed,
            _ if is_strict && first_error(&self.findings).is_some() => Status::Failed,
            Verdict::GaveUp if is_strict => Status::Failed,
            Verdict::NotExercised | Verdict::Inconclusive => Status::Inconclusive,
            Verdict::GaveUp | Verdict::Safe => Status::Passed,
        }
    }

    /// One word for how it went. A run that fails for an audit error is named by that error.
    pub fn label(&self, is_strict: bool) -> String {
        match first_error(&self.findings) {
            Some(error) if is_strict && self.verdict > Verdict::GaveUp => error.code.to_string(),
            _ => self.verdict.to_string(),
        }
    }
}

/// If a clean run makes two equal movements, the comparison cannot see a real repeat. This finds
/// one from the audit: both movements stand, and the client never learned the outcome of the first.
fn blind_repeat<'a>(history: &'a History, findings: &[Finding]) -> Option<&'a Movement> {
    let finding = findings
        .iter()
        .find(|it| it.code == FindingCode::PaidTwice)?;
    let mut named = history.calls().filter(|it| {
        finding.request_ids.contains(&it.id) && it.movement.as_ref().is_some_and(Movement::stands)
    });
    let (first, repeat) = (named.next()?, named.next()?);
    let mut since = history.calls().filter(|it| it.sequence >= first.sequence);
    let has_learned = since.any(|it| it.is_read() || (it.key == first.key && it.told_of_success()));
    repeat.movement.as_ref().filter(|_| !has_learned)
}

pub fn first_error(findings: &[Finding]) -> Option<&Finding> {
    findings.iter().find(|it| it.severity == Severity::Error)
}
