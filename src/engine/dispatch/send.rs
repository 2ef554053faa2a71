//! Making a claimed attempt with no lock held, and recording it.

use std::time::{Duration, Instant};

use super::claim::{ClaimedAttempt, claim};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::business::lower_bound_to;
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
use crate::engine::webhooks::delivery::{Attempt, Delivery};
use crate::engine::webhooks::endpoint::Target;
use crate::engine::webhooks::format::WebhookFormat;
use crate::engine::webhooks::inbox::InboxMessage;
use crate::engine::webhooks::outbox;
use crate::engine::webhooks::sender::Reply;
use crate::engine::webhooks::signature::{self, Secret};
use crate::primitives::error::Result;

/// How often, and how far apart, recording an attempt is tried again while the database fails.
const RECORD_RETRIES: usize = 10;
const RECORD_PAUSE: Duration = Duration::from_millis(100);

/// Starts whatever can start now.
pub async fn start_due(tenant: &Tenant) -> Result<()> {
    let claimed = tenant
        .with_books(async |books| claim(books, None).await)
        .await?;
    send_all(tenant, claimed.attempts);
    Ok(())
}

pub fn send_all(tenant: &Tenant, attempts: Vec<ClaimedAttempt>) {
    for claimed in attempts {
        let task = tenant.clone();
        tenant.engine.detach(async move {
            // If recording keeps failing, the claim runs out and the attempt is made again.
            if let Ok(next) = send(&task, claimed).await {
                send_all(&task, next);
            }
        });
    }
}

/// Makes and records one attempt, and claims what can follow it.
async fn send(tenant: &Tenant, mut claimed: ClaimedAttempt) -> Result<Vec<ClaimedAttempt>> {
    let engine = &tenant.engine;
    let forgery = claimed.is_forged.then(|| vec![Secret::generate()]);
    let signers = forgery.as_ref().unwrap_or(&claimed.secrets);
    let event = &claimed.event;
    let format = engine.webhook_formats.get(&event.kind).copied();
    let format = format.unwrap_or(&WebhookFormat::STANDARD);
    let body = (format.body)(event)?;
    let headers = (format.sign)(event.id.as_str(), &body, signers, system::wall_time());
    let started = Instant::now();
    let post = async {
        match &claimed.target {
            Target::Http { url, .. } => {
                engine
                    .sender
                    .post(url, event.id.as_str(), &headers, &body)
                    .await
            }
            Target::Inbox(_) => Ok(Reply {
                status: 200,
                ..Reply::default()
            }),
        }
    };
    let reply = engine.stopping.run_until_cancelled(post).await;
    let attempt = reply.map(|reply| describe(&claimed, reply, started.elapsed()));

    let record = async move |books: &mut Books| {
        if books.business.epoch != claimed.epoch {
            return Ok(Vec::new());
        }
        let Some(attempt) = attempt else {
            // The server is stopping. The next one makes the attempt without waiting out the claim.
            claimed.queued.claimed_wall = None;
            outbox::set_claim(books, &claimed.queued);
            lower_bound_to(&mut books.business.next_attempt_at, claimed.queued.due_at);
            return Ok(Vec::new());
        };
        if let Target::Inbox(inbox) = claimed.target {
            books.changes.push(Change::Received(inbox.clone()));
            let message = InboxMessage {
                id: books.new_id(),
                inbox,
                received_at: claimed.attempted_at,
                headers,
                body,
            };
            books.insert(&message)?;
        }
        Delivery::record(books, claimed.queued, attempt).await?;
        Ok(claim(books, None).await?.attempts)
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

fn describe(claimed: &ClaimedAttempt, reply: Result<Reply, String>, took: Duration) -> Attempt {
    let retry_after = reply.as_ref().ok().and_then(|reply| reply.retry_after);
    let (status, response, error) = match reply {
        Ok(reply) if matches!(claimed.target, Target::Inbox(_)) => (Some(reply.status), None, None),
        Ok(reply) => {
            // A receiver's error page may well print the secret that it failed to verify with.
            let response = signature::hide(&reply.start_of_body, &claimed.secrets);
            (Some(reply.status), Some(response), None)
        }
        Err(error) => (None, None, Some(error)),
    };
    Attempt {
        attempted_at: claimed.attempted_at,
        duration_ms: took.as_millis().try_into().unwrap_or(u64::MAX),
        status,
        response,
        error,
        retry_after,
    }
}
