//! What uploaded files would load, or why they cannot.

use maud::{Markup, html};

use super::files::{Content, Source};
use crate::dashboard::view::widgets;
use crate::engine::system;
use crate::primitives::id::base32;
use crate::primitives::text::counted;
use crate::sheets::SheetReport;

/// Of one sheet. The others are counted.
const SHOWN_NOTES: usize = 200;

/// The sheets' messages name the command line's options, which are fields here.
const AS_FIELDS: [(&str, &str); 9] = [
    (
        "Add --dates mdy or --dates dmy",
        "Choose the order under Dates",
    ),
    (
        "Add --decimal point or --decimal comma",
        "Choose the mark under Decimals",
    ),
    (
        ", as in --encoding windows-1252",
        " under Encoding, such as windows-1252",
    ),
    (
        "--column, as in --column ",
        "a line under Columns, such as ",
    ),
    ("with --column ", "under Columns, as "),
    ("add --column ", "add this under Columns: "),
    ("--column", "Columns"),
    ("--dates", "the choice under Dates"),
    ("--as-of", "the As of date"),
];

fn in_words(message: &str) -> Markup {
    let reword = |text: String, (option, field): &(&str, &str)| text.replace(option, field);
    widgets::prose(&AS_FIELDS.iter().fold(message.to_owned(), reword))
}

/// `was_other` if the person pressed the button of another preview.
pub fn of(source: &Source, was_other: bool) -> Markup {
    html! {
        @if was_other {
            section.verdict.warn role="alert" { p { "These are not the files and choices that you previewed, so nothing was replaced. Look at this preview first." } }
        }
        @match &source.content {
            Content::Sheets(report) => {
                @for it in &report.sheets { (sheet(it)) }
                @if !report.remarks.is_empty() { ul.card.notes { @for remark in &report.remarks { li { (in_words(remark)) } } } }
            }
            Content::Document(name, kind) => section.card {
                header { h2 { (name) } }
                ul.notes { li { "It is a " (kind) ". It is checked as it loads, and one that is refused changes nothing." } }
            },
        }
        section.verdict.warn.heading {
            div {
                h2 { "Nothing has been replaced yet" }
                p { "Loading erases all that this business has: its data, keys, journal, endpoints, rules and settings. Its tokens stay." }
                noscript { p { "Choose the same files again above, and then press this button." } }
            }
            input type="hidden" name="key" value=(base32(system::entropy()));
            button.primary name="previewed" value=(source.digest) { "Replace the data" }
        }
    }
}

fn sheet(sheet: &SheetReport) -> Markup {
    let ignored: Vec<_> = sheet
        .columns
        .iter()
        .filter(|it| it.1.is_none())
        .map(|it| &*it.0)
        .collect();
    let left_out = sheet.notes.len().saturating_sub(SHOWN_NOTES);
    html! {
        section.card {
            header { h2 { (sheet.name) } }
            dl.facts {
                dt { "Totals" } dd { (sheet.totals.join("\n")) }
                dt { "Columns read" }
                dd.marks {
                    @for (header, field) in &sheet.columns {
                        @if let Some(field) = field {
                            span.column { @if header.is_empty() { "Its headings" } @else { (header) } span.soft { " as " } code { (field) } }
                        }
                    }
                }
                @if !ignored.is_empty() { dt { "Columns ignored" } dd { (ignored.join(", ")) } }
            }
            @if !sheet.notes.is_empty() {
                ul.notes {
                    @for (line, text) in sheet.notes.iter().take(SHOWN_NOTES) {
                        li { @if let Some(line) = line { strong { "Line " (line) ": " } } (in_words(text)) }
                    }
                }
            }
            @if left_out > 0 { p.rest { span.soft { (counted(left_out, "more note")) " not shown. " code { "playmoney import" } " prints them all." } } }
        }
    }
}

/// `message` has a line for each problem.
pub fn refusal(message: &str) -> Markup {
    html! {
        section.verdict.bad role="alert" {
            h2 { "These files cannot be loaded as they are" }
            @for line in message.lines() { p { (in_words(line)) } }
        }
    }
}
