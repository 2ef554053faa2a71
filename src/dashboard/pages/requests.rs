//! The journal: the feed of requests, and one request in full.

use maud::{Markup, html};
use serde_json::Value;
use serde_json::value::RawValue;

use super::key::{self, Glossary};
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{fields, json, widgets};
use crate::dashboard::visit::Visit;
use crate::engine::journal::{Entry, Outcome, Search, Transport};
use crate::primitives::error::{Code, Error, Result};

const PAGE_SIZE: u8 = 50;
const NONE_YET: &str = "No requests yet. Calls to Cleo and Penny appear here as they arrive.";

pub async fn list(visit: &Visit<'_>) -> Result<Page> {
    let number = |name| {
        let parsed = visit
            .parameter(name)
            .map(|text| text.parse::<i64>())
            .transpose();
        parsed.map_err(|_| Error::invalid(name, "must be a whole number"))
    };
    let before = number("before")?;
    let search = Search {
        method: visit.parameter("method"),
        path: visit.parameter("path"),
        key: None,
        status: number("status")?,
    };
    let mut entries = fetch(
        visit,
        search,
        before.unwrap_or(i64::MAX),
        i64::from(PAGE_SIZE) + 1,
    )
    .await?;
    let has_more = entries.len() > usize::from(PAGE_SIZE);
    entries.truncate(PAGE_SIZE.into());

    let mut query = visit.query();
    query.remove("before");
    let filters = || {
        query
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
    };
    let last = entries
        .last()
        .filter(|_| has_more)
        .map(|entry| entry.sequence.to_string());
    let row = |entry: &Entry| {
        html! {
            tr id=(entry.id) {
                td { (line(visit, entry)) }
                td { (marks(entry)) }
                td { @if let Some(name) = &entry.key { (key::link(visit, name)) } }
                td { (widgets::time(entry.received_at, widgets::SECOND)) }
            }
        }
    };
    let rows: Vec<_> = entries.iter().map(row).collect();
    let when_empty = if query.is_empty() {
        NONE_YET
    } else {
        "No requests match."
    };
    let content = html! {
        (filter_form(visit))
        section.card { (widgets::table(&["Request", "What happened", "Key", "Received"], &rows, when_empty)) }
        (widgets::pager(
            before.map(|_| visit.link_with("/requests", filters())),
            last.as_deref().map(|last| visit.link_with("/requests", filters().chain([("before", last)]))),
        ))
    };
    Ok(Page::headed(
        "Requests",
        "What each client asked, what was done, and what it was told.",
        &content,
    ))
}

fn filter_form(visit: &Visit) -> Markup {
    let chosen = visit.parameter("method");
    html! {
        form.filters {
            select name="method" aria-label="Method" {
                option value="" { "Any method" }
                @for method in ["GET", "POST", "PATCH", "DELETE"] { option selected[chosen.as_deref() == Some(method)] { (method) } }
            }
            input name="path" value=[visit.parameter("path")] placeholder="Path, such as /v1/payments" aria-label="Path";
            input name="status" value=[visit.parameter("status")] type="number" min="100" max="599" placeholder="Status" aria-label="Status";
            button { "Filter" }
        }
    }
}

/// The newest requests, in little room.
pub fn feed(visit: &Visit, entries: &[Entry]) -> Markup {
    let row = |entry: &Entry| html! { tr id=(entry.id) { td { (line(visit, entry)) } td { (marks(entry)) } } };
    widgets::table(
        &["Request", "What happened"],
        &entries.iter().map(row).collect::<Vec<_>>(),
        NONE_YET,
    )
}

pub fn line(visit: &Visit, entry: &Entry) -> Markup {
    html! {
        a.row.request href=(visit.link(format_args!("/requests/{}", entry.sequence))) {
            (status(entry)) " " span.method { (entry.method) } " " (entry.path)
        }
    }
}

fn status(entry: &Entry) -> Markup {
    html! {
        @if let Some(status) = entry.status {
            (widgets::http_status(status.into()))
        } @else {
            span.status.plain title="No answer" { "···" }
        }
    }
}

/// All that sets a request apart from one that simply ran.
pub fn marks(entry: &Entry) -> Markup {
    html! {
        span.marks {
            @if !matches!(entry.outcome, Outcome::Executed | Outcome::Refused) { (widgets::badge(&entry.outcome.to_string())) }
            @if let Some(fault) = &entry.fault { (widgets::fault(fault)) }
            @if !entry.answer_sent && entry.ended_at.is_some() { (widgets::badge("answer_lost")) }
            @if let Some(code) = &entry.code { code { (code) } }
            @if entry.transport == Transport::Mcp { span.badge.plain { "MCP" } }
            @if entry.by_test { (widgets::badge("test")) }
        }
    }
}

/// `place` is the request's number in the order of arrival.
pub async fn detail(visit: &Visit<'_>, place: &str) -> Result<Page> {
    let missing = || {
        Code::NotFound
            .because("The journal has no such request. It keeps the newest 10,000, until a reset.")
    };
    let place: i64 = place.parse().map_err(|_| missing())?;
    let mut newest = fetch(visit, Search::default(), place.saturating_add(1), 1).await?;
    let entry = newest
        .pop_if(|entry| entry.sequence == place)
        .ok_or_else(missing)?;
    let glossary = Glossary::of(visit)?;
    let created = entry
        .location
        .as_deref()
        .and_then(|location| location.rsplit('/').next());
    let facts = html! {
        dl.facts {
            dt { "Outcome" } dd { (widgets::badge(&entry.outcome.to_string())) " " (glossary.meaning("Outcome", entry.outcome)) }
            @if let Some(name) = &entry.key { dt { "Key" } dd { (key::link(visit, name)) } }
            @if let Some(reason) = entry.reason { dt { "Why" } dd { (glossary.meaning("Reason", reason)) } }
            @if let Some(id) = created { dt { "Resource" } dd { (fields::reference(visit, id, None)) } }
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
                p.crumbs { a href=(visit.link("/requests")) { "Requests" } " / " code { (entry.id) } }
                h1 { (entry.method) " " (entry.path) " " (status(&entry)) " " (marks(&entry)) }
            }
        }
        (widgets::card("Details", None, &facts))
        div.halves {
            (widgets::card("Body", None, &body(entry.request_body.as_deref())))
            @if entry.status.is_some() { (widgets::card(answer, None, &body(entry.response_body.as_deref()))) }
        }
    };
    Ok(Page {
        title: format!("{} {}", entry.method, entry.path),
        content,
    })
}

fn body(body: Option<&RawValue>) -> Markup {
    let value = body.and_then(|body| serde_json::from_str::<Value>(body.get()).ok());
    html! {
        @if let Some(value) = value { (json::block(&value)) } @else { p.empty { "No body is recorded." } }
    }
}

async fn fetch(visit: &Visit<'_>, search: Search, before: i64, limit: i64) -> Result<Vec<Entry>> {
    visit
        .tenant
        .with_books(async move |books| search.fetch(books, before, limit).await)
        .await
}
