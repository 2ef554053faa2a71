//! Forms: buttons, and panels that ask or warn first.

use maud::{Markup, html};
use serde_json::Value;

use super::json::Members;
use super::{inputs, widgets};
use crate::dashboard::collections::Collection;
use crate::dashboard::form::JSON_FIELD;
use crate::dashboard::offers::Offer;
use crate::dashboard::viewer::{Arguments, Viewer};
use crate::engine::system;
use crate::primitives::error::Result;
use crate::primitives::id::base32;
use crate::primitives::path;

/// `data-action` tells the script one form from another, so that none turns into the next under a
/// pointer or the focus.
pub fn form(viewer: &Viewer, operation: &str, arguments: &Value, fields: &Markup) -> Markup {
    html! {
        form.action method="post" action=(viewer.links.to("/actions")) data-action={ (operation) (arguments.to_string()) } {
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
    Ok(
        html! { @for offer in collection.creators { (panel(viewer, offer, &own_arguments(offer).into(), &Value::Null).await?) } },
    )
}

fn offered<'a>(
    collection: &'a Collection,
    resource: &'a Value,
) -> impl Iterator<Item = &'static Offer> + use<'a> {
    let is_offered = |offer: &&Offer| {
        (offer.when.is_empty() || offer.when.contains(&resource.text("status")))
            && (offer.only_if)(resource)
    };
    collection.offers.iter().filter(is_offered)
}

fn own_arguments(offer: &Offer) -> Arguments {
    serde_json::from_str(offer.fixed_arguments).unwrap_or_default()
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
    let mut arguments = own_arguments(offer);
    arguments.extend(
        offer
            .carries
            .map(|it| (it.to_owned(), resource.member(it).clone())),
    );
    arguments.insert(name, collection.id_of(resource).into());
    arguments.into()
}

async fn panel(
    viewer: &Viewer<'_>,
    offer: &Offer,
    fixed: &Value,
    resource: &Value,
) -> Result<Markup> {
    Ok(widgets::dropdown(
        offer.label,
        &asking(viewer, offer, fixed, resource).await?,
    ))
}

/// The form of an offer that has fields or a warning.
pub async fn asking(
    viewer: &Viewer<'_>,
    offer: &Offer,
    fixed: &Value,
    resource: &Value,
) -> Result<Markup> {
    let is_edit = offer.is_edit();
    let fields = html! {
        div.fields {
            @for field in offer.fields {
                (inputs::draw(viewer, field, resource, is_edit).await?)
            }
            @if let Some(warning) = offer.warning { p.soft { (warning) } }
            @if offer.warning.is_some() {
                button { (offer.label) }
            } @else {
                button.primary { @if is_edit { "Save" } @else if offer.label.starts_with("New ") { "Create" } @else { (offer.label) } }
            }
        }
    };
    Ok(form(viewer, offer.operation, fixed, &fields))
}
