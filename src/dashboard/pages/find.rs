//! From a pasted id or key to its page, and from any other words to what has them.

use maud::html;

use super::excerpt::Excerpt;
use super::glossary::TIMELINE;
use super::requests;
use crate::dashboard::collections::{self, Collection};
use crate::dashboard::search::folding::unquoted;
use crate::dashboard::search::{Wanted, exists};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{fields, widgets};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::books::Books;
use crate::engine::requests::journal::{self, Search};
use crate::primitives::error::{Code, Result};

const ROWS: u8 = 8;

pub enum Found {
    One { address: String },
    Several(Page),
}

pub async fn search(viewer: &Viewer<'_>) -> Result<Found> {
    let typed = viewer.parameter("q").unwrap_or_default();
    let (wanted, key) = (unquoted(&typed), key_called(viewer, &typed).await?);
    let key_page = key.map(|it| viewer.links.key(it));
    // Keys come first, because clients often make them from ids.
    if let Some(address) = address_of_id(viewer, wanted).await? {
        return Ok(Found::One {
            address: key_page.unwrap_or(address),
        });
    }
    let mut excerpts = matches(viewer, wanted, |it| it.has_words).await?;
    if let Some(address) = key_page.filter(|_| excerpts.is_empty()) {
        return Ok(Found::One { address });
    }
    // Events and requests are many, and have only their ids to be found by.
    let (words, mut calls) = (Wanted::new(wanted), Vec::new());
    if excerpts.is_empty() && words.may_be_part_of_an_id() {
        excerpts = matches(viewer, wanted, |it| !it.has_words).await?;
        let search = Search {
            id_part: Some(words.words),
            ..Search::default()
        };
        calls = requests::fetch(viewer, search, i64::MAX, i64::from(ROWS) + 1).await?;
    }
    if excerpts.is_empty() && calls.is_empty() {
        let dropped = requests::dropped(viewer).await?.unwrap_or_default();
        return Err(Code::NotFound.because(format!(
            "No resource, request or idempotency key of this business is called that, and no id, \
             name, email, memo or number has it. {dropped}"
        )));
    }
    // A contact or a customer comes before its payments.
    excerpts.sort_by_key(|it| !["contacts", "customers"].contains(&it.collection.slug));
    let more_calls = calls.split_off(calls.len().min(ROWS.into()));
    let content = html! {
        @if let Some(key) = key { p { "It is also an idempotency key: " (fields::key(viewer, key)) } }
        @for excerpt in &excerpts { (widgets::card(excerpt.title(), None, &excerpt.table_and_rest(viewer))) }
        @if !calls.is_empty() { (widgets::card("Requests", None, &requests::table(viewer, &calls, None))) }
        @if !more_calls.is_empty() { p.soft { "Only the newest requests are shown. Type more of the id." } }
    };
    Ok(Found::Several(Page::headed(
        &format!("Results for “{wanted}”"),
        "",
        &content,
    )))
}

/// A key may itself have quotes.
async fn key_called<'t>(viewer: &Viewer<'_>, typed: &'t str) -> Result<Option<&'t str>> {
    for name in [typed, unquoted(typed)] {
        if exists(viewer.call(TIMELINE, arguments([("key", name)])).await)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

async fn matches(
    viewer: &Viewer<'_>,
    wanted: &str,
    is_searched: fn(&Collection) -> bool,
) -> Result<Vec<Excerpt>> {
    let mut excerpts = Vec::new();
    for collection in collections::ALL.iter().filter(|it| is_searched(it)) {
        let read = |filter| Excerpt::read(viewer, collection, arguments([(filter, wanted)]), ROWS);
        let newest = read("q").await?;
        // A whole external id comes first, however many newer ones begin with it.
        if newest.is_cut() {
            excerpts.extend(
                read("externalId")
                    .await
                    .ok()
                    .filter(|it| !newest.includes(it)),
            );
        }
        excerpts.push(newest);
    }
    excerpts.retain(|it| !it.is_empty());
    Ok(excerpts)
}

async fn address_of_id(viewer: &Viewer<'_>, id: &str) -> Result<Option<String>> {
    if !id
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    {
        return Ok(None);
    }
    if let Some(collection) = collections::of_id(id) {
        let is_there = exists(viewer.get(collection, id).await)?;
        return Ok(is_there.then(|| viewer.links.resource(collection, id)));
    }
    let id = id.to_owned();
    let find = async move |books: &mut Books| journal::sequence_of(books, &id).await;
    let place = viewer.tenant.with_books(find).await?;
    Ok(place.map(|place| viewer.links.request(place)))
}
