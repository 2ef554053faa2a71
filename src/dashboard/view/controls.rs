//! Forms: buttons, and panels that ask or warn first.

use maud::{Markup, html};
use rust_decimal::Decimal;
use serde_json::Value;

use super::json::Members;
use super::widgets;
use crate::cleo::contacts;
use crate::dashboard::actions::{Then, then};
use crate::dashboard::collections::{self, Collection};
use crate::dashboard::form::JSON_FIELD;
use crate::dashboard::offers::{Field, Input, Offer};
use crate::dashboard::viewer::{Viewer, arguments};
use crate::engine::system;
use crate::operation::Method;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::base32;
use crate::primitives::path;

/// Of more than this many, one is typed and not picked.
const LONGEST_LIST: usize = 1_000;

/// `data-action` tells the script one form from another, so that none turns into the next under a
/// pointer or the focus. It stays on the page after a form that has `data-done`.
pub fn form(viewer: &Viewer, operation: &str, arguments: &Value, fields: &Markup) -> Markup {
    let done = match then(operation) {
        Some(Then::Say(done)) => Some(done),
        _ => None,
    };
    html! {
        form.action method="post" action=(viewer.links.to("/actions")) data-action={ (operation) (arguments.to_string()) } data-done=[done] {
            input type="hidden" name="operation" value=(operation);
            input type="hidden" name="key" value=(base32(system::entropy()));
            input type="hidden" name=(JSON_FIELD) value=(arguments.to_string());
            (fields)
        }
    }
}

pub fn button(viewer: &Viewer, label: &str, operation: &str, arguments: &Value) -> Markup {
    form(viewer, operation, arguments, &html! { button { (label) } })
}

/// The buttons of a row.
pub fn one_click(viewer: &Viewer, collection: &Collection, resource: &Value) -> Markup {
    html! {
        @for offer in offered(collection, resource).filter(|it| it.is_one_click()) {
            (button(viewer, offer.label, offer.operation, &fixed_arguments(viewer, offer, collection, resource)))
        }
    }
}

/// All that can be done to a resource.
pub async fn for_resource(
    viewer: &Viewer<'_>,
    collection: &Collection,
    resource: &Value,
) -> Result<Markup> {
    Ok(html! {
        (one_click(viewer, collection, resource))
        @for offer in offered(collection, resource).filter(|it| !it.is_one_click()) {
            (panel(viewer, offer, &fixed_arguments(viewer, offer, collection, resource), resource).await?)
        }
    })
}

pub async fn for_creating(viewer: &Viewer<'_>, collection: &Collection) -> Result<Markup> {
    let nothing = Value::Object(arguments([]));
    Ok(
        html! { @for offer in collection.creators { (panel(viewer, offer, &nothing, &nothing).await?) } },
    )
}

fn offered<'a>(
    collection: &'a Collection,
    resource: &'a Value,
) -> impl Iterator<Item = &'static Offer> + use<'a> {
    // A payment's line in the statement follows the payment, and a transfer is final.
    let is_fixed = resource.member("sourceId").is_string() || resource.text("type") == "transfer";
    let state = match resource.member("enabled").as_bool() {
        Some(true) => "enabled",
        Some(false) => "disabled",
        None => resource.text("status"),
    };
    let is_offered =
        move |offer: &&Offer| !is_fixed && (offer.when.is_empty() || offer.when.contains(&state));
    collection.offers.iter().filter(is_offered)
}

fn fixed_arguments(
    viewer: &Viewer,
    offer: &Offer,
    collection: &Collection,
    resource: &Value,
) -> Value {
    let operation = viewer.pipeline.catalog.named(offer.operation);
    let in_path = operation.and_then(|it| path::parameters(it.path).next());
    let name = in_path
        .or(offer.id_as)
        .map_or_else(|| collection.id_field(), str::to_owned);
    let mut arguments =
        serde_json::from_str(offer.fixed_arguments).unwrap_or_else(|_| arguments([]));
    arguments.insert(name, collection.id_of(resource).into());
    arguments.into()
}

async fn panel(
    viewer: &Viewer<'_>,
    offer: &Offer,
    fixed: &Value,
    resource: &Value,
) -> Result<Markup> {
    let is_edit = viewer.operation(offer.operation)?.method == Method::Patch;
    let fields = html! {
        div.fields {
            @for field in offer.fields {
                (input(viewer, field, if is_edit { resource } else { &Value::Null }).await?)
            }
            @if let Some(warning) = offer.warning { p.soft { (warning) } }
            @if offer.warning.is_some() {
                button { (offer.label) }
            } @else {
                button.primary { @if is_edit { "Save" } @else if offer.label.starts_with("New ") { "Create" } @else { (offer.label) } }
            }
        }
    };
    Ok(widgets::dropdown(
        offer.label,
        &form(viewer, offer.operation, fixed, &fields),
    ))
}

/// `edited` is the resource whose values fill it in.
async fn input(
    viewer: &Viewer<'_>,
    &Field(label, name, kind): &Field,
    edited: &Value,
) -> Result<Markup> {
    let value = edited.member(name);
    // A resource has line items to edit, or else an amount.
    let has_lines = !edited.items("lineItems").is_empty();
    let control = match kind {
        Input::Dollars if has_lines => return Ok(html! {}),
        Input::Lines if !has_lines && !edited.is_null() => return Ok(html! {}),
        Input::Lines => return Ok(lines(edited.items(name))),
        Input::Dollars => dollars(name, value, None),
        // A one-line field would lose the line breaks.
        Input::Text(_) if edited.text(name).contains('\n') => {
            html! { textarea name={ "text:" (name) } { (edited.text(name)) } }
        }
        Input::Text(default) => {
            html! { input name={ "text:" (name) } value=(value.as_str().unwrap_or(default)); }
        }
        Input::Date => html! { input type="date" name={ "text:" (name) } value=[value.as_str()]; },
        Input::List => {
            let words: Vec<_> = edited
                .items(name)
                .iter()
                .filter_map(Value::as_str)
                .collect();
            html! { input name={ "list:" (name) } value=(words.join(", ")); }
        }
        Input::OneOf(words) => {
            html! { select name={ "text:" (name) } { @for word in words { option { (word) } } } }
        }
        Input::IdOf(slug) => choice(viewer, name, slug, value.as_str()).await?,
    };
    Ok(html! { label.wide { (label) (control) } })
}

fn dollars(name: &str, cents: &Value, label: Option<&str>) -> Markup {
    let value = cents.as_i64().map(|cents| Decimal::new(cents, 2));
    html! { input type="number" min="0" step="0.01" name={ "dollars:" (name) } value=[value] placeholder="$" aria-label=[label]; }
}

/// The lines that there are, and a blank one. A line that is made blank is removed.
fn lines(lines: &[Value]) -> Markup {
    html! {
        @for (place, line) in lines.iter().chain([&Value::Null]).enumerate() {
            @let quantity = Some(line.member("quantity")).filter(|it| !it.is_null());
            @let quantity = quantity.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
            div.line-item {
                input name={ "text:lineItems." (place) ".description" } value=(line.text("description")) placeholder="Item" aria-label="Item";
                input name={ "text:lineItems." (place) ".quantity" } value=[quantity.as_deref().or(lines.is_empty().then_some("1"))] placeholder="Qty" aria-label="Quantity";
                (dollars(&format!("lineItems.{place}.unitPrice"), line.member("unitPrice"), Some("Unit price")))
            }
        }
    }
}

/// A list of a whole collection, or else a field for a name.
async fn choice(
    viewer: &Viewer<'_>,
    name: &str,
    slug: &str,
    chosen: Option<&str>,
) -> Result<Markup> {
    let collection = collections::at(slug).ok_or_else(|| Error::internal("no such collection"))?;
    let cursor = collection.cursor();
    let (mut all, mut query) = (Vec::new(), arguments([("limit", "100")]));
    loop {
        let page = viewer.read(collection.list, query.clone()).await?;
        all.extend_from_slice(page.items("data"));
        match collection.cursor_after(&page) {
            None => break,
            Some(place) if all.len() < LONGEST_LIST => {
                query.insert(cursor.into(), place.into());
            }
            _ => {
                return Ok(
                    html! { input name={ (slug) ":" (name) } value=[chosen] placeholder="Its whole name, or its id" required; },
                );
            }
        }
    }
    let options = all.iter();
    let mut options: Vec<_> = options
        .map(|it| (collection.id_of(it), it.text("name")))
        .collect();
    if options.is_empty() && name == "contactId" {
        options.push((contacts::EXAMPLE_ID, contacts::EXAMPLE_NAME));
    }
    Ok(html! {
        select name={ "text:" (name) } {
            @for (id, name) in options { option value=(id) data-action=(id) selected[Some(id) == chosen] { (name) } }
        }
    })
}
