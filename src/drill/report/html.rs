//! The report as one page that needs nothing else: the grid of cases, and each one's timeline.

use maud::{Markup, PreEscaped, html};

use super::summary::Report;
use crate::drill::families;
use crate::drill::judge::{Status, Verdict};
use crate::drill::result::CaseResult;
use crate::drill::timeline::{self, Line};
use crate::http::page;
use crate::primitives::text::counted;

/// For a drill that did not get as far as a report.
pub fn of_error(error: &str) -> String {
    document(&html! { body { h1.inconclusive { "Inconclusive" } pre { (error) } } })
}

fn document(body: &Markup) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        style { (PreEscaped(include_str!("report.css"))) }
    };
    page::document("playmoney drill", &head, body).into_string()
}

pub fn render(report: &Report<'_>) -> String {
    let body = html! {
        body {
            h1.(class_of(report.status())) { (report.summary()) }
            @if let Some(words) = &report.command { p { code { "playmoney drill " (words) } } }
            @if let Some(note) = report.note_on_the_relay() { p { (note) } }
            @if report.has_content() { p { (report.what_a_clean_run_pays()) } }
            @for warning in &report.warnings { p.inconclusive { (warning) } }
            @if let Some(note) = report.note_on_failed_commands() { p { (note) } }
            @if let Some(note) = report.note_on_paying_twice() { p { (note) } }
            @if let Some(error) = &report.error { pre { (error) } }
            @for failure in report.failures() {
                section {
                    h2 { "Cause: " (failure.cause.title) " (" (counted(failure.others.len() + 1, "case")) ")" }
                    p { (failure.first.case.full_name()) ": " (failure.first.case.meaning) }
                    (explanation(report, failure.first))
                }
            }
            @if !report.runs.is_empty() { h2 { "Cases" } (grid(report)) h2 { "Timelines" } }
            @for (number, result) in report.runs.iter().enumerate() {
                details {
                    summary { (badge(report, result)) " " (result.case.full_name()) " " span.soft { (result.case.meaning) } }
                    // A link opens a `details` only if it leads inside. The style puts this at the title.
                    span.target id={ "run-" (number) } {}
                    (explanation(report, result))
                }
            }
            @if !report.not_tried.is_empty() {
                h2 { "Not tried" }
                ul { @for line in &report.not_tried { li { (line) } } }
            }
        }
    };
    document(&body)
}

/// A row for each family, and a column for each movement.
fn grid(report: &Report<'_>) -> Markup {
    let mut subjects = Vec::new();
    for name in report.runs.iter().map(|it| it.case.aim.to_string()) {
        if !subjects.contains(&name) {
            subjects.push(name);
        }
    }
    let of_family = |name| {
        report
            .runs
            .iter()
            .enumerate()
            .filter(move |(_, it)| it.case.family() == name)
    };
    html! {
        div.scroll { table.cases {
            tr { th {} @for subject in &subjects { th { (subject) } } }
            @for family in families::ALL.iter().filter(|it| of_family(it.name).next().is_some()) {
                tr {
                    th { (family.name) }
                    @for subject in &subjects {
                        td.grid {
                            @for (number, result) in of_family(family.name).filter(|(_, it)| it.case.aim.to_string() == *subject) {
                                a href={ "#run-" (number) } title=(result.case.name) { (badge(report, result)) } " "
                            }
                        }
                    }
                }
            }
        } }
    }
}

fn explanation(report: &Report<'_>, result: &CaseResult) -> Markup {
    html! {
        p { (result.summary) }
        div.scroll { table.timeline.lanes[timeline::has_lanes(&result.timeline)] {
            @if timeline::has_lanes(&result.timeline) { tr { @for lane in timeline::LANES { th { (lane) } } } }
            @for line in &result.timeline {
                @match line {
                    Line::Call(..) | Line::Lanes(..) => tr { @for cell in line.cells().unwrap_or_default() { td { (cell) } } },
                    Line::Note(text) => tr { td.soft colspan="4" { (text) } },
                    Line::Gap(size) => tr { td.soft colspan="4" { (size) " more lines" } },
                }
            }
        } }
        @if !result.judgement.books_diff.is_empty() { pre { (result.judgement.books_diff.join("\n")) } }
        @for finding in &result.judgement.findings { p { b { (finding.severity) " " (finding.code) ": " } (finding.message) } }
        @if let Some(cause) = report.cause_of(result) { p { b { "Fix: " } (cause.fix) } }
        p { (result.ending) }
        @if !result.output.is_empty() { pre { (result.output) } }
        p { b { "Repeat: " } code { (report.line_to_repeat(result)) } }
    }
}

fn badge(report: &Report<'_>, result: &CaseResult) -> Markup {
    let status = match report.status_of(result) {
        Status::Passed if result.judgement.verdict != Verdict::Safe => Status::Inconclusive,
        status => status,
    };
    html! { span.badge.(class_of(status)) { (report.label_of(result)) } }
}

fn class_of(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Inconclusive => "inconclusive",
        Status::Failed => "failed",
    }
}
