//! The forms that bring a business's data in, and take it out.

use maud::{Markup, html};

use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;

/// What the person has said of how to read the sheets, as it was typed.
#[derive(Clone, Default)]
pub struct Choices {
    pub dates: String,
    pub decimal: String,
    pub encoding: String,
    pub as_of: String,
    pub columns: String,
}

const UNDECIDED: (&str, &str) = ("", "As the sheet shows");
const DATES: &[(&str, &str)] = &[
    UNDECIDED,
    ("mdy", "Month first"),
    ("dmy", "Day first"),
    ("ymd", "Year first"),
];
const DECIMALS: &[(&str, &str)] = &[UNDECIDED, ("point", "1,234.50"), ("comma", "1.234,50")];

pub fn show(viewer: &Viewer) -> Page {
    with_result(viewer, &Choices::default(), &html! {})
}

/// `result` is a preview or a refusal. It is inside the form, whose files its button sends again.
pub fn with_result(viewer: &Viewer, choices: &Choices, result: &Markup) -> Page {
    let download = html! {
        form.fields action=(viewer.links.to("/snapshot")) {
            p.soft.wide {
                "A snapshot is this whole business in one file, which any playmoney server can load. "
                "It holds no token. It does hold the endpoints' signing secrets."
            }
            button { "Download a snapshot" }
        }
    };
    let content = html! {
        form #upload method="post" action=(viewer.links.to("/upload")) enctype="multipart/form-data" {
            (widgets::card("Import", None, &fields(choices)))
            div #result { (result) }
        }
        (widgets::card("Export", None, &download))
    };
    Page::headed(
        "Import and export",
        "Load your own books, or hand this business to a colleague.",
        &content,
    )
}

fn fields(choices: &Choices) -> Markup {
    let select = |name: &str, options: &[(&str, &str)], chosen: &str| {
        html! { select name=(name) { @for (value, words) in options { option value=(value) selected[*value == chosen] { (words) } } } }
    };
    html! {
        div.fields {
            label.wide {
                "Files: CSV sheets of vendors, customers, bills and invoices, or one fixture or snapshot"
                input type="file" name="files" multiple required accept=".csv,.tsv,.txt,.yaml,.yml,.json";
            }
            label { "Dates" (select("dates", DATES, &choices.dates)) }
            label { "Decimals" (select("decimal", DECIMALS, &choices.decimal)) }
            label { "Encoding" input name="encoding" value=(choices.encoding) placeholder="UTF-8" list="encodings"; }
            label { "As of: the day that becomes today" input type="date" name="asOf" value=(choices.as_of); }
            label.wide {
                "Columns: one to a line, for a header that is not understood"
                textarea name="columns" placeholder="Supplier=contact\nCost centre=ignore" { (choices.columns) }
            }
            datalist #encodings { @for name in ["windows-1252", "windows-1250", "macintosh", "shift_jis", "gbk"] { option value=(name) {} } }
            button.primary { "Preview" }
        }
    }
}
