//! The report as JUnit XML.

use maud::{Markup, PreEscaped, html};

use super::{Report, money_summary, text};
use crate::audit::text::headline;
use crate::drill::verdict::{CaseResult, Status};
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
        seconds: result.run.took.as_secs_f64(),
        kind: report.label_of(result),
        message: money_summary(result),
        details: text::explanation(report, result),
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
