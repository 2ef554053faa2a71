//! Making the attempts that are due: one at a time for each endpoint, by one server, unlocked.

use std::time::{Duration, Instant};

use super::delivery::{Attempt, Delivery};
use super::endpoint::{Endpoint, Target};
use super::inbox::InboxMessage;
use super::outbox::{self, Errand};
use super::sender::Reply;
use super::signature::{self, Secret};
use crate::engine::books::Books;
use crate::engine::business::bring_forward;
use crate::engine::records::Record;
use crate::engine::tenant::Tenant;
use crate::engine::world;
use crate::primitives::error::{Error, Result};
use crate::primitives::time::Timestamp;

/// How long past its timeout an attempt may stay unrecorded before its server counts as dead.
const GRACE: Duration = Duration::from_secs(5);

/// How often, and how far apart, recording an attempt is tried again while the database fails.
const RECORD_RETRIES: usize = 10;
const RECORD_PAUSE: Duration = Duration::from_millis(100);

/// How long a caller with limited patience lets an attempt in flight keep the next one waiting.
const OVERTAKE_AFTER: Duration = Duration::from_secs(1);
const MAX_IN_FLIGHT: i64 = 8;

/// How often a waiter looks for attempts that another server has ended.
const POLL: Duration = Duration::from_millis(25);

/// Receivers that answer each event with a write could keep a waiter for ever.
const MAX_GENERATIONS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// Wait for every attempt that is due, and for those that receivers cause meanwhile.
    Full,
    /// Overtake slow attempts that were queued by this sequence number. The caller may be the
    /// receiver of one of them, which must not wait for itself.
    Limited { queued_by: i64 },
}

/// The attempts that a waiter waits for.
#[derive(Debug, Clone, Copy)]
struct Horizon {
    sequence: i64,
    patience: Patience,
}

impl Horizon {
    fn may_overtake(self, errand: &Errand) -> bool {
        matches!(self.patience, Patience::Limited { queued_by } if errand.sequence <= queued_by)
    }
}

/// A claimed attempt, with all that it needs from the database.
#[derive(Clone)]
struct Parcel {
    epoch: i64,
    errand: Errand,
    attempted_at: Timestamp,
    target: Target,
    /// The endpoint's own, even if a forgery is signed with another.
    secrets: Vec<Secret>,
    is_forged: bool,
    event_id: String,
    body: String,
}

#[derive(Default)]
struct Round {
    parcels: Vec<Parcel>,
    /// Whether anything within the waiter's horizon is still due or in flight.
    is_awaited: bool,
    is_anything_due: bool,
}

/// Starts whatever can start now.
pub async fn dispatch(tenant: &Tenant) -> Result<()> {
    let round = tenant
        .with_books(async |books| claim(books, None).await)
        .await?;
    send_all(tenant, round.parcels);
    Ok(())
}

/// Returns once the attempts that are due have been made.
pub async fn drain(tenant: &Tenant, patience: Patience) -> Result<()> {
    let engine = &tenant.engine;
    let mut horizon = None;
    let mut generations = 1;
    loop {
        let attempt_ended = engine.attempt_ended.notified();
        let look = async move |books: &mut Books| {
            let horizon = horizon.unwrap_or(Horizon {
                sequence: books.business.sequence,
                patience,
            });
            Ok((horizon, claim(books, Some(horizon)).await?))
        };
        let (reached, round) = tenant.with_books(look).await?;
        send_all(tenant, round.parcels);
        if round.is_awaited {
            horizon = Some(reached);
            tokio::select! {
                () = attempt_ended => {}
                () = tokio::time::sleep(POLL) => {}
                () = engine.stopping.cancelled() => return Err(Error::unavailable("The server is stopping")),
            }
        } else if round.is_anything_due
            && patience == Patience::Full
            && generations < MAX_GENERATIONS
        {
            (horizon, generations) = (None, generations + 1);
        } else {
            return Ok(());
        }
    }
}

/// Claims the next due attempt of each endpoint that is free, and notes when to look again.
async fn claim(books: &mut Books, horizon: Option<Horizon>) -> Result<Round> {
    let mut round = Round::default();
    (
        books.business.next_attempt_at,
        books.business.attempt_lost_at,
    ) = (None, None);
    if books.business.webhook_endpoints == 0 {
        return Ok(round);
    }
    let (now, wall) = (books.now(), books.wall_time());
    let lease = books.setup.webhook_timeout + GRACE;
    for endpoint in Endpoint::all(books).await? {
        let mut is_free = true;
        for mut errand in outbox::front(books, endpoint.id(), MAX_IN_FLIGHT).await? {
            let in_flight_since = errand
                .claimed_wall
                .filter(|&claimed| wall < claimed + lease);
            if errand.due_at > now {
                bring_forward(&mut books.business.next_attempt_at, errand.due_at);
                break;
            }
            let is_ignored = in_flight_since
                .is_some_and(|claimed| wall >= claimed + OVERTAKE_AFTER)
                && horizon.is_some_and(|horizon| horizon.may_overtake(&errand));
            round.is_anything_due = true;
            round.is_awaited |=
                !is_ignored && horizon.is_some_and(|it| errand.sequence <= it.sequence);
            if let Some(claimed) = in_flight_since {
                bring_forward(&mut books.business.attempt_lost_at, claimed + lease);
                is_free &= is_ignored;
            } else if std::mem::take(&mut is_free) {
                bring_forward(&mut books.business.attempt_lost_at, wall + lease);
                errand.claimed_wall = Some(wall);
                round.parcels.push(pack(books, &endpoint, errand).await?);
            }
        }
    }
    Ok(round)
}

async fn pack(books: &mut Books, endpoint: &Endpoint, mut errand: Errand) -> Result<Parcel> {
    let delivery = books.load(&errand.delivery_id).await?;
    let event = books.load(&delivery.event_id).await?;
    // Its retries copy it, and they wait for no other event.
    errand.yields = false;
    outbox::set_claim(books, &errand);
    Ok(Parcel {
        epoch: books.business.epoch,
        errand,
        attempted_at: books.now(),
        target: endpoint.shown.url.clone(),
        secrets: endpoint.signing_secrets(books.now()),
        is_forged: delivery.is_forged(),
        event_id: event.id.to_string(),
        body: serde_json::to_string(&event)?,
    })
}

fn send_all(tenant: &Tenant, parcels: Vec<Parcel>) {
    for parcel in parcels {
        let task = tenant.clone();
        tenant.engine.detach(async move {
            // If recording keeps failing, the claim runs out and the attempt is made again.
            if let Ok(next) = send(&task, parcel).await {
                send_all(&task, next);
            }
            task.engine.attempt_ended.notify_waiters();
        });
    }
}

/// Makes and records one attempt, and claims what can follow it.
async fn send(tenant: &Tenant, mut parcel: Parcel) -> Result<Vec<Parcel>> {
    let engine = &tenant.engine;
    let forgery = parcel.is_forged.then(|| vec![Secret::generate()]);
    let signers = forgery.as_ref().unwrap_or(&parcel.secrets);
    let headers = signature::headers(&parcel.event_id, &parcel.body, signers, world::wall_time());
    let started = Instant::now();
    let post = async {
        match &parcel.target {
            Target::Http { url, .. } => engine.sender.post(url, &headers, &parcel.body).await,
            Target::Inbox(_) => Ok(Reply {
                status: 200,
                start_of_body: String::new(),
            }),
        }
    };
    let reply = engine.stopping.run_until_cancelled(post).await;
    let attempt = reply.map(|reply| describe(&parcel, reply, started.elapsed()));

    let record = async move |books: &mut Books| {
        if books.business.epoch != parcel.epoch {
            return Ok(Vec::new());
        }
        let Some(attempt) = attempt else {
            // The server is stopping. The next one makes the attempt without waiting out the claim.
            parcel.errand.claimed_wall = None;
            outbox::set_claim(books, &parcel.errand);
            bring_forward(&mut books.business.next_attempt_at, parcel.errand.due_at);
            return Ok(Vec::new());
        };
        if let Target::Inbox(inbox) = parcel.target {
            let message = InboxMessage {
                id: books.new_id(),
                inbox,
                received_at: parcel.attempted_at,
                headers,
                body: parcel.body,
            };
            books.insert(&message)?;
        }
        Delivery::record(books, parcel.errand, attempt).await?;
        Ok(claim(books, None).await?.parcels)
    };
    // Giving up at once would stall the endpoint until the claim ran out, and then repeat the attempt.
    for _ in 0..RECORD_RETRIES {
        match tenant.with_books(record.clone()).await {
            Err(error) if error.status >= 500 => tokio::time::sleep(RECORD_PAUSE).await,
            result => return result,
        }
    }
    tenant.with_books(record).await
}

fn describe(parcel: &Parcel, reply: Result<Reply, String>, took: Duration) -> Attempt {
    let (status, response, error) = match reply {
        Ok(reply) if matches!(parcel.target, Target::Inbox(_)) => (Some(reply.status), None, None),
        Ok(reply) => {
            // A receiver's error page may well print the secret that it failed to verify with.
            let response = signature::hide(&reply.start_of_body, &parcel.secrets);
            (Some(reply.status), Some(response), None)
        }
        Err(error) => (None, None, Some(error)),
    };
    Attempt {
        attempted_at: parcel.attempted_at,
        duration_ms: took.as_millis().try_into().unwrap_or(u64::MAX),
        status,
        response,
        error,
    }
}
