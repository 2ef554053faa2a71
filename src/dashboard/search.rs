//! Looking through all of a collection for words or a number.
//!
//! No index holds words, so it reads every record, in short transactions between which other
//! requests run.

use rust_decimal::Decimal;
use serde_json::Value;

use super::collections::{self, Collection};
use super::view::fields;
use super::view::json::Members;
use super::viewer::Viewer;
use crate::engine::books::Books;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money;
use crate::primitives::text::excerpt;

const READ_AT_ONCE: i64 = 500;

/// The texts that a search looks through.
const WORDS: &[&str] = &[
    "name",
    "email",
    "memo",
    "invoiceNumber",
    "externalId",
    "last4",
    "url",
    "description",
    "merchant_name",
    "cardholder_name",
    "client_reference",
];

pub struct Wanted {
    /// In lower case.
    words: String,
    amount: Option<Decimal>,
    invoice_number: Option<i64>,
    /// A match has one of these in its JSON, so most records need no parsing.
    traces: Vec<String>,
}

impl Wanted {
    pub fn new(typed: &str) -> Self {
        let words = typed.to_lowercase();
        let amount = number_in(&words).map(|it| it.normalize());
        let invoice_number = words.trim_start_matches('#').parse().ok();
        let cents = amount.and_then(|it| Some(it.checked_mul(Decimal::ONE_HUNDRED)?.normalize()));
        let quoted = Value::from(words.as_str()).to_string();
        let traces = [
            quoted.get(1..quoted.len() - 1).map(str::to_owned),
            amount.map(|it| format!(r#""amount":"{it}"#)),
            cents.map(|it| format!(r#""amount":{it}"#)),
            cents.map(|it| format!(r#""amount":-{it}"#)),
            cents.map(|it| format!(r#""total":{it}"#)),
            invoice_number.map(|it| format!(r#""number":{it}"#)),
        ];
        Self {
            words,
            amount,
            invoice_number,
            traces: traces.into_iter().flatten().collect(),
        }
    }

    fn may_be_in(&self, document: &str) -> bool {
        let document = document.to_lowercase();
        self.traces.iter().any(|it| document.contains(it))
    }

    fn is_in(&self, record: &Value) -> bool {
        let has_it = |(field, value): (&String, &Value)| match (field.as_str(), value) {
            ("amount" | "total", _) => {
                self.amount.is_some() && self.amount == number_in(&fields::amount(record, field))
            }
            ("number", _) => self.invoice_number.is_some_and(|number| value == number),
            (_, Value::String(text)) => {
                WORDS.contains(&field.as_str()) && text.to_lowercase().contains(&self.words)
            }
            (_, Value::Array(lines)) => lines.iter().any(|line| self.is_in(line)),
            (_, nested) => self.is_in(nested),
        };
        record.as_object().into_iter().flatten().any(has_it)
    }
}

fn number_in(sum: &str) -> Option<Decimal> {
    money::decimal_of(&sum.replace(['$', ',', '-'], "").into())
}

/// The id and the sequence of up to `limit` records that have what is `wanted` and pass `filter`,
/// newest first. There are fewer only if no older one matches.
pub async fn scan(
    viewer: &Viewer<'_>,
    collection: &Collection,
    wanted: &Wanted,
    filter: impl Fn(&Value) -> bool,
    mut before: i64,
    limit: usize,
) -> Result<Vec<(String, i64)>> {
    let no_words = || Error::invalid("q", "is not a filter of this list");
    let table = collection.searched.ok_or_else(no_words)?;
    let mut found = Vec::new();
    while found.len() < limit {
        let read =
            async move |books: &mut Books| books.documents(table, before, READ_AT_ONCE).await;
        let documents = viewer.tenant.with_books(read).await?;
        let Some(&(_, oldest)) = documents.last() else {
            break;
        };
        before = oldest;
        for (document, sequence) in documents.iter().filter(|it| wanted.may_be_in(&it.0)) {
            let stored: Value = serde_json::from_str(document)?;
            // An endpoint is stored beside its secrets.
            let record = stored.get("shown").unwrap_or(&stored);
            // One table may hold several collections.
            let id = collection.id_of(record);
            let is_listed = collections::of_id(id).is_some_and(|it| it.slug == collection.slug);
            if is_listed && wanted.is_in(record) && filter(record) {
                found.push((id.to_owned(), *sequence));
            }
        }
    }
    found.truncate(limit);
    Ok(found)
}

/// The id of the one resource that has this id, or this whole name in any letter case.
pub async fn id_of(viewer: &Viewer<'_>, collection: &Collection, typed: &str) -> Result<String> {
    if exists(viewer.get(collection, typed).await)? {
        return Ok(typed.to_owned());
    }
    let wanted = Wanted::new(typed);
    let has_name = |it: &Value| it.text("name").to_lowercase() == wanted.words;
    let mut found = scan(viewer, collection, &wanted, has_name, i64::MAX, 2).await?;
    let (kind, name) = (collection.kind, excerpt(typed, 100));
    let problem = match found.pop() {
        Some((id, _)) if found.is_empty() => return Ok(id),
        Some(_) => format!(
            "More than one {kind} is called “{name}”. Search for it, and type the id of the one that you mean."
        ),
        None => format!("No {kind} has the id or the whole name “{name}”."),
    };
    Err(Code::ValidationError.because(problem))
}

pub fn exists<T>(read: Result<T>) -> Result<bool> {
    match read {
        Err(error) if matches!(error.code, Code::NotFound | Code::ValidationError) => Ok(false),
        read => read.map(|_| true),
    }
}
