//! Turning a transaction's events into deliveries. Webhook faults strike here.

use std::time::Duration;

use super::delivery::{Attempt, Delivery, Status};
use super::endpoint::Endpoint;
use super::outbox::{self, QueuedAttempt};
use crate::engine::books::{Books, UnpublishedEvent};
use crate::engine::faults::Action;
use crate::engine::faults::rule::{self, Spec};
use crate::engine::records::events::Event;
use crate::engine::records::{Meta, Record};
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::number::Seconds;

/// How long `delay` keeps an event back, on the business's clock, unless told.
const DEFAULT_DELAY: Duration = Duration::from_mins(1);

/// How long `reorder` waits for the next event. It outlasts any gap between a payment's steps.
const DEFAULT_REORDER: Duration = Duration::from_hours(7 * 24);

const LONGEST_WAIT: Duration = Duration::from_hours(365 * 24);

/// What a rule does to an event's deliveries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WebhookFault {
    Duplicate,
    Drop,
    Delay(Duration),
    Reorder(Duration),
    Early,
    Forge,
}

impl WebhookFault {
    pub fn of(spec: &Spec) -> Result<Self> {
        if spec
            .seconds
            .is_some_and(|Seconds(wait)| wait > LONGEST_WAIT)
        {
            return Err(Error::invalid(
                "seconds",
                "must be at most 31536000, a year",
            ));
        }
        let mut options = spec.options();
        let mut wait_or = |default| options.seconds.take().map_or(default, |Seconds(wait)| wait);
        let fault = match spec.action {
            Action::Duplicate => Self::Duplicate,
            Action::Drop => Self::Drop,
            Action::Delay => Self::Delay(wait_or(DEFAULT_DELAY)),
            Action::Reorder => Self::Reorder(wait_or(DEFAULT_REORDER)),
            Action::Early => Self::Early,
            Action::Forge => Self::Forge,
            Action::Error
            | Action::Reset
            | Action::Truncate
            | Action::Die
            | Action::Hold
            | Action::Late => {
                let problem =
                    "must be duplicate, drop, delay, reorder, early or forge for an event";
                return Err(Error::invalid("action", problem));
            }
        };
        options.check_all_taken(spec.action)?;
        Ok(fault)
    }
}

/// Queues the events emitted so far, and says whether one must arrive before its write answers.
pub async fn publish(books: &mut Books) -> Result<bool> {
    if books.unpublished.is_empty() {
        return Ok(false);
    }
    let endpoints = Endpoint::all(books).await?;
    let mut is_early = false;
    for event in std::mem::take(&mut books.unpublished) {
        let wanting: Vec<_> = endpoints
            .iter()
            .filter(|it| it.wants(&event.kind))
            .collect();
        if wanting.is_empty() {
            continue;
        }
        let fault = fault_for(books, &event).await?;
        is_early |= fault == Some(WebhookFault::Early);
        for endpoint in wanting {
            let queue = async |books: &mut Books| queue(books, endpoint, &event, fault).await;
            books.as_of(event.timestamp, queue).await?;
        }
    }
    Ok(is_early)
}

async fn fault_for(books: &mut Books, event: &UnpublishedEvent) -> Result<Option<WebhookFault>> {
    if books
        .business
        .fault_rules
        .iter()
        .all(|rule| rule.spec.event.is_none())
    {
        return Ok(None);
    }
    let data = serde_json::from_str(books.load::<Event>(&Id::new(&event.id)).await?.data.get())?;
    rule::fire_on_event(&mut books.business.fault_rules, &event.kind, &data)
        .map(WebhookFault::of)
        .transpose()
}

async fn queue(
    books: &mut Books,
    endpoint: &Endpoint,
    event: &UnpublishedEvent,
    fault: Option<WebhookFault>,
) -> Result<()> {
    let overtaken = match fault {
        Some(WebhookFault::Drop | WebhookFault::Delay(_)) => Vec::new(),
        _ => outbox::take_awaiting_next_event(books, endpoint.id()).await?,
    };
    let mut add = |fault, wait| add_delivery(books, endpoint, event, fault, wait);
    match fault {
        Some(WebhookFault::Early) => add(Some(Action::Early), Duration::ZERO)?,
        Some(WebhookFault::Drop) => add(Some(Action::Drop), Duration::ZERO)?,
        Some(WebhookFault::Delay(wait)) => add(Some(Action::Delay), wait)?,
        Some(WebhookFault::Reorder(wait)) if overtaken.is_empty() => {
            add(Some(Action::Reorder), wait)?;
        }
        // An event that an earlier one was waiting for is not itself held back.
        None | Some(WebhookFault::Reorder(_)) => add(None, Duration::ZERO)?,
        Some(WebhookFault::Duplicate) => {
            add(None, Duration::ZERO)?;
            add(Some(Action::Duplicate), Duration::ZERO)?;
        }
        Some(WebhookFault::Forge) => {
            add(Some(Action::Forge), Duration::ZERO)?;
            add(None, Duration::ZERO)?;
        }
    }
    for mut queued in overtaken {
        if queued.due_at > event.timestamp {
            (queued.sequence, queued.due_at) = (books.next_sequence(), event.timestamp);
        }
        queued.awaits_next_event = false;
        outbox::add(books, &queued);
    }
    Ok(())
}

fn add_delivery(
    books: &mut Books,
    endpoint: &Endpoint,
    event: &UnpublishedEvent,
    fault: Option<Action>,
    wait: Duration,
) -> Result<()> {
    let due_at = event.timestamp + wait;
    let mut delivery = Delivery {
        meta: Meta::new(books),
        endpoint_id: endpoint.id().clone(),
        event_id: Id::new(&event.id),
        event_type: event.kind.clone(),
        status: Status::Pending,
        fault,
        next_attempt_at: Some(due_at),
        attempts: Vec::new(),
    };
    if fault == Some(Action::Drop) {
        (delivery.status, delivery.next_attempt_at) = (Status::Failed, None);
        delivery.attempts.push(Attempt::dropped(event.timestamp));
    } else {
        let queued = QueuedAttempt {
            awaits_next_event: fault == Some(Action::Reorder),
            ..QueuedAttempt::first(books, &delivery, due_at)
        };
        outbox::add(books, &queued);
    }
    books.insert(&delivery)
}
