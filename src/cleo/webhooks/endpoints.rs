//! `/v1/webhook-endpoints`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::books::Books;
use crate::engine::records::events;
use crate::engine::records::page::{Page, PageQuery};
use crate::engine::records::{Meta, Record};
use crate::engine::requests::idempotency::KeyUse;
use crate::engine::webhooks::delivery;
use crate::engine::webhooks::endpoint::{Endpoint, MAX_ENDPOINTS, Target, WebhookEndpoint};
use crate::engine::webhooks::signature::Secret;
use crate::operation::{Created, Method, NoContent, Operation, Patch};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;

const MAX_PATTERNS: usize = 100;

pub fn operations() -> Vec<Operation> {
    use Method::{Delete, Get, Patch, Post};
    vec![
        Operation::new("create_webhook_endpoint", Post, "/v1/webhook-endpoints", create)
            .about("Create a webhook endpoint. Only this answer shows its secret, so it takes no idempotency key.")
            .example(r#"{"url": "inbox:app", "events": ["payment.*"]}"#)
            .key(KeyUse::Refused),
        Operation::new("list_webhook_endpoints", Get, "/v1/webhook-endpoints", list)
            .about("List webhook endpoints."),
        Operation::new("get_webhook_endpoint", Get, "/v1/webhook-endpoints/{id}", get)
            .about("Get a webhook endpoint."),
        Operation::new("update_webhook_endpoint", Patch, "/v1/webhook-endpoints/{id}", update)
            .about("Update a webhook endpoint. Disabling it fails the deliveries that wait for it.")
            .example(r#"{"enabled": false}"#)
            .key(KeyUse::Optional),
        Operation::new("delete_webhook_endpoint", Delete, "/v1/webhook-endpoints/{id}", delete)
            .about("Delete a webhook endpoint. The deliveries that wait for it fail.")
            .key(KeyUse::Optional),
        Operation::new("rotate_webhook_secret", Post, "/v1/webhook-endpoints/{id}/rotate-secret", rotate)
            .about("Give an endpoint a new secret. Both sign for 24 hours. It takes no idempotency key.")
            .key(KeyUse::Refused),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewEndpoint {
    url: Target,
    /// Event types, or patterns such as `payment.*`. The default is all.
    #[schemars(length(min = 1, max = MAX_PATTERNS))]
    events: Option<Vec<String>>,
    enabled: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EndpointChanges {
    id: Id<Endpoint>,
    #[serde(default)]
    url: Patch<Target>,
    /// Null is all events.
    #[serde(default)]
    events: Patch<Option<Vec<String>>>,
    #[serde(default)]
    enabled: Patch<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneEndpoint {
    id: Id<Endpoint>,
}

#[derive(Serialize, JsonSchema)]
struct WebhookEndpointWithSecret {
    #[serde(flatten)]
    endpoint: WebhookEndpoint,
    /// For a Standard Webhooks verifier. It is not shown again.
    secret: Secret,
}

fn with_secret(endpoint: Endpoint) -> WebhookEndpointWithSecret {
    WebhookEndpointWithSecret {
        endpoint: endpoint.shown,
        secret: endpoint.secret,
    }
}

fn or_all(events: Option<Vec<String>>) -> Vec<String> {
    events.unwrap_or_else(|| vec!["*".to_owned()])
}

async fn create(
    books: &mut Books,
    input: NewEndpoint,
) -> Result<Created<WebhookEndpointWithSecret>> {
    let shown = WebhookEndpoint {
        meta: Meta::new(books),
        url: input.url,
        events: or_all(input.events),
        enabled: input.enabled.unwrap_or(true),
    };
    check(books, &shown)?;
    if books.business.webhook_endpoints >= MAX_ENDPOINTS {
        let message =
            format!("A business may have {MAX_ENDPOINTS} webhook endpoints. Delete one first.");
        return Err(Code::ValidationError.because(message));
    }
    let endpoint = Endpoint {
        shown,
        secret: Secret::generate(),
        retiring: Vec::new(),
    };
    books.insert(&endpoint)?;
    books.business.webhook_endpoints += 1;
    Ok(Created::within("/v1/webhook-endpoints", endpoint).map(with_secret))
}

async fn list(books: &mut Books, query: PageQuery) -> Result<Page<WebhookEndpoint>> {
    let page = books
        .page::<Endpoint>(query.by_time(), query.limit, query.cursor)
        .await?;
    Ok(page.map(|endpoint| endpoint.shown))
}

async fn get(books: &mut Books, input: OneEndpoint) -> Result<WebhookEndpoint> {
    Ok(books.load(&input.id).await?.shown)
}

async fn update(books: &mut Books, changes: EndpointChanges) -> Result<WebhookEndpoint> {
    let mut endpoint = books.load(&changes.id).await?;
    changes.url.apply(&mut endpoint.shown.url);
    changes.events.map(or_all).apply(&mut endpoint.shown.events);
    changes.enabled.apply(&mut endpoint.shown.enabled);
    check(books, &endpoint.shown)?;
    endpoint.save(books).await?;
    Ok(endpoint.shown)
}

async fn delete(books: &mut Books, input: OneEndpoint) -> Result<NoContent> {
    let endpoint = books.load(&input.id).await?;
    delivery::abandon_all(books, endpoint.id()).await?;
    books.delete(&endpoint);
    books.business.webhook_endpoints -= 1;
    Ok(NoContent)
}

async fn rotate(books: &mut Books, input: OneEndpoint) -> Result<WebhookEndpointWithSecret> {
    let mut endpoint = books.load(&input.id).await?;
    endpoint.rotate(books.now());
    endpoint.save(books).await?;
    Ok(with_secret(endpoint))
}

fn check(books: &Books, endpoint: &WebhookEndpoint) -> Result<()> {
    if let Target::Http { url, .. } = &endpoint.url {
        let refuse = |reason| Error::invalid("url", format_args!("is refused: {reason}"));
        books.setup.webhook_guard.check_url(url).map_err(refuse)?;
    }
    if !(1..=MAX_PATTERNS).contains(&endpoint.events.len()) {
        let problem =
            format_args!("must have 1 to {MAX_PATTERNS} items, or be left out for all events");
        return Err(Error::invalid("events", problem));
    }
    let mut patterns = endpoint.events.iter().enumerate();
    patterns
        .try_for_each(|(index, it)| events::check_pattern(books, &format!("events[{index}]"), it))
}
