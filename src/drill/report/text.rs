//! The report at a terminal.

use std::collections::BTreeSet;

use super::summary::Report;
use crate::audit::text::{advice, headline, paragraph};
use crate::audit::{Finding, FindingCode};
use crate::drill::failures::Failure;
use crate::drill::judge::{Status, Verdict};
use crate::drill::result::CaseResult;
use crate::drill::{families, timeline};
use crate::primitives::text::counted;

/// Up to this many cases get a line each. More are counted by family.
const MAX_LISTED_CASES: usize = 14;

const OUTPUT_LINES: usize = 4;

pub fn render(report: &Report<'_>) -> String {
    let unindented = |text: String| paragraph(&text).trim_start().to_owned();
    let mut parts = vec![unindented(report.what_a_clean_run_pays())];
    parts.extend(report.note_on_the_relay().map(unindented));
    parts.extend(report.warnings.iter().cloned().map(unindented));
    if report.runs.len() > MAX_LISTED_CASES {
        parts.push(by_family(report));
    } else if !report.runs.is_empty() {
        parts.push(by_case(report));
    }
    let failures = report.failures();
    parts.extend(failures.iter().map(|it| failure(report, it)));
    parts.extend(report.note_on_paying_twice().map(unindented));
    parts.extend(other_findings(report, &failures));
    parts.extend(report.note_on_failed_commands().map(unindented));
    if !report.not_tried.is_empty() {
        parts.push(unindented(format!(
            "Not tried: {}.",
            report.not_tried.join("; ")
        )));
    }
    parts.push(report.summary());
    parts.join("\n\n")
}

fn by_case(report: &Report<'_>) -> String {
    let row = |result: &CaseResult| {
        let label = report.label_of(result);
        let codes = result
            .judgement
            .findings
            .iter()
            .map(|it| it.code.to_string());
        let mut notes: Vec<_> = codes.filter(|it| *it != label).collect();
        notes.dedup();
        notes.extend(result.was_cut_off.then(|| "timed out".to_owned()));
        vec![
            result.case.name.clone(),
            result.case.meaning.clone(),
            label,
            notes.join(", "),
        ]
    };
    let (mut lines, mut heading) = (Vec::new(), String::new());
    for (result, line) in report
        .runs
        .iter()
        .zip(timeline::columns(report.runs.iter().map(row)))
    {
        if result.case.aim.to_string() != heading {
            heading = result.case.aim.to_string();
            lines.push(heading.clone());
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn by_family(report: &Report<'_>) -> String {
    let row = |family: &families::Family| {
        let tally = report.tally(
            report
                .runs
                .iter()
                .filter(|it| it.case.family() == family.name),
        );
        (!tally.is_empty()).then(|| vec![family.name.to_owned(), tally])
    };
    timeline::columns(families::ALL.into_iter().filter_map(row)).join("\n")
}

fn failure(report: &Report<'_>, failure: &Failure<'_>) -> String {
    let first = explanation(report, failure.first);
    if failure.others.is_empty() {
        return first;
    }
    let is_among = |name: &&str| failure.others.iter().any(|it| it.case.family() == *name);
    let families: Vec<_> = families::ALL
        .iter()
        .map(|it| it.name)
        .filter(is_among)
        .collect();
    let route_of = |it: &CaseResult| Some(it.case.route()?.to_string());
    let routes = failure.others.iter().filter_map(|it| route_of(it));
    let other_routes: BTreeSet<_> = routes
        .filter(|it| Some(it) != route_of(failure.first).as_ref())
        .map(|it| format!(", on {it} too"))
        .collect();
    format!(
        "{first}\n  The same cause: {} ({}){}.",
        counted(failure.others.len(), "more case"),
        families.join(", "),
        String::from_iter(other_routes)
    )
}

/// The cause, timeline and fix of one run that did not pass.
pub(super) fn explanation(report: &Report<'_>, result: &CaseResult) -> String {
    let Some(cause) = report.cause_of(result) else {
        return String::new();
    };
    let mut lines = vec![
        format!(
            "{}: {} ({})",
            report.label_of(result),
            result.case.full_name(),
            result.case.meaning
        ),
        paragraph(&format!("Cause: {}. {}", cause.title, result.summary))
            + &timeline::as_text(&result.timeline),
    ];
    lines.extend(
        result
            .judgement
            .books_diff
            .iter()
            .map(|it| format!("  {it}")),
    );
    lines.extend(result.judgement.findings.first().map(headline));
    lines.push(advice(cause.fix));
    lines.push(format!(
        "  {}{}{}",
        result.ending,
        if report.options.service.is_empty() || result.output.is_empty() {
            ""
        } else {
            " The service and the buyer printed:"
        },
        timeline::output(&result.output, OUTPUT_LINES)
    ));
    lines.push(format!("  Repeat: {}", report.line_to_repeat(result)));
    lines.join("\n")
}

/// The findings that no explanation of a failure has shown, once for each code.
fn other_findings(report: &Report<'_>, failures: &[Failure<'_>]) -> Option<String> {
    let is_told = |code| {
        failures.iter().any(|it| {
            it.first
                .judgement
                .findings
                .first()
                .is_some_and(|told| told.code == code)
        })
    };
    let has_paid_twice = failures
        .iter()
        .any(|it| it.first.judgement.verdict == Verdict::PaidTwice);
    let passed = report
        .runs
        .iter()
        .filter(|it| report.status_of(it) == Status::Passed);
    let of_runs = passed.flat_map(|result| &result.judgement.findings);
    let mut findings: Vec<&Finding> = report.clean_findings().iter().chain(of_runs).collect();
    findings.retain(|it| {
        !(is_told(it.code) || it.code == FindingCode::NewKeyOnRetry && has_paid_twice)
    });
    findings.sort_by_key(|finding| finding.code);
    findings.dedup_by_key(|finding| finding.code);
    let lines: Vec<_> = findings
        .into_iter()
        .flat_map(|it| [headline(it), advice(&it.fix)])
        .collect();
    (!lines.is_empty()).then(|| format!("The audit also found:\n{}", lines.join("\n")))
}
