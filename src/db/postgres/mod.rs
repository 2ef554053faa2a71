//! Postgres: a few connections, and as few round trips as a transaction allows.

mod first_connection;
mod join;
mod transaction;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use url::Url;

pub(super) use self::transaction::Transaction;
use super::tx::{self, Tx};
use super::{Work, failed};
use crate::primitives::error::Result;

const CONNECTIONS: u32 = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

type Queue = tokio::sync::Mutex<()>;

pub struct Pool {
    connections: PgPool,
    /// Without these, the waiters of one busy business would take every connection.
    queues: Mutex<HashMap<i64, Weak<Queue>>>,
}

impl Pool {
    pub(super) async fn open(url: &Url) -> anyhow::Result<Self> {
        let options = first_connection::migrate(url).await?;
        let pool = PgPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(CONNECT_TIMEOUT)
            .test_before_acquire(false);
        Ok(Self {
            connections: pool.connect_lazy_with(options),
            queues: Mutex::default(),
        })
    }

    pub(super) async fn run(&self, queue: Option<i64>, work: Work) -> Result<()> {
        let _front_of_queue = match queue {
            Some(queue) => Some(self.queue(queue).lock_owned().await),
            None => None,
        };
        let begun = Transaction::begin(&self.connections).await;
        work(Tx::new(tx::Driver::Postgres(begun.map_err(failed)?))).await;
        Ok(())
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
