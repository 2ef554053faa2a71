//! The queue of attempts still to be made: for each endpoint, by due time and then by event order.

use super::delivery::Delivery;
use super::endpoint::Endpoint;
use crate::db::WriteKind::{Insert, Update};
use crate::db::{Row, Value, columns, params};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::business::lower_bound_to;
use crate::engine::records::Record;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// One attempt to make.
#[derive(Debug, Clone)]
pub struct QueuedAttempt {
    pub sequence: i64,
    pub endpoint_id: Id<Endpoint>,
    pub delivery_id: Id<Delivery>,
    pub due_at: Timestamp,
    /// Its place in the retry schedule. A redelivery has none.
    pub retries_made: Option<i64>,
    /// Whether it waits for the endpoint's next event, as `reorder` asks.
    pub awaits_next_event: bool,
    /// When a server started the attempt, in wall time.
    pub claimed_wall: Option<Timestamp>,
}

impl QueuedAttempt {
    pub fn first(books: &mut Books, delivery: &Delivery, due_at: Timestamp) -> Self {
        Self {
            sequence: books.next_sequence(),
            endpoint_id: delivery.endpoint_id.clone(),
            delivery_id: delivery.id().clone(),
            due_at,
            retries_made: Some(0),
            awaits_next_event: false,
            claimed_wall: None,
        }
    }
}

const COLUMNS: &str =
    "sequence, endpoint_id, delivery_id, due_at, retries_made, yields, claimed_wall";

fn read(mut row: Row) -> Result<QueuedAttempt> {
    Ok(QueuedAttempt {
        sequence: row.int()?,
        endpoint_id: Id::new(row.text()?),
        delivery_id: Id::new(row.text()?),
        due_at: row.time()?,
        retries_made: row.optional_int()?,
        awaits_next_event: row.int()? == 1,
        claimed_wall: row.optional_time()?,
    })
}

/// Queues it unclaimed.
pub fn add(books: &mut Books, queued: &QueuedAttempt) {
    lower_bound_to(&mut books.business.next_attempt_at, queued.due_at);
    let values = columns![
        endpoint_id = &queued.endpoint_id,
        delivery_id = &queued.delivery_id,
        due_at = queued.due_at,
        retries_made = queued.retries_made,
        yields = queued.awaits_next_event
    ];
    books.write(
        Insert,
        "outbox",
        columns![sequence = queued.sequence],
        values,
    );
}

/// The front of an endpoint's queue, which is where the attempts in flight are.
pub async fn front(
    books: &mut Books,
    endpoint: &Id<Endpoint>,
    length: i64,
) -> Result<Vec<QueuedAttempt>> {
    let sql = format!(
        "SELECT {COLUMNS} FROM outbox WHERE business_id = $1 AND endpoint_id = $2 \
         ORDER BY due_at, sequence LIMIT +$3"
    );
    let rows = books
        .query(&sql, params![books.data_id(), endpoint, length])
        .await?;
    rows.into_iter().map(read).collect()
}

/// The delivery of the endpoint's next attempt that is due, or is a first one and due by `soon`.
pub async fn awaited(
    books: &mut Books,
    endpoint: &Id<Endpoint>,
    soon: Timestamp,
) -> Result<Option<Id<Delivery>>> {
    let sql = "SELECT delivery_id FROM outbox WHERE business_id = $1 AND endpoint_id = $2 \
               AND due_at <= $3 AND (due_at <= $4 OR retries_made = 0) \
               ORDER BY due_at, sequence LIMIT 1";
    let params = params![books.data_id(), endpoint, soon, books.now()];
    let row = books.query_first(sql, params).await?;
    row.map(|mut row| row.text().map(Id::new)).transpose()
}

/// Sets or clears the claim. An attempt that has started no longer waits for the next event.
pub fn set_claim(books: &mut Books, queued: &QueuedAttempt) {
    let values = columns![claimed_wall = queued.claimed_wall, yields = false];
    books.write(
        Update,
        "outbox",
        columns![sequence = queued.sequence],
        values,
    );
}

/// Removes an attempt if it still has this claim, and says whether it had.
pub async fn remove(books: &mut Books, queued: &QueuedAttempt) -> Result<bool> {
    books.changes.push(Change::Dequeued);
    let sql = "DELETE FROM outbox WHERE business_id = $1 AND sequence = $2 AND claimed_wall = $3 \
               RETURNING sequence";
    let params = params![books.data_id(), queued.sequence, queued.claimed_wall];
    Ok(!books.execute(sql, params).await?.is_empty())
}

pub async fn remove_retries(books: &mut Books, delivery: &Id<Delivery>) -> Result<()> {
    let sql = "DELETE FROM outbox WHERE business_id = $1 AND delivery_id = $2 AND retries_made > 0";
    books
        .execute(sql, params![books.data_id(), delivery])
        .await
        .map(drop)
}

pub async fn remove_all_for(
    books: &mut Books,
    endpoint: &Id<Endpoint>,
) -> Result<Vec<Id<Delivery>>> {
    books.changes.push(Change::Dequeued);
    let sql =
        "DELETE FROM outbox WHERE business_id = $1 AND endpoint_id = $2 RETURNING delivery_id";
    let rows = books
        .execute(sql, params![books.data_id(), endpoint])
        .await?;
    rows.into_iter()
        .map(|mut row| row.text().map(Id::new))
        .collect()
}

/// Takes out the attempts that wait for the endpoint's next event, oldest first.
pub async fn take_awaiting_next_event(
    books: &mut Books,
    endpoint: &Id<Endpoint>,
) -> Result<Vec<QueuedAttempt>> {
    let sql = format!(
        "DELETE FROM outbox WHERE business_id = $1 AND endpoint_id = $2 AND yields = 1 \
         RETURNING {COLUMNS}"
    );
    let rows = books
        .execute(&sql, params![books.data_id(), endpoint])
        .await?;
    let mut attempts = rows.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    attempts.sort_by_key(|queued| queued.sequence);
    Ok(attempts)
}

pub async fn next_due_for(books: &mut Books, delivery: &Id<Delivery>) -> Result<Option<Timestamp>> {
    let sql = "SELECT MIN(due_at) FROM outbox WHERE business_id = $1 AND delivery_id = $2";
    earliest(books, sql, params![books.data_id(), delivery]).await
}

/// The first time after `moment` when any endpoint has an attempt due.
pub async fn next_due_after(books: &mut Books, moment: Timestamp) -> Result<Option<Timestamp>> {
    let sql = "SELECT MIN((SELECT MIN(due_at) FROM outbox \
                 WHERE business_id = $1 AND endpoint_id = endpoints.id AND due_at > $2)) \
               FROM webhook_endpoints AS endpoints WHERE business_id = $1";
    earliest(books, sql, params![books.data_id(), moment]).await
}

async fn earliest(books: &mut Books, sql: &str, params: Vec<Value>) -> Result<Option<Timestamp>> {
    let row = books.query_first(sql, params).await?;
    row.map_or(Ok(None), |mut row| row.optional_time())
}
