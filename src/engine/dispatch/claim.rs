//! Choosing the attempts that can start now, and marking them as this server's.

use std::time::Duration;

use crate::engine::books::Books;
use crate::engine::business::lower_bound_to;
use crate::engine::records::Record;
use crate::engine::records::events::Event;
use crate::engine::webhooks::endpoint::{Endpoint, Target};
use crate::engine::webhooks::outbox::{self, QueuedAttempt};
use crate::engine::webhooks::signature::Secret;
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;

/// How long past its timeout an attempt may stay unrecorded before its server counts as dead.
const GRACE: Duration = Duration::from_secs(5);

/// How long a waiter that may overtake lets an attempt in flight keep the next one waiting.
const OVERTAKE_AFTER: Duration = Duration::from_secs(1);
const MAX_IN_FLIGHT: i64 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WaitMode {
    /// Wait for every attempt that is due, and for those that receivers cause meanwhile.
    ForAll,
    /// Overtake slow attempts that were queued by this sequence number. The caller may be the
    /// receiver of one of them, which must not wait for itself.
    Overtaking { queued_by: i64 },
}

/// The attempts that a waiter waits for.
#[derive(Debug, Clone, Copy)]
pub struct WaitScope {
    pub sequence: i64,
    pub mode: WaitMode,
}

impl WaitScope {
    fn may_overtake(self, queued: &QueuedAttempt) -> bool {
        matches!(self.mode, WaitMode::Overtaking { queued_by } if queued.sequence <= queued_by)
    }
}

/// A claimed attempt, with all that it needs from the database.
#[derive(Clone)]
pub struct ClaimedAttempt {
    pub epoch: i64,
    pub queued: QueuedAttempt,
    pub attempted_at: Timestamp,
    pub target: Target,
    /// The endpoint's own, even if a forgery is signed with another.
    pub secrets: Vec<Secret>,
    pub is_forged: bool,
    pub event: Event,
}

#[derive(Default)]
pub struct Claimed {
    pub attempts: Vec<ClaimedAttempt>,
    /// Whether anything within the waiter's scope is still due or in flight.
    pub is_awaited: bool,
    pub is_anything_due: bool,
    /// The wall time when an attempt in flight can first be overtaken, or counts as lost.
    pub look_again_at: Option<Timestamp>,
}

/// Claims the next due attempt of each endpoint that is free, and notes when to look again.
pub async fn claim(books: &mut Books, scope: Option<WaitScope>) -> Result<Claimed> {
    let mut result = Claimed::default();
    (
        books.business.next_attempt_at,
        books.business.attempt_lost_at,
    ) = (None, None);
    if books.business.webhook_endpoints == 0 {
        return Ok(result);
    }
    let (now, wall) = (books.now(), books.wall_time());
    let lease = books.setup.webhook_timeout + GRACE;
    for endpoint in Endpoint::all(books).await? {
        let mut is_free = true;
        for mut queued in outbox::front(books, endpoint.id(), MAX_IN_FLIGHT).await? {
            let in_flight_since = queued
                .claimed_wall
                .filter(|&claimed| wall < claimed + lease);
            if queued.due_at > now {
                lower_bound_to(&mut books.business.next_attempt_at, queued.due_at);
                break;
            }
            let is_ignored = in_flight_since
                .is_some_and(|claimed| wall >= claimed + OVERTAKE_AFTER)
                && scope.is_some_and(|scope| scope.may_overtake(&queued));
            if !is_ignored && scope.is_some_and(|scope| scope.may_overtake(&queued)) {
                let started = in_flight_since.unwrap_or(wall);
                lower_bound_to(&mut result.look_again_at, started + OVERTAKE_AFTER);
            }
            result.is_anything_due = true;
            result.is_awaited |=
                !is_ignored && scope.is_some_and(|it| queued.sequence <= it.sequence);
            if let Some(claimed) = in_flight_since {
                lower_bound_to(&mut books.business.attempt_lost_at, claimed + lease);
                is_free &= is_ignored;
            } else if std::mem::take(&mut is_free) {
                lower_bound_to(&mut books.business.attempt_lost_at, wall + lease);
                queued.claimed_wall = Some(wall);
                result
                    .attempts
                    .push(claim_one(books, &endpoint, queued).await?);
            }
        }
    }
    if let Some(lost_at) = books.business.attempt_lost_at {
        lower_bound_to(&mut result.look_again_at, lost_at);
    }
    Ok(result)
}

async fn claim_one(
    books: &mut Books,
    endpoint: &Endpoint,
    mut queued: QueuedAttempt,
) -> Result<ClaimedAttempt> {
    let delivery = books.load(&queued.delivery_id).await?;
    let event = books.load(&delivery.event_id).await?;
    // Its retries copy it, and they wait for no other event.
    queued.awaits_next_event = false;
    outbox::set_claim(books, &queued);
    Ok(ClaimedAttempt {
        epoch: books.business.epoch,
        queued,
        attempted_at: books.now(),
        target: endpoint.shown.url.clone(),
        secrets: endpoint.signing_secrets(books.now()),
        is_forged: delivery.is_forged(),
        event,
    })
}
