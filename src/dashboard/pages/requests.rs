//! The journal: the feed of requests, and one request in full.

use maud::{Markup, html};
use serde_json::Value;
use serde_json::value::RawValue;

use super::glossary::Glossary;
use crate::dashboard::collections;
use crate::dashboard::names::Names;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{fields, json, widgets};
use crate::dashboard::viewer::{Viewer, number_in, texts};
use crate::engine::books::Books;
use crate::engine::requests::journal::{self, JournalEntry, Outcome, Search, Transport};
use crate::primitives::error::{Code, Result};

const PAGE_SIZE: u8 = 50;
/// More than any route has segments.
const MOST_PATH_PARTS: usize = 8;
const NONE_YET: &str = "No requests yet. Calls to the API appear here as they arrive.";
pub const IGNORED: &str = "This route ignores keys, so a retry runs again.";

pub async fn list(viewer: &Viewer<'_>) -> Result<Page> {
    let before = number_in(viewer.http, "before")?;
    let search = Search {
        method: viewer.parameter("method"),
        path_parts: parts_of(&viewer.parameter("path").unwrap_or_default()),
        status: number_in(viewer.http, "status")?,
        ..Search::default()
    };
    let mut entries = fetch(
        viewer,
        search,
        before.unwrap_or(i64::MAX),
        i64::from(PAGE_SIZE) + 1,
    )
    .await?;
    let has_more = entries.len() > usize::from(PAGE_SIZE);
    entries.truncate(PAGE_SIZE.into());

    let mut query = viewer.query();
    query.remove("before");
    let last = entries
        .last()
        .filter(|_| has_more)
        .map(|entry| entry.sequence.to_string());
    let when_empty = (!query.is_empty()).then_some("No requests match.");
    let content = html! {
        (filter_form(viewer))
        section.card { (table(viewer, &entries, when_empty)) }
        @if let Some(note) = dropped(viewer).await? { p.soft { (note) } }
        (widgets::pager(
            before.map(|_| viewer.links.with("/requests", texts(&query))),
            last.as_deref().map(|last| viewer.links.with("/requests", texts(&query).chain([("before", last)]))),
        ))
    };
    Ok(Page::headed(
        "Requests",
        "What each client asked, what was done, and what it was told.",
        &content,
    ))
}

/// The texts that a path must have, for a filter such as `cancel` or `/v1/payments/{id}/cancel`.
/// A pasted URL loses its host and its query.
fn parts_of(filter: &str) -> Vec<String> {
    let filter = filter
        .split('?')
        .next()
        .unwrap_or(filter)
        .to_ascii_lowercase();
    let after_host = filter.split_once("://").map(|(_, url)| {
        url.find('/')
            .and_then(|it| url.get(it..))
            .unwrap_or_default()
    });
    let pieces = after_host.unwrap_or(&filter).split(['*', ' ', '{']);
    let parts = pieces.map(|it| it.split_once('}').map_or(it, |(_, after)| after));
    parts
        .filter(|it| !it.is_empty())
        .take(MOST_PATH_PARTS)
        .map(str::to_owned)
        .collect()
}

fn filter_form(viewer: &Viewer) -> Markup {
    let chosen = viewer.parameter("method");
    html! {
        form.filters {
            select name="method" aria-label="Method" {
                option value="" { "Any method" }
                @for method in ["GET", "POST", "PATCH", "DELETE"] { option selected[chosen.as_deref() == Some(method)] { (method) } }
            }
            input name="path" value=[viewer.parameter("path")] placeholder="Part of a path, such as /cancel" aria-label="Path";
            input name="status" value=[viewer.parameter("status")] type="number" min="100" max="599" placeholder="Status" aria-label="Status";
            button { "Filter" }
        }
    }
}

pub fn table(viewer: &Viewer, entries: &[JournalEntry], when_empty: Option<&str>) -> Markup {
    let row = |entry: &JournalEntry| {
        html! {
            tr id=(entry.id) {
                td.whole { (line(viewer, entry)) }
                td { (marks(entry)) }
                td.whole { @if let Some(name) = entry.sent_key() { (fields::key(viewer, name)) } }
                td { (widgets::time(entry.received_at, widgets::SECOND)) }
            }
        }
    };
    let rows: Vec<_> = entries.iter().map(row).collect();
    widgets::table(
        &["Request", "What happened", "Key", "Received"],
        &rows,
        when_empty.unwrap_or(NONE_YET),
    )
}

pub fn line(viewer: &Viewer, entry: &JournalEntry) -> Markup {
    html! {
        a.row.request href=(viewer.links.request(entry.sequence)) {
            (status(entry)) " " span.method { (entry.method) } " " (entry.path)
        }
    }
}

/// What a request made, as it is now, or else what it answered. A lost answer is not in the journal.
pub async fn result_of(viewer: &Viewer<'_>, entry: &JournalEntry) -> Value {
    let id = made_by(entry).unwrap_or_default();
    let result = match (collections::of_id(id), &entry.response_body) {
        (Some(collection), _) => viewer.get(collection, id).await.ok(),
        (None, body) => body
            .as_ref()
            .and_then(|it| serde_json::from_str(it.get()).ok()),
    };
    result.unwrap_or_default()
}

fn made_by(entry: &JournalEntry) -> Option<&str> {
    entry.location.as_deref()?.rsplit('/').next()
}

pub async fn effect(viewer: &Viewer<'_>, entry: &JournalEntry) -> Markup {
    let result = result_of(viewer, entry).await;
    html! {
        @for field in ["amount", "status"] { (fields::brief(&result, field, &Names::default())) " " }
        @if let Some(id) = made_by(entry) { (fields::reference(viewer, id, None)) }
    }
}

fn status(entry: &JournalEntry) -> Markup {
    html! {
        @if let Some(status) = entry.status {
            (widgets::http_status(status.into()))
        } @else {
            span.status.plain title="No answer" { "···" }
        }
    }
}

/// The badges for whatever was unusual about a request, such as a fault or a replay.
pub fn marks(entry: &JournalEntry) -> Markup {
    html! {
        span.marks {
            @if !matches!(entry.outcome, Outcome::Executed | Outcome::Refused) { (widgets::badge(&entry.outcome.to_string())) }
            @for fault in &entry.faults.0 { (widgets::fault(&fault.to_string())) }
            @if !entry.answer_sent && entry.ended_at.is_some() { (widgets::badge("answer_lost")) }
            @if entry.ignored_key.is_some() { (widgets::badge("key_ignored")) }
            @if let Some(code) = &entry.code { code { (code) } }
            @if entry.transport == Transport::Mcp { span.badge.plain { "MCP" } }
            @if entry.by_test { (widgets::badge("test")) }
        }
    }
}

/// `place` is the request's number in the order of arrival.
pub async fn detail(viewer: &Viewer<'_>, place: &str) -> Result<Page> {
    let missing = || {
        Code::NotFound
            .because("The journal has no such request. It keeps the newest 10,000, until a reset.")
    };
    let place: i64 = place.parse().map_err(|_| missing())?;
    let mut newest = fetch(viewer, Search::default(), place.saturating_add(1), 1).await?;
    let entry = newest
        .pop_if(|entry| entry.sequence == place)
        .ok_or_else(missing)?;
    let glossary = Glossary::of(viewer)?;
    let facts = html! {
        dl.facts {
            dt { "Outcome" } dd { (widgets::badge(&entry.outcome.to_string())) " " (glossary.meaning("Outcome", entry.outcome)) }
            @if let Some(name) = &entry.key { dt { "Key" } dd { (fields::key(viewer, name)) } }
            @if let Some(name) = &entry.ignored_key { dt { "Key" } dd { (fields::key(viewer, name)) " " (IGNORED) } }
            @if let Some(reason) = glossary.reason(&entry) { dt { "Why" } dd { (reason) } }
            @if entry.location.is_some() { dt { "Resource" } dd { (effect(viewer, &entry).await) } }
            dt { "Operation" } dd { code { (entry.operation) } }
            @if let Some(query) = &entry.query { dt { "Query" } dd { code { (query) } } }
            @if let Some(seconds) = entry.retry_after { dt { "Retry after" } dd { (seconds) " s" } }
            dt { "Received" } dd { (widgets::time(entry.received_at, widgets::SECOND)) }
            @if let Some(ended) = entry.ended_at { dt { "Took" } dd { (ended.since(entry.started_at).as_millis()) " ms" } }
        }
    };
    let answer = if entry.answer_sent {
        "Answer"
    } else {
        "Answer that the client did not get"
    };
    let content = html! {
        header.heading {
            div {
                p.crumbs { a href=(viewer.links.to("/requests")) { "Requests" } " / " code { (entry.id) } }
                h1 { (entry.method) " " (entry.path) " " (status(&entry)) " " (marks(&entry)) }
            }
        }
        (widgets::card("Details", None, &facts))
        div.halves {
            (widgets::card("Body", None, &body(entry.request_body.as_deref())))
            @if entry.status.is_some() { (widgets::card(answer, None, &body(entry.response_body.as_deref()))) }
        }
    };
    Ok(Page::new(
        &format!("{} {}", entry.method, entry.path),
        content,
    ))
}

fn body(body: Option<&RawValue>) -> Markup {
    let value = body.and_then(|body| serde_json::from_str::<Value>(body.get()).ok());
    html! {
        @if let Some(value) = value { (json::block(&value)) } @else { p.empty { "No body is recorded." } }
    }
}

/// What a page must say if its answer rests on a journal that has lost its oldest requests.
pub async fn dropped(viewer: &Viewer<'_>) -> Result<Option<&'static str>> {
    let read = async |books: &mut Books| Ok(journal::is_truncated(books));
    let is_truncated = viewer.tenant.with_books(read).await?;
    Ok(is_truncated
        .then_some("The journal has dropped its oldest requests, which this page cannot count."))
}

pub async fn fetch(
    viewer: &Viewer<'_>,
    search: Search,
    before: i64,
    limit: i64,
) -> Result<Vec<JournalEntry>> {
    viewer
        .tenant
        .with_books(async move |books| search.fetch(books, before, limit).await)
        .await
}
