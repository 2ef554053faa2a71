//! Requests stopped by a `hold`, a `delay` or a `late`.
//!
//! Each has a row, so that any server can list it, release it or reset it away. The server that
//! has its connection wakes it once the row is gone or overdue.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, oneshot};
use tokio_util::sync::CancellationToken;

use crate::db::WriteKind::Insert;
use crate::db::{Db, columns, params};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::faults::{Action, Fault, Phase};
use crate::engine::requests::journal::{self, JournalEntry, Outcome};
use crate::engine::requests::request_id::RequestId;
use crate::engine::system;
use crate::primitives::error::{Code, Result};
use crate::primitives::id::{Id, Kind, base32};
use crate::primitives::time::Timestamp;

/// How many requests one business may have parked.
const MAX_PARKED: i64 = 1_000;

/// A request that waits to be released.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hold {
    pub id: Id<Self>,
    pub request_id: RequestId,
    /// The request's place in the journal.
    #[serde(default)]
    pub sequence: i64,
    pub method: String,
    pub path: String,
    pub key: Option<String>,
    pub phase: Phase,
    /// The wall time when it lets go by itself.
    pub expires_at: Timestamp,
    /// For a late write: when it runs on the business's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub due: Option<Timestamp>,
}

impl Kind for Hold {
    const NAME: &'static str = "hold";
}

/// The requests that are parked on this server.
#[derive(Default)]
pub struct ParkedRequests {
    /// By the id of the hold. A request that is awake, and has yet to go on, has no waker.
    wakers: Mutex<HashMap<String, Option<oneshot::Sender<()>>>>,
    /// Notified when a row may be gone or overdue, and its request not yet woken.
    pub(in crate::engine) rows_changed: Notify,
}

impl ParkedRequests {
    pub async fn wake_released(&self, db: &Db) -> Result<()> {
        // Taken first: a request that parks during the query would look released.
        let parked: Vec<_> = self.wakers.lock().keys().cloned().collect();
        if parked.is_empty() {
            return Ok(());
        }
        let sql = "SELECT id FROM parked_requests WHERE server_id = $1 AND until_wall > $2";
        let rows = db
            .query(sql, params![db.server_id, system::wall_time()])
            .await?;
        let staying: HashSet<_> = rows
            .into_iter()
            .map(|mut row| row.text())
            .collect::<Result<_>>()?;
        for id in parked.iter().filter(|&id| !staying.contains(id)) {
            self.wake(id);
        }
        Ok(())
    }

    pub(in crate::engine) fn wake(&self, hold: &str) {
        self.wakers.lock().get_mut(hold).and_then(Option::take);
    }

    /// Whether a task of this server still means to resume it.
    pub(in crate::engine) fn contains(&self, hold: &str) -> bool {
        self.wakers.lock().contains_key(hold)
    }

    /// Must follow [`Self::wait_until_released`], once the request has gone on or given up.
    pub fn forget(&self, hold: &Hold) {
        self.wakers.lock().remove(hold.id.as_str());
    }

    /// Returns when the hold is released, reset or over, or the server is stopping.
    pub async fn wait_until_released(&self, hold: &Hold, stopping: &CancellationToken) {
        let (waker, woken) = oneshot::channel();
        self.wakers.lock().insert(hold.id.to_string(), Some(waker));
        // It may have been released since its commit.
        self.rows_changed.notify_one();
        tokio::select! {
            _ = woken => {}
            () = tokio::time::sleep(hold.expires_at.since(system::wall_time())) => {}
            () = stopping.cancelled() => {}
        }
    }
}

/// Fails with `rate_limited` at the limit, and the caller must then roll back.
pub async fn park(
    books: &mut Books,
    server_id: i64,
    request: &JournalEntry,
    fault: &Fault,
    at_most: Duration,
) -> Result<Hold> {
    let sql = "SELECT COUNT(*) FROM parked_requests WHERE business_id = $1";
    if books.query_int(sql, params![books.id]).await? >= MAX_PARKED {
        let message = "This business already has 1,000 requests held, delayed or late, so this one \
                       did nothing. Release some, then send it again with the same key.";
        return Err(Code::RateLimited.because(message).retry_after(1));
    }
    let hold = Hold {
        id: Id::named(&base32(system::entropy())),
        request_id: request.id.clone(),
        sequence: request.sequence,
        method: request.method.clone(),
        path: request.path.clone(),
        key: request.key.clone(),
        phase: fault.phase,
        expires_at: books.wall_time() + at_most,
        due: (fault.action == Action::Late).then(|| books.now() + at_most),
    };
    let values = columns![
        server_id = server_id,
        action = fault.action.to_string(),
        until_wall = hold.expires_at,
        due_at = hold.due,
        sequence = hold.sequence,
        document = serde_json::to_string(&hold)?
    ];
    books.write(Insert, "parked_requests", columns![id = &hold.id], values);
    books.changes.push(Change::Parked);
    Ok(hold)
}

/// Deletes a request's row, and returns it if it was there. A request whose row is gone when it
/// wakes has been discarded, or its business reset.
pub async fn remove(books: &mut Books, hold: &Id<Hold>) -> Result<Option<Hold>> {
    books.changes.push(Change::Unparked(hold.to_string()));
    let sql = "DELETE FROM parked_requests WHERE business_id = $1 AND id = $2 RETURNING document";
    let row = books.execute(sql, params![books.id, hold]).await?.pop();
    row.map(|mut row| row.document()).transpose()
}

/// Ends a parked request where it stands, in the journal too, since its server may never do so.
pub async fn discard(books: &mut Books, hold: &Id<Hold>) -> Result<()> {
    let Some(hold) = remove(books, hold).await? else {
        return Ok(());
    };
    books.changes.push(Change::Released(hold.id.to_string()));
    let Some(mut entry) = journal::find(books, hold.sequence, &hold.request_id).await? else {
        return Ok(());
    };
    if entry.outcome == Outcome::Running {
        entry.outcome = Outcome::NotRun;
    }
    entry.ended_at.get_or_insert(books.wall_time());
    entry.save(books)
}

/// Every request that has not yet gone on, in no order.
pub async fn all(books: &mut Books) -> Result<Vec<Hold>> {
    let sql = "SELECT document FROM parked_requests WHERE business_id = $1";
    let rows = books.query(sql, params![books.id]).await?;
    rows.into_iter().map(|mut row| row.document()).collect()
}

/// The requests that this action has stopped, newest first.
pub async fn stopped_by(books: &mut Books, action: Action) -> Result<Vec<Hold>> {
    let sql = "SELECT document FROM parked_requests WHERE business_id = $1 AND action = $2 \
               AND until_wall > $3 LIMIT +$4";
    let params = params![books.id, action.to_string(), books.wall_time(), MAX_PARKED];
    let rows = books.query(sql, params).await?;
    let holds = rows.into_iter().map(|mut row| row.document());
    let mut holds: Vec<Hold> = holds.collect::<Result<_>>()?;
    holds.sort_by_key(|hold| std::cmp::Reverse(hold.sequence));
    Ok(holds)
}

/// The late write that the business's clock reaches first.
pub async fn next_late_write(books: &mut Books) -> Result<Option<(Timestamp, Id<Hold>)>> {
    let sql = "SELECT due_at, id FROM parked_requests WHERE business_id = $1 AND due_at IS NOT NULL \
               AND until_wall > $2 ORDER BY due_at, sequence LIMIT 1";
    let row = books.query_first(sql, params![books.id, books.wall_time()]);
    row.await?
        .map(|mut row| Ok((row.time()?, Id::new(row.text()?))))
        .transpose()
}

/// Ends a hold, and returns it with the id of its server. Returns nothing if there is none.
pub async fn release(books: &mut Books, hold: &Id<Hold>) -> Result<Option<(Hold, i64)>> {
    let sql = "UPDATE parked_requests SET until_wall = 0 \
               WHERE business_id = $1 AND id = $2 AND until_wall > 0 RETURNING document, server_id";
    let Some(mut row) = books.execute(sql, params![books.id, hold]).await?.pop() else {
        return Ok(None);
    };
    // This wakes the request by its id alone, so it must follow the proof that the hold is ours.
    books.changes.push(Change::Released(hold.to_string()));
    Ok(Some((row.document()?, row.int()?)))
}

pub async fn has_left(books: &mut Books, hold: &Id<Hold>) -> Result<bool> {
    let sql = "SELECT id FROM parked_requests WHERE business_id = $1 AND id = $2";
    let row = books.query_first(sql, params![books.id, hold]).await?;
    Ok(row.is_none())
}
