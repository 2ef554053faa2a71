//! The result of a drill, and how it reads at a terminal.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use strum::VariantArray;

use super::verdict::{self, CaseResult, Status, Verdict};
use super::{Options, timeline};
use crate::audit::Call;
use crate::audit::text;
use crate::audit::{Finding, FindingCode};
use crate::primitives::text::counted;

pub struct Report<'a> {
    options: &'a Options,
    pub clean_findings: Vec<Finding>,
    pub runs: Vec<CaseResult>,
    /// What ended the drill early.
    pub error: Option<String>,
    pub took: Duration,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            clean_findings: Vec::new(),
            runs: Vec::new(),
            error: None,
            took: Duration::ZERO,
        }
    }

    pub fn status_of(&self, result: &CaseResult) -> Status {
        result.status(self.options.strict)
    }

    pub fn clean_status(&self) -> Status {
        if self.options.strict && verdict::has_error(&self.clean_findings) {
            Status::Failed
        } else if self.error.is_some() {
            Status::Inconclusive
        } else {
            Status::Passed
        }
    }

    pub fn status(&self) -> Status {
        let statuss = self.runs.iter().map(|result| self.status_of(result));
        statuss.fold(self.clean_status(), Status::max)
    }

    /// All about one run. A fix that is in `advised` has been given already, and is left out.
    pub fn account_of(&self, result: &CaseResult, advised: &mut HashSet<String>) -> String {
        let (run, name) = (&result.run, result.case.name());
        let mut lines = vec![format!(
            "{}: {name}\n{}{}",
            result.verdict,
            text::paragraph(&outline(result)),
            timeline::calls(telling_calls(&run.calls))
        )];
        let mut advise = |fix: &str| advised.insert(fix.to_owned()).then(|| text::advice(fix));
        for finding in &run.findings {
            lines.push(text::complaint(finding));
            lines.extend(advise(&finding.fix));
        }
        lines.extend(unaudited_fix(result).and_then(advise));
        lines.push(format!(
            "  The command {}.{}",
            run.exit,
            timeline::output(&run.output)
        ));
        lines.push(format!("  Repeat: {}", self.options.line_to_repeat(&name)));
        lines.join("\n")
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |result: &CaseResult| {
            let findings = result.run.findings.iter();
            let others = findings.filter(|it| it.code != FindingCode::PaidTwice);
            let mut notes: Vec<_> = others.map(|it| it.code.to_string()).collect();
            notes.dedup();
            notes.extend(result.run.timed_out.then(|| "timed out".to_owned()));
            let (case, verdict) = (&result.case, result.verdict.to_string());
            vec![
                case.fault(),
                case.meaning.to_owned(),
                verdict,
                notes.join(", "),
            ]
        };
        let mut heading = String::new();
        for (result, line) in self
            .runs
            .iter()
            .zip(timeline::columns(self.runs.iter().map(row)))
        {
            if result.case.subject() != heading {
                heading = result.case.subject();
                writeln!(f, "{heading}")?;
            }
            writeln!(f, "{line}")?;
        }
        Ok(())
    }

    /// The findings of the runs that have no account of their own, once for each code.
    fn other_findings(&self) -> Vec<&Finding> {
        let passed = self
            .runs
            .iter()
            .filter(|it| self.status_of(it) == Status::Passed);
        let findings = passed.flat_map(|result| &result.run.findings);
        let mut findings: Vec<_> = self.clean_findings.iter().chain(findings).collect();
        findings.sort_by_key(|finding| finding.code);
        findings.dedup_by_key(|finding| finding.code);
        findings
    }

    fn summary(&self) -> String {
        let tally = |verdict: &Verdict| {
            let count = self.runs.iter().filter(|it| it.verdict == *verdict).count();
            (count > 0).then(|| format!("{count} {verdict}"))
        };
        let tallies: Vec<_> = Verdict::VARIANTS.iter().filter_map(tally).collect();
        let would_fail = |result: &CaseResult| result.status(true) == Status::Failed;
        let (word, caveat) = match self.status() {
            Status::Failed => ("Failed", ""),
            Status::Inconclusive => ("Inconclusive", ""),
            Status::Passed if self.runs.iter().any(would_fail) => {
                ("Passed", " It would fail with --strict.")
            }
            Status::Passed => ("Passed", ""),
        };
        let (cases, seconds) = (counted(self.runs.len(), "case"), self.took.as_secs_f64());
        format!(
            "{word}: {} ({cases} in {seconds:.1} s).{caveat}",
            tallies.join(", ")
        )
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_table(f)?;
        let mut advised = HashSet::new();
        for result in &self.runs {
            if self.status_of(result) != Status::Passed {
                writeln!(f, "\n{}", self.account_of(result, &mut advised))?;
            }
        }
        let others = self.other_findings();
        if !others.is_empty() {
            writeln!(f, "\nThe audit also found:")?;
        }
        for finding in others {
            writeln!(f, "{}", text::complaint(finding))?;
            if advised.insert(finding.fix.clone()) {
                writeln!(f, "{}", text::advice(&finding.fix))?;
            }
        }
        write!(f, "\n{}", self.summary())
    }
}

pub fn outline(result: &CaseResult) -> String {
    let made = counted(result.moved, "money movement");
    let counts = format!(
        "{made}, where a run with no fault makes {}",
        result.expected
    );
    match result.verdict {
        Verdict::NotExercised => "The fault never fired, so this case proved nothing.".to_owned(),
        _ if result.run.timed_out => format!("{counts}. The run was cut off at --timeout."),
        Verdict::Lost => format!("{counts}, and yet the command reported success."),
        Verdict::PaidTwice | Verdict::GaveUp | Verdict::Safe => format!("{counts}."),
    }
}

/// From the fault on, without the reads and writes that have nothing to do with money.
fn telling_calls(calls: &[Call]) -> impl Iterator<Item = &Call> {
    let start = calls.iter().position(|call| call.fault.is_some());
    let tells = |call: &&Call| call.moves_money() || call.method == "GET";
    calls.iter().skip(start.unwrap_or(0)).filter(tells)
}

/// The advice for what only a comparison with the clean run can show.
fn unaudited_fix(result: &CaseResult) -> Option<&'static str> {
    let is_explained = result
        .run
        .findings
        .iter()
        .any(|it| it.code == FindingCode::PaidTwice);
    match (result.verdict, &result.case.request) {
        (Verdict::PaidTwice, None) => Some(
            "A webhook can arrive more than once. Make the payment's idempotency key from the \
             event's id, which is the same on every copy, or record the ids that you have handled.",
        ),
        (Verdict::PaidTwice, Some(_)) if !is_explained => Some(
            "The command seems to have started again from the top. Store each step's key and \
             result before going on, so that a second pass replays what the first one did.",
        ),
        (Verdict::Lost, _) => Some(
            "Only a 2xx, or a look-up that shows the payment, means that it was made. Otherwise \
             retry with the same key, or exit with an error.",
        ),
        (Verdict::NotExercised, Some(_)) => Some(
            "Make the command send the same calls in every run. If a worker sends them after the \
             command has ended, add --quiet-for.",
        ),
        (Verdict::NotExercised, None) => Some(
            "No event that an endpoint listens for happened. Advance the clock in the command, or \
             in --then, with POST /_sandbox/clock/advance.",
        ),
        _ => None,
    }
}
