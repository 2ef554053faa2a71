//! The report as JUnit XML.

use maud::{Markup, PreEscaped, html};

use super::summary::Report;
use super::text;
use crate::audit::text::headline;
use crate::drill::judge::Status;
use crate::drill::result::CaseResult;
use crate::primitives::text::without_control_characters;

struct TestCase {
    name: String,
    status: Status,
    seconds: f64,
    kind: String,
    message: String,
    details: String,
}

pub fn render(report: &Report<'_>) -> String {
    let of_run = |result: &CaseResult| TestCase {
        name: result.case.full_name(),
        status: report.status_of(result),
        seconds: result.took.as_secs_f64(),
        kind: report.label_of(result),
        message: result.summary.clone(),
        details: text::explanation(report, result),
    };
    let of_runs = report.runs.iter().map(of_run);
    let cases: Vec<_> = trouble_outside_cases(report)
        .into_iter()
        .chain(of_runs)
        .collect();
    document(&cases, report.took.as_secs_f64())
}

/// For a drill that did not get as far as a report.
pub fn of_error(error: &str) -> String {
    document(
        &[TestCase::of_the_drill(
            Status::Inconclusive,
            error.to_owned(),
        )],
        0.0,
    )
}

fn document(cases: &[TestCase], seconds: f64) -> String {
    let count = |status| cases.iter().filter(|it| it.status == status).count();
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name="playmoney drill" tests=(cases.len())
                failures=(count(Status::Failed)) errors=(count(Status::Inconclusive))
                time=(format!("{seconds:.3}")) {
                @for case in cases { "\n" (case.render()) }
            }
        }
        "\n"
    };
    without_control_characters(&document.into_string())
}

fn trouble_outside_cases(report: &Report<'_>) -> Option<TestCase> {
    let headlines = report.clean_findings().iter().map(headline);
    let details: Vec<_> = report
        .error
        .clone()
        .into_iter()
        .chain(report.unmet_expectation())
        .chain(headlines)
        .collect();
    let status = report.clean_status();
    (status != Status::Passed).then(|| TestCase::of_the_drill(status, details.join("\n")))
}

impl TestCase {
    fn of_the_drill(status: Status, details: String) -> Self {
        Self {
            name: "the drill".to_owned(),
            status,
            seconds: 0.0,
            kind: "drill".to_owned(),
            message: "The drill found trouble outside its cases.".to_owned(),
            details,
        }
    }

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
