//! One idempotency key: every attempt under it, and why each got its answer.

use std::collections::HashSet;

use maud::{Markup, html};

use super::glossary::{Glossary, TIMELINE};
use super::requests;
use crate::dashboard::view::json::Members;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::requests::journal::{JournalEntry, Outcome, Search};
use crate::primitives::error::Result;

const READ_AT_ONCE: i64 = 250;

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let name = viewer.parameter("name").unwrap_or_default();
    let timeline = viewer.call(TIMELINE, arguments([("key", &name)])).await?;
    let attempts: Vec<JournalEntry> = serde_json::from_value(timeline.member("attempts").clone())?;
    let all = with_older(viewer, &name, &attempts).await?;
    let glossary = Glossary::of(viewer)?;
    let steps = html! {
        @if all.len() > attempts.len() { p.rest { span.soft { "The newest " (attempts.len()) " of " (all.len()) " are shown." } } }
        ol.timeline {
            @for attempt in &attempts {
                li.(attempt.outcome) id=(attempt.id) {
                    div {
                        (requests::line(viewer, attempt)) " " (requests::marks(attempt))
                        p.soft { (glossary.reason(attempt).unwrap_or_else(|| glossary.meaning("Outcome", attempt.outcome))) @if attempt.ignored_key.is_some() { " " (requests::IGNORED) } }
                    }
                    (widgets::time(attempt.received_at, widgets::SECOND))
                }
            }
        }
    };
    let scopes = html! {
        dl.facts {
            @for scope in timeline.items("scopes") {
                dt { code { (scope.text("scope")) } }
                dd { (widgets::badge(scope.text("state"))) " " (glossary.meaning("KeyState", scope.text("state"))) }
            }
        }
    };
    let is_only_ignored =
        timeline.items("scopes").is_empty() && all.iter().all(|it| it.ignored_key.is_some());
    let content = html! {
        header.heading {
            div {
                p.crumbs { a href=(viewer.links.to("/requests")) { "Requests" } " / Idempotency key" }
                @if is_only_ignored {
                    h1 { (name) " " (widgets::badge("key_ignored")) }
                    p.soft { "It was sent only to routes that ignore keys, so it protected nothing." }
                } @else {
                    h1 { (name) " " (widgets::badge(timeline.text("state"))) }
                    p.soft { (glossary.meaning("KeyState", timeline.text("state"))) }
                }
            }
        }
        (money_moved(viewer, &all, requests::dropped(viewer).await?).await)
        (widgets::card("Attempts", None, &steps))
        @if timeline.items("scopes").len() > 1 { (widgets::card("A separate key in each scope", None, &scopes)) }
    };
    Ok(Page::new(&name, content))
}

/// The attempts that the timeline had no room for, and then its own.
async fn with_older(
    viewer: &Viewer<'_>,
    name: &str,
    newest: &[JournalEntry],
) -> Result<Vec<JournalEntry>> {
    let search = Search {
        key: Some(name.to_owned()),
        ..Search::default()
    };
    let mut all: Vec<_> = newest.iter().rev().cloned().collect();
    while let Some(oldest) = all.last() {
        match requests::fetch(viewer, search.clone(), oldest.sequence, READ_AT_ONCE).await? {
            older if older.is_empty() => break,
            older => all.extend(older),
        }
    }
    all.reverse();
    Ok(all)
}

/// What the key's attempts did to the money, whatever the client was told.
async fn money_moved(
    viewer: &Viewer<'_>,
    attempts: &[JournalEntry],
    dropped: Option<&str>,
) -> Markup {
    let moves_money = |it: &&JournalEntry| {
        let operation = viewer.pipeline.catalog.named(&it.operation);
        operation.is_some_and(|it| it.money.is_some())
    };
    let attempted = || attempts.iter().filter(moves_money);
    let mut moved = Vec::new();
    for request in attempted().filter(|it| it.outcome == Outcome::Executed) {
        let is_declined = requests::result_of(viewer, request).await.text("status") == "declined";
        moved.extend((!is_declined).then_some(request));
    }
    if attempted().all(|it| it.outcome != Outcome::Executed) {
        // The journal may have dropped the attempt that ran, and kept a replay of it.
        moved.extend(
            attempted().find(|it| it.outcome == Outcome::Replayed && it.location.is_some()),
        );
    }
    let scope_of = |it: &&JournalEntry| viewer.pipeline.catalog.named(&it.operation)?.key_scope();
    let scopes: HashSet<_> = moved
        .iter()
        .filter(|it| it.key.is_some())
        .map(scope_of)
        .collect();
    let (tone, verdict) = match moved.len() {
        0 if attempts.is_empty() => (
            "plain",
            "The journal no longer has this key's requests".to_owned(),
        ),
        0 if attempted().any(|it| it.outcome == Outcome::Running) => {
            ("warn", "No money has moved yet".to_owned())
        }
        0 if dropped.is_some() => ("plain", "No attempt below moved money".to_owned()),
        0 => ("plain", "No money moved".to_owned()),
        1 => ("good", "Money moved once".to_owned()),
        times if times == scopes.len() => (
            "good",
            format!("Money moved once in each of {times} scopes"),
        ),
        times => ("bad", format!("Money moved {times} times")),
    };
    html! {
        section.verdict.(if tone == "good" && dropped.is_some() { "plain" } else { tone }) {
            h2 { (verdict) }
            @for request in moved { p { (requests::effect(viewer, request).await) } }
            @if let Some(note) = dropped { p { (note) } }
        }
    }
}
