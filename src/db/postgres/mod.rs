//! Postgres: a few connections, and as few round trips as a transaction allows.

mod batch;
mod connection;
mod first_connection;
mod join;
mod known_rows;
mod parameters;
mod planner;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, PgPool};
use tokio::time::Instant;
use url::Url;

use self::batch::Queue;
pub(super) use self::batch::Transaction;
use self::connection::TIME_LIMIT;
pub(super) use self::known_rows::KnownRows;
use super::Work;
use super::tx::{self, Tx};
use crate::primitives::error::Result;

const CONNECTIONS: u32 = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// How long a server may fall silent in a transaction before Postgres ends it and frees its lock.
/// It is under [`TIME_LIMIT`], so that a call which waits for that lock still succeeds.
const IDLE_LIMIT: Duration = Duration::from_secs(5);

/// Each connection holds a shared advisory lock on its server's id, which ends with the process.
pub const LIVE_SERVERS: &str = "SELECT DISTINCT CAST(classid AS BIGINT) << 32 | CAST(objid AS BIGINT) \
                                FROM pg_locks WHERE locktype = 'advisory'";

pub struct Pool {
    connections: PgPool,
    /// Without these, the waiters of one busy business would take every connection.
    queues: Mutex<HashMap<i64, Weak<Queue>>>,
}

impl Pool {
    pub(super) async fn open(url: &Url, server_id: i64) -> anyhow::Result<Self> {
        let options = first_connection::migrate(url).await?;
        let session = format!(
            "{}; SET statement_timeout = {}; SET idle_in_transaction_session_timeout = {}; \
             SELECT pg_advisory_lock_shared({server_id})",
            planner::SETTINGS,
            TIME_LIMIT.as_millis(),
            IDLE_LIMIT.as_millis()
        );
        let pool = PgPoolOptions::new()
            .after_connect(move |connection, _| {
                let session = sqlx::raw_sql(AssertSqlSafe(session.clone()));
                Box::pin(async move { session.execute(connection).await.map(drop) })
            })
            // The advisory lock must never lapse while the server lives.
            .max_lifetime(None)
            .max_connections(CONNECTIONS)
            .acquire_timeout(CONNECT_TIMEOUT)
            .test_before_acquire(false);
        Ok(Self {
            connections: pool.connect_lazy_with(options),
            queues: Mutex::default(),
        })
    }

    pub(super) async fn run(&self, queue: Option<i64>, work: Work) -> Result<()> {
        let deadline = Instant::now() + TIME_LIMIT;
        let queue = queue.map_or_else(Arc::default, |number| self.queue(number));
        let (transaction, commit) =
            Transaction::begin(self.connections.clone(), queue, deadline).await?;
        work(Tx::new(tx::Driver::Postgres(transaction))).await;
        // Even work that was undone may have read what an earlier one of its batch wrote.
        commit.outcome().await
    }

    fn queue(&self, number: i64) -> Arc<Queue> {
        let mut queues = self.queues.lock();
        if let Some(queue) = queues.get(&number).and_then(Weak::upgrade) {
            return queue;
        }
        if queues.len() == queues.capacity() {
            queues.retain(|_, queue| queue.strong_count() > 0);
        }
        let queue = Arc::default();
        queues.insert(number, Arc::downgrade(&queue));
        queue
    }
}
