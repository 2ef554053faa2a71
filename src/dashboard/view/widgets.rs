//! Small pieces that look the same on every page.

use maud::{Markup, html};

use crate::primitives::calendar;
use crate::primitives::time::Timestamp;

pub const DAY: &str = "%b %-d, %Y";
pub const MINUTE: &str = "%b %-d, %Y, %H:%M";
pub const SECOND: &str = "%b %-d, %H:%M:%S";

/// In New York, where the banks' cutoffs are.
pub fn in_new_york(instant: Timestamp, format: &str) -> String {
    let local = calendar::date_of(instant).to_datetime(calendar::time_of(instant));
    local.strftime(format).to_string()
}

pub fn time(instant: Timestamp, format: &str) -> Markup {
    html! { time datetime=(instant) title=(instant) { (in_new_york(instant, format)) } }
}

/// `pending_approval` and `pendingApproval` both become `Pending approval`.
pub fn label(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.push(letter.to_ascii_uppercase()),
            '_' => words.push(' '),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            _ => words.push(letter),
        }
    }
    words
}

pub fn badge(word: &str) -> Markup {
    let tone = match word {
        "completed" | "paid" | "settled" | "succeeded" | "active" | "executed" | "stored"
        | "armed" | "complete" | "available" | "won" | "dispute_won" => "good",
        "failed" | "returned" | "declined" | "payment_failed" | "overdue" | "unconfirmed"
        | "error" | "refused" | "disputed" | "needs_response" | "lost" | "dispute_lost" => "bad",
        "pending_approval"
        | "frozen"
        | "warning"
        | "running"
        | "reserved"
        | "answer_lost"
        | "key_ignored"
        | "requires_action"
        | "requires_payment_method"
        | "warning_needs_response" => "warn",
        "scheduled"
        | "pending"
        | "processing"
        | "sent"
        | "approved"
        | "replayed"
        | "open"
        | "requires_capture"
        | "requires_confirmation"
        | "uncaptured"
        | "partly_paid"
        | "under_review"
        | "warning_under_review" => "info",
        _ => "plain",
    };
    html! { span.badge.(tone) { (label(word)) } }
}

pub fn fault(name: &str) -> Markup {
    html! { span.badge.fault title="A fault fired" { (super::icons::icon("faults")) (name) } }
}

pub fn http_status(status: u64) -> Markup {
    let tone = match status {
        ..300 => "good",
        300..500 => "warn",
        _ => "bad",
    };
    html! { span.status.(tone) { (status) } }
}

/// A message of the API's, whose backticks mark code.
pub fn prose(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// A titled box. `more` is the address of all that it shows a part of.
pub fn card(title: &str, more: Option<&str>, content: &Markup) -> Markup {
    html! {
        section.card id={ "card-" (title.replace(' ', "-")) } {
            header {
                h2 { (title) }
                @if let Some(address) = more { a href=(address) aria-label={ "See all: " (title) } { "See all" } }
            }
            (content)
        }
    }
}

pub fn table(headings: &[&str], rows: &[Markup], when_empty: &str) -> Markup {
    let is_figure = |heading: &str| {
        [
            "Amount",
            "Total",
            "Balance",
            "Available",
            "Spent",
            "Unit price",
            "Fee",
            "Net",
            "Cleo balance",
        ]
        .contains(&heading)
    };
    html! {
        @if rows.is_empty() {
            p.empty { (prose(when_empty)) }
        } @else {
            div.scrolls {
                table style=(labels_for_a_phone(headings)) {
                    thead { tr { @for heading in headings {
                        th.figure[is_figure(heading)] scope="col" {
                            @if heading.is_empty() { span.unseen { "Actions" } } @else { (heading) }
                        }
                    } } }
                    tbody { @for row in rows { (row) } }
                }
            }
        }
    }
}

/// With no room for headings, the style sheet puts `--label-N` before the cells of column N.
fn labels_for_a_phone(headings: &[&str]) -> String {
    let label =
        |(heading, place): (&&str, u8)| format!("--label-{place}:'{}'", heading.replace('\'', ""));
    let labels: Vec<_> = headings.iter().zip(1..9).skip(1).map(label).collect();
    labels.join(";")
}

/// Ends a list that is cut short: why, and links to the rest.
pub fn rest(note: &str, links: &[(impl AsRef<str>, String)]) -> Markup {
    html! { p.rest { span.soft { (note) } @for (text, address) in links { " " a href=(address) { (text.as_ref()) } } } }
}

/// A button that opens a panel.
pub fn dropdown(label: &str, panel: &Markup) -> Markup {
    html! { details.dropdown data-action=(label) { summary.button { (label) } div { (panel) } } }
}

pub fn pager(newest: Option<String>, older: Option<String>) -> Markup {
    html! {
        @if newest.is_some() || older.is_some() {
            nav.pager aria-label="Pages" {
                @if let Some(address) = newest { a.button href=(address) { "Newest" } }
                @if let Some(address) = older { a.button href=(address) rel="next" { "Older" } }
            }
        }
    }
}

pub fn command(line: &str) -> Markup {
    html! { div.command { pre { (line) } button type="button" data-copy { "Copy" } } }
}
