//! One idempotency key: every attempt under it, and why each got its answer.

use std::fmt::Display;

use maud::{Markup, html};
use schemars::SchemaGenerator;
use serde_json::Value;

use super::requests;
use crate::dashboard::view::json::Members;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::journal::JournalEntry;
use crate::primitives::error::Result;

pub const TIMELINE: &str = "sandbox_get_idempotency_key";

/// What the API reference says of each state, outcome and reason, so that the two never disagree.
pub struct Glossary(Value);

impl Glossary {
    pub fn of(viewer: &Viewer) -> Result<Self> {
        let mut generator = SchemaGenerator::default();
        (viewer.operation(TIMELINE)?.output_schema)(&mut generator);
        Ok(Self(generator.take_definitions(false).into()))
    }

    pub fn meaning(&self, schema: &str, word: impl Display) -> Markup {
        let word = word.to_string();
        let found = self
            .0
            .member(schema)
            .items("oneOf")
            .iter()
            .find(|it| it.text("const") == word);
        widgets::prose(found.map_or("", |it| it.text("description")))
    }
}

/// A key may hold any character, so it goes in the query.
pub fn address(viewer: &Viewer, name: &str) -> String {
    viewer.link_with("/key", [("name", name)])
}

pub fn link(viewer: &Viewer, name: &str) -> Markup {
    html! { a href=(address(viewer, name)) { code { (name) } } }
}

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let name = viewer.parameter("name").unwrap_or_default();
    let timeline = viewer.call(TIMELINE, arguments([("key", &name)])).await?;
    let attempts: Vec<JournalEntry> = serde_json::from_value(timeline.member("attempts").clone())?;
    let glossary = Glossary::of(viewer)?;
    let steps = html! {
        ol.timeline {
            @for attempt in &attempts {
                li.(attempt.outcome) id=(attempt.id) {
                    div {
                        (requests::line(viewer, attempt)) " " (requests::marks(attempt))
                        p.soft {
                            @match attempt.reason {
                                Some(reason) => (glossary.meaning("Reason", reason)),
                                None => (glossary.meaning("Outcome", attempt.outcome)),
                            }
                        }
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
    let content = html! {
        header.heading {
            div {
                p.crumbs { a href=(viewer.link("/requests")) { "Requests" } " / Idempotency key" }
                h1 { (name) " " (widgets::badge(timeline.text("state"))) }
                p.soft { (glossary.meaning("KeyState", timeline.text("state"))) }
            }
        }
        (widgets::card("Attempts", None, &steps))
        @if timeline.items("scopes").len() > 1 { (widgets::card("A separate key in each scope", None, &scopes)) }
    };
    Ok(Page {
        title: name,
        content,
    })
}
