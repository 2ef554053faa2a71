//! One resource's fields in full, with links.

use maud::{Markup, html};
use serde_json::Value;

use super::fields::{self, is_money};
use super::json::{self, Members};
use super::widgets;
use crate::dashboard::collections::Collection;
use crate::dashboard::names::Names;
use crate::dashboard::offers::cleo::ON_ITS_WAY;
use crate::dashboard::viewer::Viewer;

/// The collection's own choice of fields, or else all that its heading does not show.
pub fn of(viewer: &Viewer, collection: &Collection, resource: &Value, names: &Names) -> Markup {
    if collection.facts.is_empty() {
        let left_out = [&collection.id_field(), "status", "currency", "paymentToken"];
        return every_field(viewer, resource, names, &left_out);
    }
    let chosen = collection.facts.iter().filter_map(|&(heading, choices)| {
        let field = resource.first_field(choices)?;
        let is_nothing = field.contains("amount_") && resource.member(field) == 0;
        (!is_nothing && !is_empty(resource.member(field))).then_some((heading, field))
    });
    html! { dl.facts { @for (heading, field) in chosen { dt { (heading) } dd { (in_full(viewer, resource, field, names)) } } } }
}

fn is_empty(value: &Value) -> bool {
    value
        .as_object()
        .map_or(value.is_null(), |members| members.values().all(is_empty))
}

/// Lists of objects are for [`rows`].
fn every_field(viewer: &Viewer, resource: &Value, names: &Names, left_out: &[&str]) -> Markup {
    let is_shown = |(field, value): &(&String, &Value)| {
        let is_table = value
            .as_array()
            .is_some_and(|items| items.iter().all(Value::is_object));
        let is_outdated =
            *field == "expectedArrival" && !ON_ITS_WAY.contains(&resource.text("status"));
        let is_left_out = field.starts_with('_') || left_out.contains(&field.as_str());
        let is_nothing = *field == "amountFailed" && *value == 0;
        !is_empty(value) && !is_nothing && !is_table && !is_outdated && !is_left_out
    };
    html! {
        dl.facts {
            @for (field, _) in resource.as_object().into_iter().flatten().filter(is_shown) {
                @let heading = widgets::label(&field.replace("last4", "number"));
                dt { (heading.trim_end_matches(" id").trim_end_matches(" at")) }
                dd { (in_full(viewer, resource, field, names)) }
            }
        }
    }
}

fn in_full(viewer: &Viewer, resource: &Value, field: &str, names: &Names) -> Markup {
    let value = resource.member(field);
    match value {
        Value::String(id) if fields::is_id(field) => fields::reference(viewer, id, names.get(id)),
        Value::Object(_) if field == "data" || field == "envelope" => json::block(value),
        // Its names and values are the client's, and mean nothing to us.
        Value::Object(entries) if field == "metadata" => html! {
            dl.facts { @for (name, value) in entries { dt { code { (name) } } dd { (value.as_str().unwrap_or_default()) } } }
        },
        Value::Object(_) => every_field(viewer, value, names, &[]),
        _ => fields::brief(resource, field, names),
    }
}

/// A list of objects, such as line items or attempts, as a table.
pub fn rows(items: &[Value], names: &Names) -> Markup {
    let fullest = items
        .iter()
        .filter_map(Value::as_object)
        .max_by_key(|it| it.len());
    let is_used = |field: &&String| {
        *field != "currency" && items.iter().any(|it| !it.member(field).is_null())
    };
    let fields: Vec<_> = fullest
        .into_iter()
        .flat_map(|it| it.keys())
        .filter(is_used)
        .collect();
    let is_long = |field: &str| ["response", "error", "description"].contains(&field);
    let headings: Vec<_> = fields.iter().map(|field| widgets::label(field)).collect();
    let row = |item| html! { tr { @for field in &fields { td.figure[is_money(field)].whole[is_long(field)] { (fields::brief(item, field, names)) } } } };
    let rows: Vec<_> = items.iter().map(row).collect();
    widgets::table(
        &headings.iter().map(String::as_str).collect::<Vec<_>>(),
        &rows,
        "None.",
    )
}
