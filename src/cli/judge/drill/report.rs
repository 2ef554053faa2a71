//! The result of a drill, and how it reads at a terminal.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use strum::VariantArray;

use super::verdict::{self, Judged, Standing, Verdict};
use super::{Arguments, story};
use crate::cli::judge::wording;
use crate::cli::judge::{FAILED, INCONCLUSIVE};
use crate::engine::journal::Entry;
use crate::primitives::text::counted;
use crate::sandbox::audit::{Finding, Flaw};

pub struct Report<'a> {
    arguments: &'a Arguments,
    pub clean_findings: Vec<Finding>,
    pub runs: Vec<Judged>,
    /// What ended the drill early.
    pub error: Option<String>,
    pub took: Duration,
}

impl<'a> Report<'a> {
    pub fn new(arguments: &'a Arguments) -> Self {
        Self {
            arguments,
            clean_findings: Vec::new(),
            runs: Vec::new(),
            error: None,
            took: Duration::ZERO,
        }
    }

    pub fn standing_of(&self, judged: &Judged) -> Standing {
        judged.standing(self.arguments.strict)
    }

    pub fn clean_standing(&self) -> Standing {
        if self.arguments.strict && verdict::has_error(&self.clean_findings) {
            Standing::Failed
        } else if self.error.is_some() {
            Standing::Inconclusive
        } else {
            Standing::Passed
        }
    }

    pub fn standing(&self) -> Standing {
        let standings = self.runs.iter().map(|judged| self.standing_of(judged));
        standings.fold(self.clean_standing(), Standing::max)
    }

    pub fn exit_status(&self) -> u8 {
        match self.standing() {
            Standing::Passed => 0,
            Standing::Failed => FAILED,
            Standing::Inconclusive => INCONCLUSIVE,
        }
    }

    /// All about one run. A fix that is in `advised` has been given already, and is left out.
    pub fn account_of(&self, judged: &Judged, advised: &mut HashSet<String>) -> String {
        let (run, name) = (&judged.run, judged.case.name());
        let mut lines = vec![format!(
            "{}: {name}\n{}{}",
            judged.verdict,
            wording::paragraph(&outline(judged)),
            story::calls(telling_calls(&run.calls))
        )];
        let mut advise = |fix: &str| advised.insert(fix.to_owned()).then(|| wording::advice(fix));
        for finding in &run.findings {
            lines.push(wording::complaint(finding));
            lines.extend(advise(&finding.fix));
        }
        lines.extend(unaudited_fix(judged).and_then(advise));
        lines.push(format!(
            "  The command {}.{}",
            run.exit,
            story::output(&run.output)
        ));
        lines.push(format!(
            "  Repeat: {}",
            self.arguments.line_to_repeat(&name)
        ));
        lines.join("\n")
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |judged: &Judged| {
            let findings = judged.run.findings.iter();
            let others = findings.filter(|it| it.code != Flaw::PaidTwice);
            let mut notes: Vec<_> = others.map(|it| it.code.to_string()).collect();
            notes.dedup();
            notes.extend(judged.run.timed_out.then(|| "timed out".to_owned()));
            let (case, verdict) = (&judged.case, judged.verdict.to_string());
            vec![
                case.fault(),
                case.meaning.to_owned(),
                verdict,
                notes.join(", "),
            ]
        };
        let mut heading = String::new();
        for (judged, line) in self
            .runs
            .iter()
            .zip(story::columns(self.runs.iter().map(row)))
        {
            if judged.case.subject() != heading {
                heading = judged.case.subject();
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
            .filter(|it| self.standing_of(it) == Standing::Passed);
        let findings = passed.flat_map(|judged| &judged.run.findings);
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
        let would_fail = |judged: &Judged| judged.standing(true) == Standing::Failed;
        let (word, caveat) = match self.standing() {
            Standing::Failed => ("Failed", ""),
            Standing::Inconclusive => ("Inconclusive", ""),
            Standing::Passed if self.runs.iter().any(would_fail) => {
                ("Passed", " It would fail with --strict.")
            }
            Standing::Passed => ("Passed", ""),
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
        for judged in &self.runs {
            if self.standing_of(judged) != Standing::Passed {
                writeln!(f, "\n{}", self.account_of(judged, &mut advised))?;
            }
        }
        let others = self.other_findings();
        if !others.is_empty() {
            writeln!(f, "\nThe audit also found:")?;
        }
        for finding in others {
            writeln!(f, "{}", wording::complaint(finding))?;
            if advised.insert(finding.fix.clone()) {
                writeln!(f, "{}", wording::advice(&finding.fix))?;
            }
        }
        write!(f, "\n{}", self.summary())
    }
}

pub fn outline(judged: &Judged) -> String {
    let made = counted(judged.moved, "money movement");
    let counts = format!(
        "{made}, where a run with no fault makes {}",
        judged.expected
    );
    match judged.verdict {
        Verdict::NotExercised => "The fault never fired, so this case proved nothing.".to_owned(),
        _ if judged.run.timed_out => format!("{counts}. The run was cut off at --timeout."),
        Verdict::Lost => format!("{counts}, and yet the command reported success."),
        Verdict::PaidTwice | Verdict::GaveUp | Verdict::Safe => format!("{counts}."),
    }
}

/// From the fault on, without the reads and writes that have nothing to do with money.
fn telling_calls(calls: &[Entry]) -> impl Iterator<Item = &Entry> {
    let start = calls.iter().position(|call| call.fault.is_some());
    let tells = |call: &&Entry| call.moves_money() || call.method == "GET";
    calls.iter().skip(start.unwrap_or(0)).filter(tells)
}

/// The advice for what only a comparison with the clean run can show.
fn unaudited_fix(judged: &Judged) -> Option<&'static str> {
    let is_explained = judged
        .run
        .findings
        .iter()
        .any(|it| it.code == Flaw::PaidTwice);
    match (judged.verdict, &judged.case.request) {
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
