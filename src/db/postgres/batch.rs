//! The transactions of one queue that share one commit, and so one sync.
//!
//! Each runs under a savepoint, and leaves the batch open at the front of the queue. The commit
//! waits in the same queue, behind those who were already waiting when the batch began.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::Shared;
use sqlx::PgPool;
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};
use tokio::time::{Instant, timeout_at};

use super::connection::{Connection, timed_out};
use super::{KnownRows, join};
use crate::db::{Row, Value, Write, failed};
use crate::primitives::error::{Error, Result};

/// An older batch takes no more transactions. This bounds the wait of its first, and of other servers.
const MAX_AGE: Duration = Duration::from_millis(25);

/// Explicit, because locking and then reading is right only if each statement sees the newest rows.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SAVEPOINT request";

pub type Queue = Mutex<Option<Batch>>;

pub struct Batch {
    connection: Connection,
    begun: Instant,
    /// Whether the latest transaction is to be kept. Otherwise it is undone before anything else.
    keeps_latest: bool,
    known: KnownRows,
    announce: oneshot::Sender<Result<()>>,
    commit: Commit,
}

impl Batch {
    async fn begin(pool: &PgPool, deadline: Instant) -> Result<Self> {
        let (announce, announced) = oneshot::channel();
        Ok(Self {
            connection: Connection::begin(pool, BEGIN, deadline).await?,
            begun: Instant::now(),
            keeps_latest: false,
            known: KnownRows::default(),
            announce,
            commit: Commit(announced.shared()),
        })
    }

    /// Readies it for another transaction, or else ends it.
    async fn reuse_or_commit(mut self) -> Option<Self> {
        if self.begun.elapsed() > MAX_AGE {
            self.end().await;
            return None;
        }
        let sql = if std::mem::take(&mut self.keeps_latest) {
            "RELEASE request; SAVEPOINT request"
        } else {
            // This may give up the lock too.
            self.known.forget_all();
            "ROLLBACK TO request"
        };
        match self.connection.execute(sql).await {
            Ok(()) => Some(self),
            failure => {
                self.announce.send(failure).ok();
                None
            }
        }
    }

    async fn end(self) {
        // After a failed statement, a bare `COMMIT` would roll everything back and report no error.
        let sql = if self.keeps_latest {
            "COMMIT"
        } else {
            "ROLLBACK TO request; COMMIT"
        };
        self.announce.send(self.connection.end(sql).await).ok();
    }
}

/// How a batch's commit turns out.
#[derive(Clone)]
pub struct Commit(Shared<oneshot::Receiver<Result<()>>>);

impl Commit {
    pub async fn outcome(self) -> Result<()> {
        let broke_off = |_| Error::unavailable("The commit broke off");
        self.0.await.map_err(broke_off)?
    }
}

/// One transaction's share of a batch. Dropping it undoes it, and lets the next one run.
pub(in crate::db) struct Transaction {
    front_of_queue: OwnedMutexGuard<Option<Batch>>,
}

impl Transaction {
    /// In a task of its own, since a caller that was cancelled would take the open batch with it.
    pub async fn begin(
        pool: PgPool,
        queue: Arc<Queue>,
        deadline: Instant,
    ) -> Result<(Self, Commit)> {
        let joining = tokio::spawn(Self::join_batch(pool, queue, deadline));
        joining.await.map_err(failed)?
    }

    async fn join_batch(
        pool: PgPool,
        queue: Arc<Queue>,
        deadline: Instant,
    ) -> Result<(Self, Commit)> {
        let front = timeout_at(deadline, Arc::clone(&queue).lock_owned()).await;
        let mut front_of_queue = front.map_err(|_| failed(timed_out()))?;
        let open = match front_of_queue.take() {
            Some(batch) => batch.reuse_or_commit().await,
            None => None,
        };
        let batch = if let Some(batch) = open {
            batch
        } else {
            let batch = Batch::begin(&pool, deadline).await?;
            tokio::spawn(commit_after_waiters(queue));
            batch
        };
        let commit = front_of_queue.insert(batch).commit.clone();
        Ok((Self { front_of_queue }, commit))
    }

    pub fn note_lock_taken(&mut self) -> Result<()> {
        self.batch().map(|it| it.connection.note_lock_taken())
    }

    pub fn known_rows(&mut self) -> Option<&mut KnownRows> {
        self.front_of_queue.as_mut().map(|it| &mut it.known)
    }

    pub async fn write(&mut self, writes: Vec<Write>) -> Result<()> {
        for (sql, params) in join::statements(writes) {
            self.query(&sql, params).await?;
        }
        Ok(())
    }

    pub async fn query(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.batch()?.connection.query(sql, params).await
    }

    pub async fn commit(mut self, last_writes: Vec<Write>) -> Result<()> {
        self.write(last_writes).await?;
        let batch = self.batch()?;
        batch.keeps_latest = true;
        let commit = batch.commit.clone();
        drop(self);
        commit.outcome().await
    }

    fn batch(&mut self) -> Result<&mut Batch> {
        let batch = self.front_of_queue.as_mut();
        batch.ok_or_else(|| Error::internal("a transaction has no batch"))
    }
}

/// A task of its own, so that no batch depends on a caller that may be cancelled.
async fn commit_after_waiters(queue: Arc<Queue>) {
    let mut front_of_queue = queue.lock().await;
    if let Some(batch) = front_of_queue.take() {
        batch.end().await;
    }
}
