//! The delivery of one event to one endpoint, with the attempts made so far.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::endpoint::Endpoint;
use super::outbox::{self, QueuedAttempt};
use crate::engine::books::Books;
use crate::engine::faults::Action;
use crate::engine::records::events::Event;
use crate::engine::records::{Filters, Meta, Record, record};
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::string_enum;
use crate::primitives::time::Timestamp;

/// The waits between attempts, on the business's clock, as Standard Webhooks suggests them.
const RETRY_WAITS: [Duration; 9] = [
    Duration::from_secs(5),
    Duration::from_mins(5),
    Duration::from_mins(30),
    Duration::from_hours(2),
    Duration::from_hours(5),
    Duration::from_hours(10),
    Duration::from_hours(14),
    Duration::from_hours(20),
    Duration::from_hours(24),
];

/// A delivery keeps its newest attempts only, however often it is redelivered.
const MAX_KEPT_ATTEMPTS: usize = 100;

const GONE: u16 = 410;

const DROPPED: &str = "dropped by a sandbox fault";

string_enum! {
    #[schemars(rename = "DeliveryStatus")]
    pub enum Status { Pending, Succeeded, Failed }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "WebhookDelivery")]
pub struct Delivery {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub endpoint_id: Id<Endpoint>,
    /// Also the `webhook-id` header of every attempt.
    pub event_id: Id<Event>,
    pub event_type: String,
    pub status: Status,
    /// The sandbox fault that made or changed this delivery.
    pub fault: Option<Action>,
    pub next_attempt_at: Option<Timestamp>,
    /// Oldest first.
    pub attempts: Vec<Attempt>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "WebhookAttempt")]
pub struct Attempt {
    pub attempted_at: Timestamp,
    pub duration_ms: u64,
    /// The receiver's HTTP status, if it answered.
    pub status: Option<u16>,
    /// The first 1,024 bytes of its answer. The built-in inbox gives none.
    pub response: Option<String>,
    /// Why there was no answer.
    pub error: Option<String>,
    /// The seconds that its `Retry-After` asked for. The next attempt comes no sooner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl Attempt {
    /// The record of a `drop`, which sends nothing.
    pub fn dropped(attempted_at: Timestamp) -> Self {
        Self {
            attempted_at,
            duration_ms: 0,
            status: None,
            response: None,
            error: Some(DROPPED.to_owned()),
            retry_after: None,
        }
    }

    pub fn is_dropped(&self) -> bool {
        self.error.as_deref() == Some(DROPPED)
    }

    /// The built-in inbox accepts everything, so it does not count.
    pub fn was_accepted_by_a_receiver(&self) -> bool {
        matches!(self.status, Some(200..=299)) && self.response.is_some()
    }
}

record! {
    Delivery in "webhook_deliveries",
    name: "webhook_delivery",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status)
        .and("endpoint_id", &it.endpoint_id)
        .and("event_id", &it.event_id)
        .and_any("fault", it.fault),
}

impl Delivery {
    pub fn is_forged(&self) -> bool {
        self.fault == Some(Action::Forge)
    }

    /// Queues one attempt for now, outside the retry schedule.
    pub async fn redeliver(&mut self, books: &mut Books) -> Result<()> {
        let once = QueuedAttempt {
            retries_made: None,
            ..QueuedAttempt::first(books, self, books.now())
        };
        outbox::add(books, &once);
        self.save(books, Status::Failed).await
    }

    /// Records the attempt that `queued` asked for, and queues the next if one is due.
    pub async fn record(books: &mut Books, queued: QueuedAttempt, attempt: Attempt) -> Result<()> {
        let mut delivery = books.load(&queued.delivery_id).await?;
        let (status, attempted_at) = (attempt.status, attempt.attempted_at);
        let asked = attempt
            .retry_after
            .map(|it| books.now() + Duration::from_secs(it.into()));
        if delivery.attempts.len() == MAX_KEPT_ATTEMPTS {
            delivery.attempts.remove(0);
        }
        delivery.attempts.push(attempt);

        let was_wanted = outbox::remove(books, &queued).await?;
        if matches!(status, Some(200..=299)) {
            outbox::remove_retries(books, delivery.id()).await?;
            return delivery.save(books, Status::Succeeded).await;
        }
        let retry = queued
            .retries_made
            .filter(|_| was_wanted && !delivery.is_forged());
        if let Some(made) = retry
            && let Some(&wait) = usize::try_from(made)
                .ok()
                .and_then(|made| RETRY_WAITS.get(made))
        {
            let retry = QueuedAttempt {
                due_at: asked.unwrap_or_default().max(attempted_at + wait),
                retries_made: Some(made + 1),
                ..queued
            };
            outbox::add(books, &retry);
        }
        delivery.save(books, Status::Failed).await?;

        if status == Some(GONE)
            && !delivery.is_forged()
            && let Some(mut endpoint) = books.find(&delivery.endpoint_id).await?
        {
            endpoint.shown.enabled = false;
            endpoint.save(books).await?;
        }
        Ok(())
    }

    /// Stores it as `pending` if an attempt is still queued, and otherwise as `final_status`.
    pub(super) async fn save(&mut self, books: &mut Books, final_status: Status) -> Result<()> {
        self.next_attempt_at = outbox::next_due_for(books, self.id()).await?;
        self.status = self
            .next_attempt_at
            .map_or(final_status, |_| Status::Pending);
        self.meta.touch(books.now());
        books.update(self)
    }
}

/// Fails every delivery that waits for this endpoint.
pub async fn abandon_all(books: &mut Books, endpoint: &Id<Endpoint>) -> Result<()> {
    for id in outbox::remove_all_for(books, endpoint).await? {
        books.load(&id).await?.save(books, Status::Failed).await?;
    }
    Ok(())
}
