//! What one run proves.

use super::baseline::{Baseline, EndState};
use super::cause::Cause;
use super::comparison::Difference;
use super::exercise::Exercise;
use super::verdict::{Status, Verdict};
use super::{books, repeat};
use crate::audit::{self, Finding, FindingCode, Severity};
use crate::history::{Event, Exit, History, Movement};

pub struct Judgement {
    pub verdict: Verdict,
    /// Why it would fail a strict drill, or prove nothing. A run that is plainly safe has none.
    pub cause: Option<Cause>,
    pub exercise: Exercise,
    pub difference: Difference,
    /// How its books differ from those that they should equal.
    pub books_diff: Vec<String>,
    /// Whether that is taken for a payment which the client could not confirm, and left to a person.
    pub is_parked: bool,
    pub is_by_books: bool,
    pub findings: Vec<Finding>,
    /// How many movements stand, and how many should.
    pub standing: usize,
    pub expected: usize,
}

impl Judgement {
    /// `standard` is what the run must come to, if that is not what the clean runs did. Findings with
    /// an `ignored` code are left out, and change no verdict.
    pub fn of(
        history: &History,
        baseline: &Baseline,
        standard: Option<&EndState>,
        ignored: &[FindingCode],
    ) -> Self {
        let mut findings = audit::findings(history);
        let is_by_books = baseline.is_by_books
            || (history.unproved().is_some() && baseline.history.has_books_that_changed());
        let movements = history.movements();
        let replaced = standard.map(|it| baseline.expected.replaced_by(&it.movements));
        let expected = replaced.as_ref().unwrap_or(&baseline.expected);
        let days_pass = history.has(|it| matches!(it, Event::DaysPassed(_) | Event::Doomed));
        // No clean run shows what a client pays, or what its books say, once it has lost income.
        let has_no_standard =
            standard.is_none() && history.has(|it| matches!(it, Event::InvoicePaymentsReturned));
        let difference = if is_by_books {
            Difference::default()
        } else if has_no_standard {
            Difference {
                surplus: expected.compare_days_later(&movements).surplus,
                ..Difference::default()
            }
        } else if days_pass && replaced.is_none() {
            expected.compare_days_later(&movements)
        } else {
            expected.compare(&movements)
        };
        let standard = standard.unwrap_or(&baseline.end_state);
        let compared = if is_by_books {
            &standard.movements
        } else {
            &movements
        };
        let books_diff = if has_no_standard {
            Vec::new()
        } else {
            books_diff(history, compared, standard)
        };
        let is_parked =
            !is_by_books && !books_diff.is_empty() && is_parked(history, baseline, standard);
        let has_given_up =
            is_parked || (is_by_books && has_stopped_short(history, baseline, &books_diff));

        let mut exercise = Exercise::of(history);
        let is_unproved = history.crash().is_some()
            || (!is_by_books && history.unproved().is_some())
            || history.has(|it| matches!(it, Event::Unseen(_) | Event::CutOff | Event::Survived));
        // Even if a later start succeeds, the one that failed was not put to the test. A buyer,
        // though, fails whenever the service is killed.
        let exits = history.exits();
        let has_broken_down = is_unproved
            || (!history.has_a_service() && exits.iter().any(|it| it.2.is_own_failure()))
            || exits.last().is_some_and(|it| !it.2.is_success());
        let is_libfaketimes_doing =
            has_broken_down && history.has(|it| matches!(it, Event::OwnClockShifted));
        if is_libfaketimes_doing {
            exercise = Exercise::Inapplicable("the program does not work under libfaketime");
        }
        let verdict = match exercise {
            _ if !difference.surplus.is_empty() => Verdict::PaidTwice,
            _ if is_unproved && !is_libfaketimes_doing => Verdict::Inconclusive,
            Exercise::Missed { .. } | Exercise::Inapplicable(_) => Verdict::NotExercised,
            _ if !difference.substitutes.is_empty() => Verdict::Lost,
            _ if !difference.missing.is_empty() && claims_success(history, baseline) => {
                Verdict::Lost
            }
            _ if !books_diff.is_empty() && !has_given_up => Verdict::BooksDiffer,
            _ if history.failed_check().is_some() => Verdict::CheckFailed,
            _ if !difference.missing.is_empty() || has_given_up => Verdict::GaveUp,
            Exercise::Done => Verdict::Safe,
        };

        // The audit infers which requests were meant, and how each ended. The money knows.
        let is_paid_twice = verdict == Verdict::PaidTwice;
        findings.retain(|finding| match finding.code {
            code if ignored.contains(&code) => false,
            FindingCode::PaidTwice => is_paid_twice,
            FindingCode::PossiblyPaidTwice => false,
            FindingCode::NewKeyOnRetry if is_by_books => false,
            FindingCode::NewKeyOnRetry => !is_paid_twice && baseline.repeats.is_empty(),
            FindingCode::UnresolvedOutcome => !is_paid_twice && !was_sent_again(finding, history),
            _ => true,
        });
        let cause = match first_error(&findings) {
            _ if is_paid_twice => Some(repeat::cause_of(history, &difference)),
            _ if is_by_books && verdict == Verdict::BooksDiffer => {
                Some(repeat::cause_by_the_books(history))
            }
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
            books_diff,
            is_parked,
            is_by_books,
            findings,
        }
    }

    pub fn status(&self, is_strict: bool) -> Status {
        match self.verdict {
            verdict if verdict.is_harm() => Status::Failed,
            _ if is_strict && first_error(&self.findings).is_some() => Status::Failed,
            Verdict::GaveUp if is_strict => Status::Failed,
            Verdict::GaveUp | Verdict::Safe => Status::Passed,
            _ => Status::Inconclusive,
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

/// The audit goes by ids, so it misses a retry to a payee that was made anew.
fn was_sent_again(finding: &Finding, history: &History) -> bool {
    let call = history
        .calls()
        .rfind(|it| it.money.is_some() && finding.request_ids.contains(&it.id));
    call.is_some_and(|call| history.calls_after(call).any(|it| it.money == call.money))
}

/// Books are compared only with those of a run whose money came to the same.
fn books_diff(history: &History, movements: &[Movement], standard: &EndState) -> Vec<String> {
    let states = |all: &[Movement]| {
        let mut states: Vec<_> = all.iter().map(|it| it.state).collect();
        states.sort_unstable();
        states
    };
    // A day ahead, a receiver takes every webhook for a stale one.
    let has_stale_webhooks = history.has(|it| matches!(it, Event::OwnClockShifted))
        && history.webhooks().next().is_some();
    let is_comparable = states(movements) == states(&standard.movements) && !has_stale_webhooks;
    let books = standard
        .books
        .as_ref()
        .zip(history.books.as_ref())
        .filter(|_| is_comparable);
    books
        .map(|(expected, actual)| books::diff(expected, actual))
        .unwrap_or_default()
}

/// A client that may not know how its payment ended may say so. It may not say "unpaid" or "failed".
fn is_parked(history: &History, baseline: &Baseline, standard: &EndState) -> bool {
    let was_killed = history.has(|it| matches!(it, Event::Ended(_, Exit::Killed)));
    let is_untouched = baseline
        .history
        .books_before
        .as_ref()
        .is_some_and(|it| has_books(history, it));
    let books = standard.books.as_ref().zip(history.books.as_ref());
    (was_killed || history.leaves_money_in_doubt())
        && !is_untouched
        && books.is_some_and(|(paid, own)| books::leave_it_open(paid, own))
}

/// Whether the upstream's books only lack something, and the client has not claimed otherwise.
fn has_stopped_short(history: &History, baseline: &Baseline, diff: &[String]) -> bool {
    let before = baseline.history.books_before.as_ref();
    let only_lacks = diff.iter().all(|it| it.starts_with('-'))
        || before.is_some_and(|it| has_books(history, it));
    !diff.is_empty() && only_lacks && !history.reported_success()
}

fn has_books(history: &History, books: &[String]) -> bool {
    history
        .books
        .as_ref()
        .is_some_and(|own| books::diff(books, own).is_empty())
}

/// A command does so by its exit status. A service does by its books, or else by its answers.
fn claims_success(history: &History, baseline: &Baseline) -> bool {
    let clean = &baseline.history;
    if !history.has_a_service() {
        return history.reported_success();
    }
    match (&clean.books, history.last_words_to_the_buyer()) {
        (Some(paid), _) if clean.has_books_that_changed() => has_books(history, paid),
        (_, words) => words.is_some() && words == clean.last_words_to_the_buyer(),
    }
}

pub fn first_error(findings: &[Finding]) -> Option<&Finding> {
    findings.iter().find(|it| it.severity == Severity::Error)
}
