//! Turning a transaction's events into deliveries. Webhook faults strike here.

use std::time::Duration;

use super::delivery::{Attempt, Delivery, Status};
use super::endpoint::Endpoint;
use super::outbox::{self, Errand};
use crate::engine::books::Books;
use crate::engine::events::Outgoing;
use crate::engine::faults::Action;
use crate::engine::faults::rule::{self, Spec};
use crate::engine::records::{Meta, Record};
use crate::primitives::error::{Error, Result};
use crate::primitives::number::Seconds;

/// How long `delay` keeps an event back, on the business's clock, unless told.
const DEFAULT_DELAY: Duration = Duration::from_mins(1);

/// How long `reorder` waits for the next event. It outlasts any gap between a payment's steps.
const DEFAULT_REORDER: Duration = Duration::from_hours(7 * 24);

const LONGEST_WAIT: Duration = Duration::from_hours(365 * 24);

/// What a rule does to an event's deliveries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mischief {
    Duplicate,
    Drop,
    Delay(Duration),
    Reorder(Duration),
    Early,
    Forge,
}

impl Mischief {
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
        let mischief = match spec.action {
            Action::Duplicate => Self::Duplicate,
            Action::Drop => Self::Drop,
            Action::Delay => Self::Delay(wait_or(DEFAULT_DELAY)),
            Action::Reorder => Self::Reorder(wait_or(DEFAULT_REORDER)),
            Action::Early => Self::Early,
            Action::Forge => Self::Forge,
            Action::Error | Action::Reset | Action::Truncate | Action::Die | Action::Hold => {
                let problem =
                    "must be duplicate, drop, delay, reorder, early or forge for an event";
                return Err(Error::invalid("action", problem));
            }
        };
        options.check_all_taken(spec.action)?;
        Ok(mischief)
    }
}

/// Queues the events emitted so far, and says whether one must arrive before its write answers.
pub async fn publish(books: &mut Books) -> Result<bool> {
    if books.outgoing.is_empty() {
        return Ok(false);
    }
    let endpoints = Endpoint::all(books).await?;
    let mut is_early = false;
    for event in std::mem::take(&mut books.outgoing) {
        let wanting: Vec<_> = endpoints
            .iter()
            .filter(|it| it.wants(&event.kind))
            .collect();
        if wanting.is_empty() {
            continue;
        }
        let mischief = mischief_for(books, &event).await?;
        is_early |= mischief == Some(Mischief::Early);
        for endpoint in wanting {
            let queue = async |books: &mut Books| queue(books, endpoint, &event, mischief).await;
            books.as_of(event.timestamp, queue).await?;
        }
    }
    Ok(is_early)
}

async fn mischief_for(books: &mut Books, event: &Outgoing) -> Result<Option<Mischief>> {
    if books
        .business
        .fault_rules
        .iter()
        .all(|rule| rule.spec.event.is_none())
    {
        return Ok(None);
    }
    let data = serde_json::from_str(books.load(&event.id).await?.data.get())?;
    rule::fire_on_event(books, &event.kind, &data)
        .map(Mischief::of)
        .transpose()
}

async fn queue(
    books: &mut Books,
    endpoint: &Endpoint,
    event: &Outgoing,
    mischief: Option<Mischief>,
) -> Result<()> {
    let overtaken = match mischief {
        Some(Mischief::Drop | Mischief::Delay(_)) => Vec::new(),
        _ => outbox::take_yielding(books, endpoint.id()).await?,
    };
    let mut add = |fault, wait| add_delivery(books, endpoint, event, fault, wait);
    match mischief {
        Some(Mischief::Early) => add(Some(Action::Early), Duration::ZERO)?,
        Some(Mischief::Drop) => add(Some(Action::Drop), Duration::ZERO)?,
        Some(Mischief::Delay(wait)) => add(Some(Action::Delay), wait)?,
        Some(Mischief::Reorder(wait)) if overtaken.is_empty() => add(Some(Action::Reorder), wait)?,
        // An event that an earlier one was waiting for is not itself held back.
        None | Some(Mischief::Reorder(_)) => add(None, Duration::ZERO)?,
        Some(Mischief::Duplicate) => {
            add(None, Duration::ZERO)?;
            add(Some(Action::Duplicate), Duration::ZERO)?;
        }
        Some(Mischief::Forge) => {
            add(Some(Action::Forge), Duration::ZERO)?;
            add(None, Duration::ZERO)?;
        }
    }
    for mut errand in overtaken {
        if errand.due_at > event.timestamp {
            (errand.sequence, errand.due_at) = (books.next_sequence(), event.timestamp);
        }
        errand.yields = false;
        outbox::add(books, &errand);
    }
    Ok(())
}

fn add_delivery(
    books: &mut Books,
    endpoint: &Endpoint,
    event: &Outgoing,
    fault: Option<Action>,
    wait: Duration,
) -> Result<()> {
    let due_at = event.timestamp + wait;
    let mut delivery = Delivery {
        meta: Meta::new(books),
        endpoint_id: endpoint.id().clone(),
        event_id: event.id.clone(),
        event_type: event.kind.clone(),
        status: Status::Pending,
        fault,
        next_attempt_at: Some(due_at),
        attempts: Vec::new(),
    };
    if fault == Some(Action::Drop) {
        (delivery.status, delivery.next_attempt_at) = (Status::Failed, None);
        delivery.attempts.push(Attempt {
            attempted_at: event.timestamp,
            duration_ms: 0,
            status: None,
            response: None,
            error: Some("dropped by a sandbox fault".to_owned()),
        });
    } else {
        let errand = Errand {
            yields: fault == Some(Action::Reorder),
            ..Errand::first(books, &delivery, due_at)
        };
        outbox::add(books, &errand);
    }
    books.insert(&delivery)
}
