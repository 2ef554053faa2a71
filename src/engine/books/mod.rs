//! One business's books, open under its lock for the length of one transaction.
//!
//! This is all that an operation can touch: it gets its time and its ids here, and what it
//! writes here commits with the idempotency key or not at all.

mod ids;
mod replace;
mod rows;
mod setup;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

pub use self::ids::sequence_that_draws;
pub(super) use self::replace::draft_expired;
pub use self::setup::{Job, Opener, Setup};
use super::business::{Business, BusinessId};
use super::system;
use crate::db::{self, Tx, Write, WriteKind, columns, params};
use crate::engine::business::changes::Change;
use crate::engine::business::clock::Clock;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::time::Timestamp;

/// How stale a business's "last used" time may be. It spares a write to calls that change nothing.
const SEEN_PRECISION: Duration = Duration::from_secs(1);

/// An event of this transaction that endpoints have yet to be queued for.
pub(super) struct UnpublishedEvent {
    pub id: String,
    pub kind: String,
    pub timestamp: Timestamp,
}

/// What a commit leaves for its server to do.
pub(super) struct Committed {
    pub changes: Vec<Change>,
    /// The business's count of changes, these included.
    pub count: i64,
    pub wakes_worker: bool,
}

pub struct Books {
    pub id: BusinessId,
    pub business: Business,
    pub setup: Arc<Setup>,
    /// Where the caller reaches this server, if it said.
    pub origin: Option<String>,
    /// An id that the next record of its kind takes instead of a drawn one.
    pub chosen_id: Option<String>,
    /// If set, pages leave out what was created after this time.
    pub listed_until: Option<Timestamp>,
    /// The id and the idempotency key of the vendor call that is running.
    pub request: Option<(String, Option<String>)>,
    pub(super) unpublished: Vec<UnpublishedEvent>,
    pub(super) changes: Vec<Change>,
    tx: Tx,
    /// The row that is locked. It is not that of `id` in a draft.
    row: BusinessId,
    as_opened: Business,
    seen_wall: Timestamp,
    is_in_use: bool,
    wall: Timestamp,
    now: Timestamp,
}

impl Books {
    /// Locks the business, and fails with `unauthorized` if it has been deleted. If another server
    /// has the lock, `before_waiting` runs first.
    pub(super) async fn open(
        mut tx: Tx,
        id: BusinessId,
        setup: Arc<Setup>,
        before_waiting: impl AsyncFnOnce(&mut Tx) -> Result<()>,
    ) -> Result<Self> {
        let (document, seen_wall) = lock(&mut tx, id, before_waiting).await?;
        let business: Business = serde_json::from_str(&document)?;
        let wall = system::wall_time();
        Ok(Self {
            tx,
            id,
            setup,
            origin: None,
            chosen_id: None,
            listed_until: None,
            request: None,
            unpublished: Vec::new(),
            changes: Vec::new(),
            row: id,
            seen_wall,
            is_in_use: false,
            wall,
            now: business.clock.read(wall).max(business.last_record_at),
            as_opened: business.clone(),
            business,
        })
    }

    /// Commits, and then drops `guard`.
    pub(super) async fn close(mut self, guard: impl std::any::Any) -> Result<Committed> {
        self.tx.keep_until_commit(guard);
        let announced = i64::try_from(self.changes.len()).map_err(Error::internal)?;
        self.business.changes = self.as_opened.changes + announced;
        let wakes_at = self.business.wakes_at().filter(|_| !self.is_draft());
        let newly_seen = self.is_in_use && self.wall.since(self.seen_wall) >= SEEN_PRECISION;
        if newly_seen || self.business != self.as_opened {
            let seen = if newly_seen {
                self.wall
            } else {
                self.seen_wall
            };
            let document = db::document(&self.business)?;
            self.tx.write(Write {
                kind: WriteKind::Update,
                table: "businesses",
                key: columns![id = self.row],
                values: columns![document = document, wake_wall = wakes_at, seen_wall = seen],
            });
        }
        self.tx.commit().await?;
        Ok(Committed {
            changes: self.changes,
            count: self.business.changes,
            wakes_worker: wakes_at.is_some_and(|wake| wake <= self.wall),
        })
    }

    fn is_draft(&self) -> bool {
        self.row != self.id
    }

    /// Notes that someone still uses this business, so that it is not removed as idle.
    pub fn mark_used(&mut self) {
        self.is_in_use = true;
    }

    /// In wall time.
    pub fn last_used(&self) -> Timestamp {
        self.seen_wall
    }

    /// The business's time. Inside a job, it is the time when the job was due.
    pub fn now(&self) -> Timestamp {
        self.now
    }

    pub fn wall_time(&self) -> Timestamp {
        self.wall
    }

    pub fn url(&self) -> &str {
        self.origin.as_ref().unwrap_or(&self.setup.url)
    }

    /// Sets the clock, and runs no job.
    pub fn set_clock(&mut self, now: Timestamp, frozen: bool) {
        self.business.clock = Clock::new(now, frozen, self.wall);
        self.business.last_record_at = self.business.last_record_at.min(now);
        self.business.rate_window = None;
        self.now = now;
    }

    /// Runs `work` as if it were `moment`, leaving the clock alone.
    pub(super) async fn as_of<T>(
        &mut self,
        moment: Timestamp,
        work: impl AsyncFnOnce(&mut Self) -> T,
    ) -> T {
        let now = std::mem::replace(&mut self.now, moment);
        let result = work(self).await;
        self.now = now;
        result
    }

    /// Runs `work`, and undoes all of it if it fails or panics. The outer error is the database's.
    pub async fn all_or_nothing<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T>> {
        let before = (self.business.clone(), self.now, self.unpublished.len());
        self.tx.set_savepoint();
        let result = AssertUnwindSafe(work(self)).catch_unwind().await;
        let result = result.unwrap_or_else(|_| Err(Error::internal("the operation broke off")));
        if result.is_ok() {
            self.tx.release_savepoint();
        } else {
            self.tx.roll_back_to_savepoint().await?;
            (self.business, self.now) = (before.0, before.1);
            self.unpublished.truncate(before.2);
        }
        Ok(result)
    }

    pub fn next_sequence(&mut self) -> i64 {
        self.business.last_record_at = self.business.last_record_at.max(self.now);
        self.business.sequence += 1;
        self.business.sequence
    }

    /// The text of the fixture that was last loaded.
    pub async fn fixture(&mut self) -> Result<Option<String>> {
        let sql = "SELECT source FROM fixtures WHERE business_id = $1";
        let row = self.query_first(sql, params![self.id]).await?;
        row.map(|mut row| row.text()).transpose()
    }

    pub fn set_fixture(&mut self, source: String) {
        self.write(
            WriteKind::Upsert,
            "fixtures",
            Vec::new(),
            columns![source = source],
        );
    }

    /// Gives empty books what a new business starts with.
    pub async fn add_opening_data(&mut self) -> Result<()> {
        for open in self.setup.openers.clone() {
            open(self, None).await?;
        }
        self.business.opening_sequence = self.business.sequence;
        Ok(())
    }
}

/// The business's document, and when it was last used. A batch that recalls them has the lock.
async fn lock(
    tx: &mut Tx,
    id: BusinessId,
    before_waiting: impl AsyncFnOnce(&mut Tx) -> Result<()>,
) -> Result<(String, Timestamp)> {
    if let Some(mut row) = tx.recall("businesses", || columns![id = id]) {
        return Ok((row.text()?, row.time()?));
    }
    let sql = "SELECT document, seen_wall FROM businesses WHERE id = $1";
    let mut row = tx.lock_row(sql, id.into(), false).await?;
    if row.is_none() {
        before_waiting(tx).await?;
        row = tx.lock_row(sql, id.into(), true).await?;
    }
    let mut row =
        row.ok_or_else(|| Code::Unauthorized.because("This business has been deleted."))?;
    let (document, seen) = (row.text()?, row.time()?);
    let values = || columns![document = document.as_str(), seen_wall = seen];
    tx.remember("businesses", || (columns![id = id], values()));
    Ok((document, seen))
}
