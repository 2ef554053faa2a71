//! The result of a drill. [`text`], [`json`], [`junit`] and [`html`] each show it.

pub mod html;
pub mod json;
pub mod junit;
pub mod text;
pub(super) mod timeline;

use std::time::Duration;

use super::Options;
use super::baseline::Baseline;
use super::case::Exercise;
use super::cause::Cause;
use super::movement::{self, Movement, State};
use super::options::program_name;
use super::verdict::{self, CaseResult, Status, Verdict};
use crate::audit::Finding;
use crate::primitives::text::{counted, quoted};

/// Of the cases that fail for one cause, this one is shown if it is among them.
const CLEAREST_CASE: &str = "after_commit:drop";

pub struct Report<'a> {
    options: &'a Options,
    clean: Option<CleanRun>,
    pub(super) runs: Vec<CaseResult>,
    pub(super) not_tried: Vec<String>,
    /// What ended the drill early.
    pub error: Option<String>,
    pub was_interrupted: bool,
    /// The options and the command, for a line that repeats a case.
    pub(super) command: String,
    pub(super) took: Duration,
}

struct CleanRun {
    movements: Vec<Movement>,
    /// Whether both clean runs had the same payees and amounts.
    is_exact: bool,
    /// The movements that have an equal one, memo and all.
    identical: Vec<Movement>,
    findings: Vec<Finding>,
}

/// The runs that fail for one cause. The first is the one to show.
struct Failure<'a> {
    cause: Cause,
    first: &'a CaseResult,
    others: Vec<&'a CaseResult>,
}

impl<'a> Report<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self {
            options,
            clean: None,
            runs: Vec::new(),
            not_tried: Vec::new(),
            error: None,
            was_interrupted: false,
            command: String::new(),
            took: Duration::ZERO,
        }
    }

    pub(super) fn set_baseline(&mut self, baseline: &Baseline) {
        self.clean = Some(CleanRun {
            movements: baseline.run.movements.clone(),
            is_exact: baseline.expected.is_exact(),
            identical: baseline.identical_movements().cloned().collect(),
            findings: baseline.findings.clone(),
        });
    }

    /// Whether the drill got as far as knowing what a clean run pays.
    pub fn has_content(&self) -> bool {
        self.clean.is_some()
    }

    fn clean_movements(&self) -> &[Movement] {
        self.clean.as_ref().map_or(&[], |it| &it.movements)
    }

    fn clean_findings(&self) -> &[Finding] {
        self.clean.as_ref().map_or(&[], |it| &it.findings)
    }

    fn what_a_clean_run_pays(&self) -> String {
        let in_state = |state| {
            self.clean_movements()
                .iter()
                .filter(move |it| it.state == state)
        };
        let standing: Vec<_> = in_state(State::Stands).map(|it| &it.details).collect();
        let mut text = format!(
            "A run with no fault makes {}",
            counted(standing.len(), "money movement")
        );
        if !standing.is_empty() {
            text = format!("{text}: {}", movement::listed(standing));
        }
        let undone = in_state(State::Cancelled)
            .chain(in_state(State::Bounced))
            .count();
        if undone > 0 {
            text = format!("{text}. Cancelled or sent back, and not counted: {undone} more");
        }
        if self.clean.as_ref().is_some_and(|it| !it.is_exact) {
            text += ". Some payees or amounts differ between runs, and those are not compared";
        }
        text + "."
    }

    /// A pass says nothing of how the command ended, and `--deep` starts it again by itself.
    fn note_on_failed_commands(&self) -> Option<String> {
        let has_failed =
            |it: &&CaseResult| it.verdict == Verdict::Safe && it.run.exit.is_own_failure();
        let failed: Vec<_> = self.runs.iter().filter(has_failed).collect();
        let example = failed.first().filter(|_| self.status() == Status::Passed)?;
        let advice = if self.options.deep {
            "The drill started it again, as your scheduler must."
        } else {
            "Whoever sees that failure must not pay again by hand."
        };
        Some(format!(
            "In {}, such as {}, the command reported a failure. {advice}",
            counted(failed.len(), "safe case"),
            example.case.full_name()
        ))
    }

    fn warning(&self) -> Option<String> {
        let identical = &self.clean.as_ref()?.identical;
        (!identical.is_empty() && self.options.expect.is_none()).then(|| {
            format!(
                "Even with no fault, the command makes {}. If that is not meant, it pays twice on \
                 every run. Say how many movements are meant with --expect.",
                movement::listed(identical.iter().map(|it| &it.details))
            )
        })
    }

    pub(super) fn unmet_expectation(&self) -> Option<String> {
        let made = self
            .clean
            .as_ref()?
            .movements
            .iter()
            .filter(|it| it.stands())
            .count();
        let expected = self.options.expect.filter(|&expected| expected != made)?;
        Some(format!(
            "a run with no fault makes {}, and --expect is {expected}",
            counted(made, "money movement")
        ))
    }

    /// What fails the drill apart from its cases.
    fn clean_failure(&self) -> Option<String> {
        let error = verdict::first_error(self.clean_findings()).filter(|_| self.options.strict);
        let error = error.map(|it| format!("a run with no fault has the error {}", it.code));
        self.unmet_expectation().or(error)
    }

    fn clean_status(&self) -> Status {
        match (self.clean_failure(), &self.error) {
            (Some(_), _) => Status::Failed,
            (None, Some(_)) => Status::Inconclusive,
            (None, None) => Status::Passed,
        }
    }

    fn status_of(&self, result: &CaseResult) -> Status {
        result.status(self.options.strict)
    }

    fn label_of(&self, result: &CaseResult) -> String {
        result.label(self.options.strict)
    }

    fn cause_of(&self, result: &CaseResult) -> Cause {
        Cause::of(result, self.options.upstream.is_some())
    }

    pub fn status(&self) -> Status {
        let statuses = self.runs.iter().map(|result| self.status_of(result));
        statuses.fold(self.clean_status(), Status::max)
    }

    /// The gravest verdict first, and within it the simplest case.
    fn failures(&self) -> Vec<Failure<'_>> {
        let failing = self
            .runs
            .iter()
            .filter(|it| self.status_of(it) != Status::Passed);
        let mut failing: Vec<_> = failing.map(|it| (it, self.cause_of(it))).collect();
        failing.sort_by_key(|(it, _)| {
            (
                it.verdict as u8,
                it.case.name != CLEAREST_CASE,
                it.case.family.is_deep,
            )
        });
        let mut failures: Vec<Failure<'_>> = Vec::new();
        for (result, cause) in failing {
            if let Some(known) = failures.iter_mut().find(|it| it.cause.explains(cause)) {
                known.others.push(result);
                continue;
            }
            let place = failures.iter().position(|it| cause.explains(it.cause));
            let explained = failures.extract_if(.., |it| cause.explains(it.cause));
            let others = explained
                .flat_map(|it| [vec![it.first], it.others].concat())
                .collect();
            failures.insert(
                place.unwrap_or(failures.len()),
                Failure {
                    cause,
                    first: result,
                    others,
                },
            );
        }
        failures
    }

    /// Such as `7 paid_twice, 5 safe`, the gravest first.
    fn tally<'r>(&self, results: impl IntoIterator<Item = &'r CaseResult>) -> String {
        let mut results: Vec<_> = results.into_iter().collect();
        results.sort_by_key(|it| {
            (
                std::cmp::Reverse(self.status_of(it)),
                it.verdict as u8,
                self.label_of(it),
            )
        });
        let labels: Vec<_> = results.into_iter().map(|it| self.label_of(it)).collect();
        let count = |same: &[String]| Some(format!("{} {}", same.len(), same.first()?));
        labels
            .chunk_by(String::eq)
            .filter_map(count)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// It names a reason for anything but a pass.
    fn summary(&self) -> String {
        let would_fail = |result: &CaseResult| result.status(true) == Status::Failed;
        let (word, caveat) = match self.status() {
            Status::Failed => ("Failed", ""),
            Status::Inconclusive => ("Inconclusive", ""),
            Status::Passed if self.runs.iter().any(would_fail) => {
                ("Passed", " It would fail with --strict.")
            }
            Status::Passed => ("Passed", ""),
        };
        let is_told_by_cases = self
            .runs
            .iter()
            .any(|it| self.status_of(it) == self.status());
        let reason = if is_told_by_cases {
            self.tally(&self.runs)
        } else {
            self.clean_failure()
                .unwrap_or("the drill ended early".to_owned())
        };
        let (cases, seconds) = (counted(self.runs.len(), "case"), self.took.as_secs_f64());
        format!("{word}: {reason} ({cases} in {seconds:.1} s).{caveat}")
    }

    fn line_to_repeat(&self, result: &CaseResult) -> String {
        format!(
            "{} drill --case {} {}",
            program_name(),
            quoted(&result.case.full_name()),
            self.command
        )
    }
}

/// What became of the money, in a few sentences.
fn money_summary(result: &CaseResult) -> String {
    let (run, difference) = (&result.run, &result.difference);
    let standard = if result.case.expected.is_some() {
        "with well-behaved webhooks"
    } else {
        "with no fault"
    };
    let made = counted(result.standing(), "money movement");
    let mut sentences = vec![format!(
        "{made}, where a run {standard} makes {}.",
        result.expected
    )];
    let mut name = |label, details: Vec<_>| {
        if !details.is_empty() {
            sentences.push(format!("{label}: {}.", movement::listed(details)));
        }
    };
    name(
        "One too many",
        difference.surplus.iter().map(|it| &it.details).collect(),
    );
    name("Missing", difference.missing.iter().collect());
    name(
        "Made instead",
        difference
            .substitutes
            .iter()
            .map(|it| &it.details)
            .collect(),
    );
    let is_named = |it: &&movement::Details| {
        difference.surplus.iter().any(|m| m.details == **it) || difference.missing.contains(it)
    };
    let faulted = run.first_faulted().and_then(|it| it.money.as_ref());
    let faulted = faulted.filter(|it| !is_named(it) && !difference.surplus.is_empty());
    name("The fault was on", faulted.into_iter().collect());
    sentences.extend(match (result.verdict, result.exercise) {
        (Verdict::NotExercised, Exercise::Missed { cause, .. }) => {
            Some(format!("{cause}, so this case proved nothing."))
        }
        (Verdict::Lost, _) if run.exit.is_success() => {
            Some("And yet the command reported success.".to_owned())
        }
        _ if run.timed_out => Some("The run was cut off at --timeout.".to_owned()),
        _ => None,
    });
    sentences.extend(
        run.doubt
            .as_ref()
            .map(|doubt| format!("There may be more: {doubt}")),
    );
    sentences.extend(run.failed_check().map(|exit| format!("--check {exit}.")));
    sentences.join(" ")
}
