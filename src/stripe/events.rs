//! `/v1/events`, and how an event is written and signed as a webhook.

use std::collections::BTreeMap;

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use super::conventions::lists::{CREATED, Page};
use super::conventions::params::Params;
use super::conventions::params::Shape::{List, Missing, Text};
use super::conventions::route::get;
use super::conventions::{errors, schemas};
use super::objects::{Members, kinds, seconds};
use crate::engine::books::Books;
use crate::engine::records::Filters;
use crate::engine::records::events::Event;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::engine::webhooks::format::WebhookFormat;
use crate::engine::webhooks::signature::Secret;
use crate::operation::{Catalog, Operation};
use crate::primitives::error::Result;
use crate::primitives::event_pattern::covers;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// Every answer and event is in this version, whichever a client asks for.
pub const API_VERSION: &str = "2026-12-16.endive";

/// What each type starts with, and how it can end.
const FAMILIES: [(&str, &str); 14] = [
    ("balance", "available"),
    (
        "charge",
        "captured expired failed refunded succeeded updated",
    ),
    (
        "charge.dispute",
        "closed created funds_reinstated funds_withdrawn updated",
    ),
    ("charge.refund", "updated"),
    ("checkout.session", "completed expired"),
    ("customer", "created deleted updated"),
    ("customer.source", "created deleted"),
    (
        "payment_intent",
        "amount_capturable_updated canceled created payment_failed requires_action succeeded",
    ),
    ("payment_method", "attached detached updated"),
    ("payout", "canceled created paid updated"),
    ("price", "created updated"),
    ("product", "created deleted updated"),
    ("refund", "created failed updated"),
    (
        "setup_intent",
        "canceled created requires_action setup_failed succeeded",
    ),
];

pub const FORMAT: WebhookFormat = WebhookFormat {
    body: |event| Ok(show(event, 1)?.to_string()),
    schema: |types, resource| {
        json!({
            "type": "object",
            "required": ["id", "object", "type", "created", "data"],
            "properties": {
                "id": {"type": "string"}, "object": {"type": "string"}, "created": {"type": "integer"},
                "type": {"type": "string", "enum": types},
                "data": {"type": "object", "properties": {"object": resource}},
            },
        })
    },
    sign,
    signed_headers: &[(
        "stripe-signature",
        "The wall time as `t=…`, and a `v1=…` for each secret in use.",
    )],
};

const FILTERS: Params = &[
    ("type", Text),
    ("types", List(&Text)),
    ("delivery_success", Missing("this filter")),
];

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    vec![
        get("stripe_list_events", "/v1/events").takes(&[FILTERS, CREATED]).paged().runs(None, list)
            .about("List events, whether or not an endpoint wanted them."),
        get("stripe_get_event", "/v1/events/{event}").runs(None, read).about("Get an event."),
    ]
}

pub fn register(catalog: &mut Catalog) {
    for (family, changes) in FAMILIES {
        let types = changes.split(' ').map(|it| format!("{family}.{it}"));
        let kind = kinds::ALL.into_iter().find(|it| it.events == family);
        catalog.add_event_family(
            types.collect(),
            Box::new(move |generator| match kind {
                Some(kind) => schemas::of_kind(kind, generator),
                None => schemas::schema(json!({"type": "object"})),
            }),
        );
    }
}

pub fn types() -> impl Iterator<Item = String> {
    FAMILIES
        .into_iter()
        .flat_map(|(family, changes)| changes.split(' ').map(move |it| format!("{family}.{it}")))
}

/// The events of other dialects are in the same table, and have no envelope.
fn is_ours(event: &Event) -> bool {
    event.envelope.is_some()
}

fn show(event: &Event, pending_webhooks: i64) -> Result<Value> {
    let envelope = event.envelope.as_ref().unwrap_or(&Value::Null);
    let object: Value = serde_json::from_str(event.data.get())?;
    let data = match envelope.at("previous_attributes") {
        Value::Null => json!({"object": object}),
        previous => json!({"object": object, "previous_attributes": previous}),
    };
    Ok(json!({
        "id": event.id, "object": "event", "api_version": API_VERSION, "created": seconds(event.timestamp),
        "data": data, "livemode": false, "pending_webhooks": pending_webhooks,
        "request": envelope.at("request"), "type": event.kind,
    }))
}

/// The time is wall time, which is what a verifier compares with. The key is the secret's whole text.
fn sign(_: &str, body: &str, secrets: &[Secret], wall: Timestamp) -> BTreeMap<String, String> {
    let time = seconds(wall);
    let signature = |secret: &Secret| {
        let mac = Hmac::<Sha256>::new_from_slice(String::from(secret.clone()).as_bytes()).ok()?;
        let mac = mac.chain_update(format!("{time}.")).chain_update(body);
        Some(format!(",v1={}", hex::encode(mac.finalize().into_bytes())))
    };
    let signatures: String = secrets.iter().filter_map(signature).collect();
    let headers = [
        ("content-type", "application/json; charset=utf-8".to_owned()),
        ("user-agent", "playmoney".to_owned()),
        ("stripe-signature", format!("t={time}{signatures}")),
    ];
    headers.map(|(name, value)| (name.to_owned(), value)).into()
}

async fn pending_webhooks(books: &mut Books, event: &str) -> Result<i64> {
    books
        .count::<Delivery>(Filters::by("event_id", event).and("status", Status::Pending))
        .await
}

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    if input.has("type") && input.has("types") {
        return Err(errors::invalid(
            "types",
            "You may only specify one of these parameters: type, types.",
        ));
    }
    let patterns = input.items("types").iter().chain([input.at("type")]);
    let patterns: Vec<_> = patterns.filter_map(Value::as_str).collect();
    let only = patterns
        .first()
        .filter(|it| patterns.len() == 1 && !it.contains('*'));
    let pick = |document: &str| {
        let event: Event = serde_json::from_str(document)?;
        let is_wanted = patterns.is_empty() || patterns.iter().any(|it| covers(it, &event.kind));
        (is_wanted && is_ours(&event))
            .then(|| show(&event, 0))
            .transpose()
    };
    let mut page = Page::read::<Event>(
        books,
        Filters::default().and_any("type", only),
        input,
        &pick,
    )
    .await?;
    for event in &mut page.data {
        let pending = pending_webhooks(books, event.text("id").unwrap_or_default()).await?;
        event
            .get_mut("pending_webhooks")
            .map(|it| std::mem::replace(it, pending.into()));
    }
    Ok(page.at("/v1/events"))
}

async fn read(books: &mut Books, input: &Value) -> Result<Value> {
    let id = input.text("event").unwrap_or_default();
    let event = books.find::<Event>(&Id::new(id)).await?.filter(is_ours);
    let event = event.ok_or_else(|| errors::no_such("event", "event", id))?;
    show(&event, pending_webhooks(books, id).await?)
}
