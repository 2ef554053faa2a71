//! Looking through all of a collection for words, a number or a part of an id.
//!
//! No index holds words, so it reads every record, in short transactions between which other
//! requests run.

pub mod folding;
mod wanted;

use serde_json::Value;

use self::folding::fold;
pub use self::wanted::Wanted;
use super::collections::{Collection, Group, cleo, stripe};
use super::view::json::Members;
use super::viewer::Viewer;
use crate::engine::books::Books;
use crate::engine::records::Filters;
use crate::primitives::error::{Code, Result};
use crate::primitives::text::excerpt;

const READ_AT_ONCE: i64 = 500;

/// How many names are suggested for one that is not whole.
const SUGGESTIONS: usize = 5;

/// The id and the sequence of each match, newest first.
pub type Matches = Vec<(String, i64)>;

/// Up to `limit` records that have the `words`, if any, and whose fields have these values.
/// There are fewer only if no older one matches.
pub async fn find(
    viewer: &Viewer<'_>,
    collection: &Collection,
    words: Option<&str>,
    values: &[(&str, &str)],
    before: i64,
    limit: usize,
) -> Result<Matches> {
    let has_value = |record: &Value, field, wanted: &str| match record.member(field) {
        Value::String(text) => text == wanted,
        other => wanted.parse::<Value>().is_ok_and(|it| it == *other),
    };
    let passes = |record: &Value| {
        values
            .iter()
            .all(|(field, it)| has_value(record, field, it))
    };
    let Some(words) = words else {
        let may_pass = |document: &str| values.iter().all(|(_, it)| document.contains(it));
        return scan(viewer, collection, may_pass, passes, before, limit).await;
    };
    let mut wanted = Wanted::new(words);
    if let Some(parties) = parties_of(collection) {
        let (may_be, is) = (
            |it: &str| wanted.may_be_in(it),
            |it: &Value| wanted.is_in(it),
        );
        let named = scan(viewer, parties, may_be, is, i64::MAX, usize::MAX).await?;
        wanted.parties = named.into_iter().map(|(id, _)| id).collect();
    }
    let has_it = |record: &Value| {
        wanted.is_in_id(collection.id_of(record), collection.kind)
            || (collection.has_words && wanted.is_in(record))
    };
    let is_match = |record: &Value| has_it(record) && passes(record);
    scan(
        viewer,
        collection,
        |it| wanted.may_be_in(it),
        is_match,
        before,
        limit,
    )
    .await
}

/// The contacts or the customers, if their pages list this collection.
fn parties_of(collection: &Collection) -> Option<&'static Collection> {
    let parties = match collection.group {
        Group::Stripe => &stripe::CUSTOMERS,
        _ => &cleo::CONTACTS,
    };
    let is_listed = parties
        .related
        .iter()
        .any(|(it, _)| it.slug == collection.slug);
    is_listed.then_some(parties)
}

/// `may_match` looks at a record's JSON, and spares most of them the parsing that `is_match` needs.
async fn scan(
    viewer: &Viewer<'_>,
    collection: &Collection,
    may_match: impl Fn(&str) -> bool,
    is_match: impl Fn(&Value) -> bool,
    mut before: i64,
    limit: usize,
) -> Result<Matches> {
    let (table, mut found) = (collection.table, Vec::new());
    while found.len() < limit {
        let filters = Filters::default().and_any("kind", collection.kind_in_table);
        let read = async move |books: &mut Books| {
            books.documents(table, &filters, before, READ_AT_ONCE).await
        };
        let documents = viewer.tenant.with_books(read).await?;
        let Some(&(_, oldest)) = documents.last() else {
            break;
        };
        before = oldest;
        for (document, sequence) in documents.iter().filter(|it| may_match(&it.0)) {
            let stored: Value = serde_json::from_str(document)?;
            // An endpoint is stored beside its secrets.
            let record = stored.get("shown").unwrap_or(&stored);
            if is_match(record) {
                found.push((collection.id_of(record).to_owned(), *sequence));
            }
        }
    }
    found.truncate(limit);
    Ok(found)
}

/// The id of the one resource that has this id or this whole name. A refusal is about `field`.
pub async fn id_of(
    viewer: &Viewer<'_>,
    collection: &Collection,
    field: &str,
    typed: &str,
) -> Result<String> {
    if exists(viewer.get(collection, typed).await)? {
        return Ok(typed.to_owned());
    }
    let (wanted, whole) = (Wanted::new(typed), fold(typed));
    let may_be = |it: &str| wanted.may_be_in(it);
    let is_called = |it: &Value| fold(it.text("name")) == whole;
    let mut found = scan(viewer, collection, may_be, is_called, i64::MAX, 2).await?;
    let name = excerpt(typed, 100);
    let problem = match found.pop() {
        Some((id, _)) if found.is_empty() => return Ok(id),
        Some(_) => format!(
            "More than one is called “{name}”. Search for it, and type the id of the one that you mean."
        ),
        None => {
            let has_it = |it: &Value| fold(it.text("name")).contains(&whole);
            let mut names = Vec::new();
            for (id, _) in scan(viewer, collection, may_be, has_it, i64::MAX, SUGGESTIONS).await? {
                names.push(format!(
                    "“{}”",
                    viewer.get(collection, &id).await?.text("name")
                ));
            }
            let guess =
                (!names.is_empty()).then(|| format!(" Did you mean {}?", names.join(" or ")));
            format!(
                "None has the id or the whole name “{name}”.{}",
                guess.unwrap_or_default()
            )
        }
    };
    Err(Code::ValidationError
        .because(&problem)
        .detail(field, problem))
}

pub fn exists<T>(read: Result<T>) -> Result<bool> {
    match read {
        Err(error) if matches!(error.code, Code::NotFound | Code::ValidationError) => Ok(false),
        read => read.map(|_| true),
    }
}
