//! `/v1/webhook_endpoints`
//!
//! The engine's endpoint says where events go. An object of the same id holds what only Stripe shows,
//! and an endpoint that a fixture made has none until it is changed.

use serde_json::{Value, json};

use super::conventions::errors;
use super::conventions::lists::Page;
use super::conventions::params::Shape::{Bool, List, Text};
use super::conventions::params::{CONNECT, METADATA, Params, is_among};
use super::conventions::route::{self, Reply, get, post};
use super::events;
use super::objects::kinds::WEBHOOK_ENDPOINT as KIND;
use super::objects::{Members, Object, seconds};
use crate::engine::books::Books;
use crate::engine::records::{Meta, Record};
use crate::engine::webhooks::delivery;
use crate::engine::webhooks::endpoint::{Endpoint, MAX_ENDPOINTS, Target, WebhookEndpoint};
use crate::engine::webhooks::signature::Secret;
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;

const NEW: Params = &[
    ("url! description api_version", Text),
    ("enabled_events!", List(&Text)),
    ("connect", CONNECT),
];
const CHANGES: Params = &[
    ("url description", Text),
    ("enabled_events", List(&Text)),
    ("disabled", Bool),
];

/// How Stripe's other types start. An endpoint may ask for them, and never gets one.
const NEVER_SENT: &str = "account application_fee apps balance_settings billing billing_portal capability \
    cash_balance climate coupon credit_note customer_cash_balance_transaction entitlements file \
    financial_connections identity invoice invoice_payment invoiceitem issuing_authorization issuing_card \
    issuing_cardholder issuing_dispute issuing_personalization_design issuing_token issuing_transaction mandate \
    payment_link person plan promotion_code quote radar reporting reserve review sigma source \
    subscription_schedule tax tax_rate terminal test_helpers three_d_secure topup transfer treasury \
    charge.pending checkout.session.async_payment_failed checkout.session.async_payment_succeeded \
    customer.discount customer.source.expiring customer.source.updated customer.subscription customer.tax_id \
    payment_intent.partially_funded payment_intent.processing payment_method.automatically_updated \
    payout.failed payout.reconciliation_completed price.deleted";

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/webhook_endpoints/{webhook_endpoint}";
    vec![
        post("stripe_create_webhook_endpoint", KIND.path).takes(&[NEW, METADATA]).runs(&KIND, create)
            .about("Create a webhook endpoint. Only this answer shows its `secret`.")
            .example(r#"{"url": "inbox:app", "enabled_events": ["*"]}"#),
        get("stripe_list_webhook_endpoints", KIND.path).paged().runs(&KIND, list).about("List webhook endpoints."),
        get("stripe_get_webhook_endpoint", ONE).runs(&KIND, read).about("Get a webhook endpoint."),
        post("stripe_update_webhook_endpoint", ONE).takes(&[CHANGES, METADATA]).runs(&KIND, update)
            .about("Update a webhook endpoint. Disabling it fails the deliveries that wait for it."),
        route::delete("stripe_delete_webhook_endpoint", ONE).runs(&KIND, delete).about("Delete a webhook endpoint."),
    ]
}

fn target(books: &Books, url: &str) -> Result<Target> {
    let refuse = |problem: &str| {
        errors::invalid("url", format!("Invalid URL: it {problem}.")).member("code", "url_invalid")
    };
    let target = Target::try_from(url.to_owned()).map_err(refuse)?;
    if let Target::Http { url, .. } = &target {
        let guard = &books.setup.webhook_guard;
        guard
            .check_url(url)
            .map_err(|reason| refuse(&format!("is refused: {reason}")))?;
    }
    Ok(target)
}

/// The types that we send, of those that are asked for. Even `*` asks for no other dialect's.
fn sent_types(asked: &[Value]) -> Result<Vec<String>> {
    let all: Vec<_> = events::types().collect();
    for (index, name) in asked.iter().filter_map(Value::as_str).enumerate() {
        let mut starts = name
            .match_indices('.')
            .filter_map(|(end, _)| name.get(..end))
            .chain([name]);
        if name != "*"
            && !all.iter().any(|it| it == name)
            && !starts.any(|it| is_among(NEVER_SENT, it))
        {
            let param = format!("enabled_events[{index}]");
            return Err(errors::invalid(
                &param,
                format!(
                    "Invalid {param}: {} is no type of event.",
                    errors::quoted(name)
                ),
            ));
        }
    }
    Ok(all
        .into_iter()
        .filter(|kind| asked.iter().any(|it| it == "*" || it == kind))
        .collect())
}

async fn object_of(books: &mut Books, endpoint: &Endpoint) -> Result<Object> {
    let (id, shown) = (endpoint.id().as_str(), &endpoint.shown);
    let mut object = Object::find(books, &KIND, id).await?.unwrap_or_else(|| {
        let mut object = Object::with_id(books, &KIND, id);
        object.set(
            json!({"created": seconds(shown.meta.created_at), "enabled_events": shown.events}),
        );
        object
    });
    object.set(
        json!({"url": shown.url, "status": if shown.enabled { "enabled" } else { "disabled" }}),
    );
    Ok(object)
}

async fn load(books: &mut Books, input: &Value) -> Result<Endpoint> {
    let id = input.text(KIND.param()).unwrap_or_default();
    books
        .find(&Id::new(id))
        .await?
        .ok_or_else(|| errors::no_such("webhook endpoint", KIND.param(), id))
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    if books.business.webhook_endpoints >= MAX_ENDPOINTS {
        return Err(errors::refused(format!(
            "A business may have {MAX_ENDPOINTS} webhook endpoints. Delete one first."
        )));
    }
    let mut object = Object::new(books, &KIND);
    object.apply(input, "")?;
    object.put("status", "enabled");
    let endpoint = Endpoint {
        shown: WebhookEndpoint {
            meta: Meta {
                id: Id::new(object.id.as_str()),
                ..Meta::new(books)
            },
            url: target(books, input.text("url").unwrap_or_default())?,
            events: sent_types(input.items("enabled_events"))?,
            enabled: true,
        },
        secret: Secret::generate_plain(),
        retiring: Vec::new(),
    };
    books.insert(&endpoint)?;
    books.business.webhook_endpoints += 1;
    object.save(books)?;
    Ok(Reply::from(object).adding("secret", String::from(endpoint.secret)))
}

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    let mut all = Vec::new();
    for endpoint in Endpoint::all(books).await? {
        all.push(object_of(books, &endpoint).await?.show());
    }
    Ok(Page::of(all, input)?.at(KIND.path))
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    let endpoint = load(books, input).await?;
    object_of(books, &endpoint).await
}

async fn update(books: &mut Books, input: &Value) -> Result<Value> {
    let mut endpoint = load(books, input).await?;
    if let Some(url) = input.text("url") {
        endpoint.shown.url = target(books, url)?;
    }
    if input.has("enabled_events") {
        endpoint.shown.events = sent_types(input.items("enabled_events"))?;
    }
    if input.has("disabled") {
        endpoint.shown.enabled = !input.is("disabled");
    }
    let mut object = object_of(books, &endpoint).await?;
    object.apply(input, "")?;
    object.save(books)?;
    endpoint.save(books).await?;
    Ok(object.show())
}

async fn delete(books: &mut Books, input: &Value) -> Result<Object> {
    let endpoint = load(books, input).await?;
    let mut object = object_of(books, &endpoint).await?;
    delivery::abandon_all(books, endpoint.id()).await?;
    books.delete(&endpoint);
    books.delete(&object);
    books.business.webhook_endpoints -= 1;
    object.put("deleted", true);
    Ok(object)
}
