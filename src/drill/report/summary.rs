//! What every form of the report says.

use std::path::PathBuf;
use std::time::Duration;

use crate::audit::Finding;
use crate::drill::failures::{self, Failure};
use crate::drill::judge::{Baseline, Cause, Status, Verdict, first_error};
use crate::drill::options::{Options, program_name};
use crate::drill::result::CaseResult;
use crate::history::{Exit, Movement, State, listed};
use crate::operation::dialect::Advice;
use crate::primitives::text::{counted, quoted};

const MAX_REFUSALS: usize = 5;

pub struct Report<'a> {
    pub(super) options: &'a Options,
    clean: Option<CleanRun>,
    pub runs: Vec<CaseResult>,
    pub not_tried: Vec<String>,
    pub warnings: Vec<String>,
    /// What ended the drill early.
    pub error: Option<String>,
    pub was_interrupted: bool,
    /// The options and the command, for a line that repeats a case.
    pub command: Option<String>,
    /// Behind a relay: the provider that it recognised, and the file with what the commands printed.
    pub upstream: Option<&'static str>,
    pub log: Option<PathBuf>,
    pub took: Duration,
}

struct CleanRun {
    movements: Vec<Movement>,
    /// Whether both clean runs had the same payees and amounts.
    is_exact: bool,
    is_by_books: bool,
    findings: Vec<Finding>,
    advice: &'static Advice,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            clean: None,
            runs: Vec::new(),
            not_tried: Vec::new(),
            warnings: Vec::new(),
            error: None,
            was_interrupted: false,
            command: None,
            upstream: None,
            log: None,
            took: Duration::ZERO,
        }
    }

    pub fn set_baseline(&mut self, baseline: &Baseline) {
        let ignored = self.options.ignored();
        self.warnings.extend(
            baseline
                .history
                .set_up_refusals()
                .take(MAX_REFUSALS)
                .map(str::to_owned),
        );
        self.clean = Some(CleanRun {
            movements: baseline.end_state.movements.clone(),
            is_exact: baseline.is_exact(),
            is_by_books: baseline.is_by_books,
            findings: baseline
                .findings
                .iter()
                .filter(|it| !ignored.contains(&it.code))
                .cloned()
                .collect(),
            advice: baseline.history.advice(),
        });
    }

    pub fn stop_early(&mut self, not_tried: &str) {
        let has_run = |it: &CaseResult| it.judgement.verdict != Verdict::NotExercised;
        self.runs.retain(has_run);
        self.not_tried = vec![not_tried.to_owned()];
    }

    /// Whether the drill got as far as knowing what a clean run pays.
    pub fn has_content(&self) -> bool {
        self.clean.is_some()
    }

    pub(super) fn clean_movements(&self) -> &[Movement] {
        self.clean.as_ref().map_or(&[], |it| &it.movements)
    }

    pub(super) fn clean_findings(&self) -> &[Finding] {
        self.clean.as_ref().map_or(&[], |it| &it.findings)
    }

    pub(super) fn what_a_clean_run_pays(&self) -> String {
        if self.clean.as_ref().is_some_and(|it| it.is_by_books) {
            return "The upstream's answers do not prove what moved, so --books decides alone. It \
                    must print the upstream's records, and not the client's."
                .to_owned();
        }
        let in_state = |state| {
            self.clean_movements()
                .iter()
                .filter(move |it| it.state == state)
        };
        let standing: Vec<_> = in_state(State::Stands).map(|it| &it.money).collect();
        let mut text = format!(
            "A run with no fault makes {}",
            counted(standing.len(), "money movement")
        );
        if !standing.is_empty() {
            text = format!("{text}: {}", listed(standing));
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

    pub(super) fn note_on_the_relay(&self) -> Option<String> {
        let known = self.upstream.map(|name| {
            format!("The upstream answers as {name} does, so we know its routes that move money.")
        });
        let log = self.log.as_ref().map(|it| {
            format!(
                "What the commands printed may hold secrets, and is only in {}",
                it.display()
            )
        });
        known
            .into_iter()
            .chain(log)
            .reduce(|a, b| format!("{a} {b}"))
    }

    pub(super) fn note_on_paying_twice(&self) -> Option<String> {
        let note = self.clean.as_ref()?.advice.beyond_a_key?;
        let mut verdicts = self.runs.iter().map(|it| it.judgement.verdict);
        (verdicts.any(|it| it == Verdict::PaidTwice)).then(|| note.to_owned())
    }

    /// A pass says nothing of how the command ended, and the drill starts it again by itself.
    pub(super) fn note_on_failed_commands(&self) -> Option<String> {
        let has_failed = |it: &&CaseResult| {
            it.judgement.verdict == Verdict::Safe && it.exit.is_some_and(Exit::is_own_failure)
        };
        let failed: Vec<_> = self.runs.iter().filter(has_failed).collect();
        let example = failed.first().filter(|_| self.status() == Status::Passed)?;
        let advice = if !self.options.service.is_empty() {
            return None;
        } else if self.options.is_deep() {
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

    pub fn unmet_expectation(&self) -> Option<String> {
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
        let error = first_error(self.clean_findings()).filter(|_| self.options.strict);
        let error = error.map(|it| format!("a run with no fault has the error {}", it.code));
        self.unmet_expectation().or(error)
    }

    pub(super) fn clean_status(&self) -> Status {
        match (self.clean_failure(), &self.error) {
            (Some(_), _) => Status::Failed,
            (None, Some(_)) => Status::Inconclusive,
            (None, None) => Status::Passed,
        }
    }

    pub(super) fn status_of(&self, result: &CaseResult) -> Status {
        result.judgement.status(self.options.strict)
    }

    pub(super) fn label_of(&self, result: &CaseResult) -> String {
        result.judgement.label(self.options.strict)
    }

    /// None for a result that passes.
    pub(super) fn cause_of(&self, result: &CaseResult) -> Option<Cause> {
        result
            .judgement
            .cause
            .filter(|_| self.status_of(result) != Status::Passed)
    }

    pub fn status(&self) -> Status {
        let statuses = self.runs.iter().map(|result| self.status_of(result));
        statuses.fold(self.clean_status(), Status::max)
    }

    pub(super) fn failures(&self) -> Vec<Failure<'_>> {
        failures::group(&self.runs, self.options.strict)
    }

    /// Such as `7 paid_twice, 5 safe`, the gravest first.
    pub(super) fn tally<'r>(&self, results: impl IntoIterator<Item = &'r CaseResult>) -> String {
        let mut results: Vec<_> = results.into_iter().collect();
        results.sort_by_key(|it| {
            (
                std::cmp::Reverse(self.status_of(it)),
                it.judgement.verdict,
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
    pub(super) fn summary(&self) -> String {
        let would_fail = |result: &CaseResult| result.judgement.status(true) == Status::Failed;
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
        let options = self.options;
        let gaps = [
            (options.quick, " A quick drill is no full verdict."),
            (
                options.has_webhooks() && options.books.is_none() && options.check.is_none(),
                " What its webhook handler records was not checked: add --books.",
            ),
        ];
        let gaps = gaps
            .into_iter()
            .filter(|it| it.0 && self.status() == Status::Passed);
        let gaps: String = gaps.map(|it| it.1).collect();
        format!(
            "{word}: {reason} ({cases} in {seconds:.1} s).{}{caveat}{gaps}",
            self.note_on_giving_up()
        )
    }

    fn note_on_giving_up(&self) -> String {
        let given_up = || {
            self.runs
                .iter()
                .map(|it| &it.judgement)
                .filter(|it| it.verdict == Verdict::GaveUp)
        };
        let unpaid: usize = given_up()
            .map(|it| it.expected.saturating_sub(it.standing))
            .sum();
        match given_up().count() {
            cases @ 1.. if self.status() == Status::Passed => {
                let bills =
                    (unpaid > 0).then(|| format!(", and left {} unpaid", counted(unpaid, "bill")));
                format!(
                    " The client gave up in {}{}.",
                    counted(cases, "case"),
                    bills.unwrap_or_default()
                )
            }
            _ => String::new(),
        }
    }

    pub(super) fn line_to_repeat(&self, result: &CaseResult) -> String {
        let case = quoted(&result.case.full_name());
        match &self.command {
            Some(words) => format!("{} drill --case {case} {words}", program_name()),
            None => format!("the same command, with --case {case}"),
        }
    }
}
