//! Fault rules and held requests, and the forms that add rules.

use maud::{Markup, html};
use serde_json::json;
use strum::VariantArray;

use crate::dashboard::form::JSON_FIELD;
use crate::dashboard::view::layout::Page;
use crate::dashboard::view::{controls, fields, widgets};
use crate::dashboard::viewer::Viewer;
use crate::engine::books::Books;
use crate::engine::faults::rule::Rule;
use crate::engine::faults::{Action, Phase};
use crate::engine::pending::parking::{self, Hold};
use crate::primitives::error::Result;

pub async fn show(viewer: &Viewer<'_>) -> Result<Page> {
    let read = async |books: &mut Books| {
        Ok((
            parking::stopped_by(books, Action::Hold).await?,
            books.business.fault_rules.clone(),
        ))
    };
    let (holds, rules) = viewer.tenant.with_books(read).await?;
    let rows: Vec<_> = rules.iter().rev().map(|it| rule(viewer, it)).collect();
    let content = html! {
        @if !holds.is_empty() { (held(viewer, &holds)) }
        div.halves #new-rule {
            (widgets::card("Break a request", None, &request_form(viewer)))
            (widgets::card("Break a webhook", None, &webhook_form(viewer)))
        }
        section.card #rules {
            header {
                h2 { "Rules" }
                @if !rows.is_empty() { (controls::button(viewer, "Remove all", "sandbox_clear_faults", &json!({}))) }
            }
            (widgets::table(&["Target", "Fault", "State", "Fired", ""], &rows, "No rules. For one request, send the header `Playmoney-Fault: after_commit:drop`."))
        }
    };
    Ok(Page::headed(
        "Faults",
        "Make the next matching request, or webhook, go wrong.",
        &content,
    ))
}

pub fn held(viewer: &Viewer, holds: &[Hold]) -> Markup {
    let row = |hold: &Hold| {
        html! {
            tr id=(hold.id) {
                td {
                    a.row.request href=(viewer.links.with("/find", [("q", hold.request_id.as_str())])) {
                        span.method { (hold.method) } " " (hold.path)
                    }
                }
                td { (widgets::fault(&format!("{}:hold", hold.phase))) }
                td { @if let Some(name) = &hold.key { (fields::key(viewer, name)) } }
                td.buttons { (controls::button(viewer, "Release", "sandbox_release_hold", &json!({"id": hold.id}))) }
            }
        }
    };
    let rows: Vec<_> = holds.iter().map(row).collect();
    widgets::card(
        "Held requests",
        None,
        &widgets::table(&["Request", "Held at", "Key", ""], &rows, ""),
    )
}

fn rule(viewer: &Viewer, rule: &Rule) -> Markup {
    let spec = &rule.spec;
    let parts = [
        spec.phase.map(|it| it.to_string()),
        Some(spec.action.to_string()),
        spec.status.map(|it| it.to_string()),
    ];
    html! {
        tr id=(rule.id) {
            td.whole {
                span.request {
                    span.method { (spec.method.as_deref().unwrap_or("EVENT")) } " "
                    (spec.path.as_deref().or(spec.event.as_deref()).unwrap_or_default())
                }
                @if let Some(members) = &spec.matching { " " code { (json!(members).to_string()) } }
            }
            td.whole {
                (widgets::fault(&parts.into_iter().flatten().collect::<Vec<_>>().join(":")))
                @if let Some(code) = &spec.code { " code " code { (code) } }
                @if let Some(seconds) = spec.seconds { " " (json!(seconds).to_string()) " s" }
                @if spec.hang_up { " hangs up" }
            }
            td { (widgets::badge(if rule.is_spent() { "spent" } else { "armed" })) }
            td.whole {
                @match spec.times {
                    Some(times) => { (rule.fired) " of " (times) }
                    None => { (rule.fired) ", with no end" }
                }
                @if spec.skip > 0 { ", after skipping " (spec.skip) }
                @if let Some(chance) = spec.probability { ", at a chance of " (chance) }
                @if let Some(seed) = spec.seed { ", with the seed " (seed) }
            }
            td.buttons { (controls::button(viewer, "Remove", "sandbox_delete_fault", &json!({"id": rule.id}))) }
        }
    }
}

fn request_form(viewer: &Viewer) -> Markup {
    let routes = viewer
        .pipeline
        .catalog
        .operations
        .chunk_by(|one, next| one.tag == next.tag);
    let fields = html! {
        div.fields {
            label.wide { "Route"
                select name=(JSON_FIELD) {
                    @for group in routes.filter(|group| group.iter().all(|it| it.dialect.is_some())) {
                        optgroup label=[group.first().map(|it| it.tag)] {
                            @for route in group {
                                option value=(json!({"method": route.method.to_string(), "path": route.path}).to_string()) selected[route.name == "create_payment"] {
                                    (route.method) " " (route.path)
                                }
                            }
                        }
                    }
                }
            }
            label.wide { "Fault"
                select name=(JSON_FIELD) {
                    @for &phase in Phase::VARIANTS {
                        optgroup label=(when(phase)) {
                            @for &action in phase.actions() {
                                option value=(json!({"phase": phase, "action": action}).to_string()) selected[(phase, action) == (Phase::AfterCommit, Action::Drop)] {
                                    (phase) ":" (action) " · " (what(action))
                                }
                            }
                        }
                    }
                }
            }
            label { "Status" input type="number" name="status" min="400" max="599" placeholder="For error"; }
            (last_fields())
        }
    };
    controls::form(viewer, "sandbox_create_fault", &json!({}), &fields)
}

fn webhook_form(viewer: &Viewer) -> Markup {
    let fields = html! {
        div.fields {
            label.wide { "Event"
                select name="event" {
                    option value="*" { "Any event" }
                    @for kind in &viewer.pipeline.engine.setup.event_types { option { (kind) } }
                }
            }
            label.wide { "Fault"
                select name="action" {
                    @for action in Action::ON_WEBHOOKS { option value=(action) { (action) " · " (what(action)) } }
                }
            }
            (last_fields())
        }
    };
    controls::form(viewer, "sandbox_create_fault", &json!({}), &fields)
}

fn last_fields() -> Markup {
    html! {
        label { "Seconds" input type="number" name="seconds" min="0" step="any" placeholder="For delay"; }
        label { "Times"
            select name="times" {
                option value="1" { "Once" } option value="2" { "Twice" } option value="5" { "5 times" } option value="null" { "Always" }
            }
        }
        button.primary { "Add rule" }
    }
}

fn when(phase: Phase) -> &'static str {
    match phase {
        Phase::BeforeReserve => "Before the key is looked at",
        Phase::AfterReserve => "With the key taken, and nothing done",
        Phase::BeforeStore => "Once it is done, and before its answer is stored",
        Phase::AfterCommit => "Once it is done, and before the client knows",
    }
}

fn what(action: Action) -> &'static str {
    match action {
        Action::Error => "answer with an error",
        Action::Drop => "send nothing",
        Action::Reset => "reset the connection",
        Action::Truncate => "send half the answer",
        Action::Die => "act as if killed",
        Action::Delay => "wait some seconds",
        Action::Hold => "wait to be released",
        Action::Late => "answer 504, and run it some seconds later",
        Action::Duplicate => "deliver it twice",
        Action::Reorder => "deliver it after the next",
        Action::Early => "deliver it before the write answers",
        Action::Forge => "first send a wrongly signed copy",
    }
}
