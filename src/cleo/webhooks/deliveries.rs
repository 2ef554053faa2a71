//! `/v1/webhook-deliveries`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::books::Books;
use crate::engine::records::events::Event;
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::engine::requests::idempotency::KeyUse;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::engine::webhooks::endpoint::Endpoint;
use crate::operation::Method::{Get, Post};
use crate::operation::Operation;
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new(
            "list_webhook_deliveries",
            Get,
            "/v1/webhook-deliveries",
            list,
        )
        .about("List webhook deliveries, each with its attempts."),
        Operation::new(
            "get_webhook_delivery",
            Get,
            "/v1/webhook-deliveries/{id}",
            get,
        )
        .about("Get a webhook delivery."),
        Operation::new(
            "redeliver_webhook",
            Post,
            "/v1/webhook-deliveries/{id}/redeliver",
            redeliver,
        )
        .about("Queue one more attempt at a delivery, for now.")
        .key(KeyUse::Optional)
        .refuses(&[Code::InvalidState]),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneDelivery {
    id: Id<Delivery>,
}

list_query!(DeliveryQuery in "camelCase", cursor: cursor, {
    status: Option<Status>,
    endpoint_id: Option<Id<Endpoint>>,
    event_id: Option<Id<Event>>,
});

async fn list(books: &mut Books, query: DeliveryQuery) -> Result<Page<Delivery>> {
    let filters = query
        .by_time()
        .and_any("status", query.status)
        .and_any("endpoint_id", query.endpoint_id)
        .and_any("event_id", query.event_id);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneDelivery) -> Result<Delivery> {
    books.load(&input.id).await
}

async fn redeliver(books: &mut Books, input: OneDelivery) -> Result<Delivery> {
    let mut delivery = books.load(&input.id).await?;
    match books.find(&delivery.endpoint_id).await? {
        Some(endpoint) if endpoint.shown.enabled => delivery.redeliver(books).await?,
        Some(_) => {
            return Err(Code::InvalidState
                .because("This delivery's endpoint is disabled. Enable it first."));
        }
        None => {
            return Err(Code::InvalidState.because("This delivery's endpoint has been deleted."));
        }
    }
    Ok(delivery)
}
