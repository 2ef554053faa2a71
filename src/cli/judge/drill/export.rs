//! The result of a drill, for other programs.

use std::collections::HashSet;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::process::Exit;
use super::report::{self, Report};
use super::verdict::{Judged, Standing};
use crate::cli::judge::wording;

pub fn json(report: &Report<'_>) -> Value {
    let describe = |judged: &Judged| {
        let run = &judged.run;
        let exit_code = match run.exit {
            Exit::Ended(status) => status.code(),
            Exit::TimedOut(_) => None,
        };
        json!({
            "case": judged.case.name(),
            "verdict": judged.verdict,
            "passed": report.standing_of(judged) == Standing::Passed,
            "requestIds": run.calls.iter().map(|call| &call.id).collect::<Vec<_>>(),
            "movements": judged.moved,
            "expectedMovements": judged.expected,
            "exitCode": exit_code,
            "timedOut": run.timed_out,
            "findings": run.findings,
            "output": run.output,
        })
    };
    json!({
        "passed": report.standing() == Standing::Passed,
        "error": report.error,
        "cleanFindings": report.clean_findings,
        "runs": report.runs.iter().map(describe).collect::<Vec<_>>(),
    })
}

struct TestCase {
    name: String,
    standing: Standing,
    seconds: f64,
    kind: String,
    message: String,
    details: String,
}

pub fn junit(report: &Report<'_>) -> String {
    let of_run = |judged: &Judged| TestCase {
        name: judged.case.name(),
        standing: report.standing_of(judged),
        seconds: judged.run.took.as_secs_f64(),
        kind: judged.verdict.to_string(),
        message: report::outline(judged),
        details: report.account_of(judged, &mut HashSet::new()),
    };
    let of_runs = report.runs.iter().map(of_run);
    let cases: Vec<_> = trouble_outside_cases(report)
        .into_iter()
        .chain(of_runs)
        .collect();
    let count = |standing| cases.iter().filter(|it| it.standing == standing).count();
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name="playmoney drill" tests=(cases.len())
                failures=(count(Standing::Failed)) errors=(count(Standing::Inconclusive))
                time=(format!("{:.3}", report.took.as_secs_f64())) {
                @for case in &cases { "\n" (case.render()) }
            }
        }
        "\n"
    };
    wording::defused(&document.into_string())
}

fn trouble_outside_cases(report: &Report<'_>) -> Option<TestCase> {
    let complaints = report.clean_findings.iter().map(wording::complaint);
    let details: Vec<_> = report.error.clone().into_iter().chain(complaints).collect();
    let standing = report.clean_standing();
    (standing != Standing::Passed).then(|| TestCase {
        name: "the drill".to_owned(),
        standing,
        seconds: 0.0,
        kind: "drill".to_owned(),
        message: "The drill found trouble outside its cases.".to_owned(),
        details: details.join("\n"),
    })
}

impl TestCase {
    fn render(&self) -> Markup {
        html! {
            testcase classname="playmoney.drill" name=(self.name) time=(format!("{:.3}", self.seconds)) {
                @match self.standing {
                    Standing::Passed => {}
                    Standing::Failed => failure type=(self.kind) message=(self.message) { (self.details) }
                    Standing::Inconclusive => error type=(self.kind) message=(self.message) { (self.details) }
                }
            }
        }
    }
}
