//! The end of a test: what is still in flight runs to its end, so that the audit sees all of it.

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{missed_faults, wait};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::pending::parking::{self, Hold};
use crate::engine::records::Record;
use crate::engine::server::tenant::Wait;
use crate::engine::webhooks::endpoint::Endpoint;
use crate::engine::webhooks::outbox;
use crate::operation::Method::Post;
use crate::operation::{Context, Operation};
use crate::primitives::error::Result;
use crate::primitives::number::Seconds;

const DEFAULT_WAIT: Duration = Duration::from_secs(30);

/// What goes on by itself this soon is waited for, since a client may be timing it. A request
/// that would take longer is let go.
const SOON: Duration = Duration::from_secs(5);

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_drain", Post, "/_sandbox/drain", drain)
            .about("End a test, before its audit: wait for the webhooks that are due, let stopped requests go on, and name the faults that did not happen.")
            .example(r#"{"wait": 30}"#),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Drain {
    /// The most seconds to block for. The default is 30.
    wait: Option<Seconds>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Drained {
    /// A sentence for each request, and each endpoint's next webhook, that outlasted the wait.
    in_flight: Vec<String>,
    /// A sentence for each rule that never fired, and each webhook fault that reached no receiver.
    missed_faults: Vec<String>,
}

async fn drain(context: &Context, input: Drain) -> Result<Drained> {
    let (tenant, limit) = (&context.tenant, input.wait.unwrap_or(Seconds(DEFAULT_WAIT)));
    let Wait { limit, caller_left } = wait::of(context, Some(limit))?;
    let deadline = Instant::now() + limit;
    let is_over = || {
        Instant::now() >= deadline
            || caller_left.is_cancelled()
            || tenant.engine.stopping.is_cancelled()
    };
    let in_flight = loop {
        // A receiver may be waiting for a stopped request, so no turn waits for longer than `SOON`.
        let turn = Wait {
            limit: SOON.min(deadline.saturating_duration_since(Instant::now())),
            caller_left: caller_left.clone(),
        };
        let ends_one = |it: &Change| matches!(it, Change::Dequeued | Change::Unparked(_));
        let look = async |books: &mut Books| {
            let in_flight = InFlight::read(books).await?;
            let missing = i64::from(!in_flight.ending.is_empty());
            Ok((in_flight, missing))
        };
        let in_flight = tenant.watch(turn, ends_one, look).await?;
        if is_over() || (in_flight.ending.is_empty() && in_flight.stopped.is_empty()) {
            break in_flight;
        }
        for hold in in_flight.stopped {
            if !is_over() {
                tenant.release(hold.id).await?;
            }
        }
    };
    let stopped = in_flight.stopped.iter().map(describe);
    Ok(Drained {
        in_flight: stopped.chain(in_flight.ending).collect(),
        missed_faults: tenant.with_books(missed_faults::find).await?,
    })
}

struct InFlight {
    /// A sentence for each thing that will end by itself.
    ending: Vec<String>,
    /// The requests that must be let go, oldest first.
    stopped: Vec<Hold>,
}

impl InFlight {
    async fn read(books: &mut Books) -> Result<Self> {
        let (soon, parked) = (books.wall_time() + SOON, parking::all(books).await?);
        let (ending, mut stopped): (Vec<_>, Vec<_>) =
            parked.into_iter().partition(|it| it.expires_at <= soon);
        stopped.sort_by_key(|hold| hold.sequence);
        let mut ending: Vec<_> = ending.iter().map(describe).collect();

        let is_frozen = books.business.clock.is_frozen();
        let first_attempts_by = books.now() + if is_frozen { Duration::ZERO } else { SOON };
        for endpoint in Endpoint::all(books).await? {
            if let Some(next) = outbox::awaited(books, endpoint.id(), first_attempts_by).await? {
                let delivery = books.load(&next).await?;
                let (event, endpoint) = (delivery.event_type, delivery.endpoint_id);
                ending.push(format!(
                    "The {event} webhook to {endpoint} has no answer yet."
                ));
            }
        }
        Ok(Self { ending, stopped })
    }
}

fn describe(hold: &Hold) -> String {
    let (method, path, id) = (&hold.method, &hold.path, &hold.request_id);
    format!("{method} {path} ({id}) has not ended.")
}
