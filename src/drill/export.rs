//! The result of a drill, for other programs.

use std::collections::HashSet;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::process::Exit;
use super::report::{self, Report};
use super::verdict::{CaseResult, Status};
use crate::audit::text;

pub fn json(report: &Report<'_>) -> Value {
    let describe = |result: &CaseResult| {
        let run = &result.run;
        let exit_code = match run.exit {
            Exit::Ended(status) => status.code(),
            Exit::TimedOut(_) => None,
        };
        json!({
            "case": result.case.name(),
            "verdict": result.verdict,
            "passed": report.status_of(result) == Status::Passed,
            "requestIds": run.calls.iter().map(|call| &call.id).collect::<Vec<_>>(),
            "movements": result.moved,
            "expectedMovements": result.expected,
            "exitCode": exit_code,
            "timedOut": run.timed_out,
            "findings": run.findings,
            "output": run.output,
        })
    };
    json!({
        "passed": report.status() == Status::Passed,
        "error": report.error,
        "cleanFindings": report.clean_findings,
        "runs": report.runs.iter().map(describe).collect::<Vec<_>>(),
    })
}

struct TestCase {
    name: String,
    status: Status,
    seconds: f64,
    kind: String,
    message: String,
    details: String,
}

pub fn junit(report: &Report<'_>) -> String {
    let of_run = |result: &CaseResult| TestCase {
        name: result.case.name(),
        status: report.status_of(result),
        seconds: result.run.took.as_secs_f64(),
        kind: result.verdict.to_string(),
        message: report::outline(result),
        details: report.account_of(result, &mut HashSet::new()),
    };
    let of_runs = report.runs.iter().map(of_run);
    let cases: Vec<_> = trouble_outside_cases(report)
        .into_iter()
        .chain(of_runs)
        .collect();
    let count = |status| cases.iter().filter(|it| it.status == status).count();
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name="playmoney drill" tests=(cases.len())
                failures=(count(Status::Failed)) errors=(count(Status::Inconclusive))
                time=(format!("{:.3}", report.took.as_secs_f64())) {
                @for case in &cases { "\n" (case.render()) }
            }
        }
        "\n"
    };
    text::without_control_characters(&document.into_string())
}

fn trouble_outside_cases(report: &Report<'_>) -> Option<TestCase> {
    let complaints = report.clean_findings.iter().map(text::complaint);
    let details: Vec<_> = report.error.clone().into_iter().chain(complaints).collect();
    let status = report.clean_status();
    (status != Status::Passed).then(|| TestCase {
        name: "the drill".to_owned(),
        status,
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
                @match self.status {
                    Status::Passed => {}
                    Status::Failed => failure type=(self.kind) message=(self.message) { (self.details) }
                    Status::Inconclusive => error type=(self.kind) message=(self.message) { (self.details) }
                }
            }
        }
    }
}
