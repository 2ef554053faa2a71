//! `/v1/webhook_endpoints`
//!
//! The engine's endpoint says where events go. An object of the same id holds what only Stripe shows,
//! and an endpoint that a fixture made has none until it is changed.

use super::conventions::lists::Page;
use super::events;
use super::prelude::*;
use crate::engine::records::{Meta, Record};
use crate::engine::webhooks::delivery;
use crate::engine::webhooks::endpoint::{Endpoint, MAX_ENDPOINTS, Target, WebhookEndpoint};
use crate::engine::webhooks::signature::Secret;

params! {
    NEW = [("url! description api_version", Text), ("enabled_events!", List(&Text)), ("metadata", Metadata), ("connect", CONNECT)];
    CHANGES = [("url description", Text), ("enabled_events", List(&Text)), ("metadata", Metadata), ("disabled", Bool)];
}

/// How Stripe's other types start. An endpoint may ask for them, and never gets one.
const NEVER_SENT: &str = "account application_fee apps balance_settings billing capability cash_balance climate coupon \
    credit_note customer_cash_balance entitlements file financial_connections identity invoice issuing_ mandate \
    payment_link person plan promotion_code quote radar reporting reserve review sigma source subscription_schedule tax \
    terminal test_helpers three_d_secure topup transfer treasury charge.pending checkout.session.async_payment_ \
    customer.discount. customer.source. customer.subscription. customer.tax_id. payment_intent.partially_funded \
    payment_intent.processing payment_method.automatically_updated payout.failed payout.reconciliation price.deleted";

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&WEBHOOK_ENDPOINT, "/v1/webhook_endpoints/{webhook_endpoint}");
    vec![
        post("stripe_create_webhook_endpoint", kind.path).takes(&[NEW]).runs(kind, create)
            .about("Create a webhook endpoint. Only this answer shows its `secret`.").example(r#"{"url": "inbox:app", "enabled_events": ["*"]}"#),
        get("stripe_list_webhook_endpoints", kind.path).paged().runs(kind, list).about("List webhook endpoints."),
        get("stripe_get_webhook_endpoint", one).runs(kind, async |books: &mut Books, input: &Value| Ok(named(books, input).await?.1))
            .about("Get a webhook endpoint."),
        post("stripe_update_webhook_endpoint", one).takes(&[CHANGES]).runs(kind, update)
            .about("Update a webhook endpoint. Disabling it fails the deliveries that wait for it."),
        delete("stripe_delete_webhook_endpoint", one).runs(kind, remove).about("Delete a webhook endpoint."),
    ]
}

fn target(books: &Books, url: &str) -> Result<Target> {
    let refuse = |problem: &str| refusals::NOT_URL.at("url", &[&problem]);
    let target = Target::try_from(url.to_owned()).map_err(|it| refuse(&format!("it {it}")))?;
    if let Target::Http { url, .. } = &target {
        let guard = &books.setup.webhook_guard;
        guard.check_url(url).map_err(|reason| refuse(&reason))?;
    }
    Ok(target)
}

/// The types that we send, of those that are asked for. Even `*` asks for no other dialect's.
fn sent_types(asked: &[Value]) -> Result<Vec<String>> {
    let mut types = events::types();
    for (index, name) in asked.iter().filter_map(Value::as_str).enumerate() {
        let is_unsent = NEVER_SENT.split(' ').any(|it| name.starts_with(it));
        if name != "*" && !is_unsent && !types.iter().any(|it| it == name) {
            let param = format!("enabled_events[{index}]");
            return Err(refusals::WRONG_TYPE.at(&param, &[&"event", &errors::quoted(name)]));
        }
    }
    types.retain(|kind| asked.iter().any(|it| it == "*" || it == kind));
    Ok(types)
}

async fn object_of(books: &mut Books, Endpoint { shown, .. }: &Endpoint) -> Result<Object> {
    let mut object = Object::with_id(books, &WEBHOOK_ENDPOINT, shown.meta.id.as_str());
    object.set(json!({"created": seconds(shown.meta.created_at), "enabled_events": shown.events}));
    let mut object = books.find(&object.id).await?.unwrap_or(object);
    object.set(
        json!({"url": shown.url, "status": if shown.enabled { "enabled" } else { "disabled" }}),
    );
    Ok(object)
}

async fn named(books: &mut Books, input: &Value) -> Result<(Endpoint, Object)> {
    let (param, id) = ("webhook_endpoint", input.string("webhook_endpoint"));
    let endpoint = books.find(&Id::new(id)).await?;
    let endpoint = endpoint.ok_or_else(|| errors::no_such("webhook endpoint", param, id))?;
    object_of(books, &endpoint).await.map(|it| (endpoint, it))
}

async fn create(books: &mut Books, input: &Value) -> Result<Reply> {
    refusals::MANY_ENDPOINTS.when(books.business.webhook_endpoints >= MAX_ENDPOINTS)?;
    let (mut object, mut meta) = (Object::new(books, &WEBHOOK_ENDPOINT), Meta::new(books));
    object.apply(input, "")?;
    object.put("status", "enabled");
    object.save(books)?;
    meta.id = Id::new(object.id.as_str());
    let endpoint = Endpoint {
        shown: WebhookEndpoint {
            meta,
            url: target(books, input.string("url"))?,
            events: sent_types(input.items("enabled_events"))?,
            enabled: true,
        },
        secret: Secret::generate_plain(),
        retiring: Vec::new(),
    };
    books.insert(&endpoint)?;
    books.business.webhook_endpoints += 1;
    let (mut reply, secret) = (Reply::from(object), json!(endpoint.secret));
    (reply.body.as_object_mut()).map(|it| it.insert("secret".to_owned(), secret));
    Ok(reply)
}

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    let mut all = Vec::new();
    for endpoint in Endpoint::all(books).await? {
        all.push(object_of(books, &endpoint).await?.show());
    }
    Ok(Page::of(all, input)?.at(WEBHOOK_ENDPOINT.path))
}

async fn update(books: &mut Books, input: &Value) -> Result<Value> {
    let (mut endpoint, mut object) = named(books, input).await?;
    object.apply(input, "")?;
    object.save(books)?;
    endpoint.shown.url = target(books, object.string("url"))?;
    if input.has("enabled_events") {
        endpoint.shown.events = sent_types(input.items("enabled_events"))?;
    }
    if input.has("disabled") {
        endpoint.shown.enabled = !input.is("disabled");
    }
    endpoint.save(books).await?;
    Ok(object_of(books, &endpoint).await?.show())
}

async fn remove(books: &mut Books, input: &Value) -> Result<Object> {
    let (endpoint, mut object) = named(books, input).await?;
    delivery::abandon_all(books, endpoint.id()).await?;
    books.delete(&endpoint);
    books.delete(&object);
    books.business.webhook_endpoints -= 1;
    object.put("deleted", true);
    Ok(object)
}
