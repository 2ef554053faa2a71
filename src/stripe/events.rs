//! `/v1/events`, and how an event is written and signed as a webhook.

use std::collections::BTreeMap;

use hmac::{Hmac, KeyInit, Mac};

use super::conventions::lists::Page;
use super::conventions::schemas;
use super::prelude::*;
use crate::engine::records::Filters;
use crate::engine::records::events::Event;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::engine::webhooks::format::WebhookFormat;
use crate::engine::webhooks::signature::Secret;
use crate::operation::Catalog;
use crate::primitives::event_pattern::covers;

/// Every answer and event is in this version, whichever a client asks for.
pub const API_VERSION: &str = "2026-12-16.endive";

/// What each type starts with, and how it can end.
#[rustfmt::skip]
const FAMILIES: [(&str, &str); 14] = [
    ("balance", "available"), ("charge", "captured expired failed refunded succeeded updated"),
    ("charge.dispute", "closed created funds_reinstated funds_withdrawn updated"), ("charge.refund", "updated"),
    ("checkout.session", "completed expired"), ("customer", "created deleted updated"), ("customer.source", "created deleted updated"),
    ("payment_intent", "amount_capturable_updated canceled created payment_failed requires_action succeeded"),
    ("payment_method", "attached detached updated"), ("payout", "canceled created paid updated"),
    ("price", "created updated"), ("product", "created deleted updated"), ("refund", "created failed updated"),
    ("setup_intent", "canceled created requires_action setup_failed succeeded"),
];

pub const FORMAT: WebhookFormat = WebhookFormat {
    body: |event| Ok(show(event, 1).to_string()),
    schema: schemas::of_event,
    sign,
    signed_headers: &[("stripe-signature", "`t=…`, and a `v1=…` for each secret.")],
};

params! {
    FILTERS = [("type", Text), ("types", List(&Text)), ("delivery_success", Lacking("this filter"))];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    vec![
        get("stripe_list_events", "/v1/events").takes(&[FILTERS, CREATED]).paged().runs(None, list)
            .about("List events, whether or not an endpoint wanted them."),
        get("stripe_get_event", "/v1/events/{event}").runs(None, read).about("Get an event."),
    ]
}

fn types_of((family, changes): (&str, &str)) -> Vec<String> {
    let changes = changes.split(' ');
    changes.map(|it| format!("{family}.{it}")).collect()
}

pub fn types() -> Vec<String> {
    FAMILIES.map(types_of).concat()
}

pub fn register(catalog: &mut Catalog) {
    for family in FAMILIES {
        let kind = KINDS.into_iter().find(|it| it.events == family.0);
        catalog.add_event_family(
            types_of(family),
            Box::new(move |it| schemas::of_kind(kind, it)),
        );
    }
}

fn show(event: &Event, pending_webhooks: i64) -> Value {
    let envelope = event.envelope.as_ref().unwrap_or(&Value::Null);
    let data = match envelope.at("previous_attributes") {
        Value::Null => json!({"object": event.data}),
        previous => json!({"object": event.data, "previous_attributes": previous}),
    };
    json!({
        "id": event.id, "object": "event", "api_version": API_VERSION, "created": seconds(event.timestamp),
        "data": data, "livemode": false, "pending_webhooks": pending_webhooks,
        "request": envelope.at("request"), "type": event.kind,
    })
}

/// The time is wall time, which is what a verifier compares with. The key is the secret's whole text.
fn sign(_: &str, body: &str, secrets: &[Secret], wall: Timestamp) -> BTreeMap<String, String> {
    let time = seconds(wall);
    let signature = |secret: &Secret| {
        let mac = Hmac::<sha2::Sha256>::new_from_slice(String::from(secret.clone()).as_bytes());
        let mac = mac.ok()?.chain_update(format!("{time}.{body}"));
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

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    errors::not_both(input, "type", "types")?;
    let patterns = input.items("types").iter().chain([input.at("type")]);
    let patterns: Vec<_> = patterns.filter_map(Value::as_str).collect();
    let pick = |document: &str| {
        let event: Event = serde_json::from_str(document)?;
        Ok(event.envelope.is_some().then(|| json!({"event": event.id})))
    };
    let mut filters = Filters::default();
    if !patterns.is_empty() {
        let mut wanted = types();
        wanted.retain(|kind| patterns.iter().any(|it| covers(it, kind)));
        filters = filters.and_one_of("type", wanted);
    }
    let mut page = Page::read::<Event>(books, filters, input, &pick).await?;
    for event in &mut page.data {
        *event = read(books, event).await?;
    }
    Ok(page.at("/v1/events"))
}

/// The events of other dialects are in the same table, and have no envelope.
async fn read(books: &mut Books, input: &Value) -> Result<Value> {
    let id = input.string("event");
    let event = books.find::<Event>(&Id::new(id)).await?;
    let event = event.filter(|it| it.envelope.is_some());
    let event = event.ok_or_else(|| errors::no_such("event", "event", id))?;
    let pending = Filters::by("event_id", id).and("status", Status::Pending);
    Ok(show(&event, books.count::<Delivery>(pending).await?))
}
