//! Postgres: a few connections, and as few round trips as a transaction allows.

mod join;
mod transaction;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, PgConnection};
use tokio::sync::Semaphore;
use url::Url;

pub(super) use self::transaction::Transaction;
use super::tx::{self, Tx};
use super::{Work, failed, schema};
use crate::primitives::error::Result;

const CONNECTIONS: usize = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

type Queue = tokio::sync::Mutex<()>;

/// Our own, because sqlx's pool spends a round trip on each connection that it takes back.
pub struct Pool {
    connections: Arc<Connections>,
    permits: Semaphore,
    /// Without these, the waiters of one busy business would take every connection.
    queues: Mutex<HashMap<i64, Weak<Queue>>>,
}

struct Connections {
    options: PgConnectOptions,
    idle: Mutex<Vec<PgConnection>>,
}

impl Connections {
    async fn connect(&self) -> sqlx::Result<PgConnection> {
        let connecting = tokio::time::timeout(CONNECT_TIMEOUT, self.options.connect());
        connecting.await.map_err(std::io::Error::from)?
    }
}

impl Pool {
    pub(super) async fn open(url: &Url) -> anyhow::Result<Self> {
        let connections = Connections {
            options: PgConnectOptions::from_url(url)?.disable_statement_logging(),
            idle: Mutex::default(),
        };
        let mut first = connections.connect().await?;
        schema::migrate(&mut first).await?;
        connections.idle.lock().push(first);
        Ok(Self {
            connections: Arc::new(connections),
            permits: Semaphore::new(CONNECTIONS),
            queues: Mutex::default(),
        })
    }

    pub(super) async fn run(&self, queue: Option<i64>, work: Work) -> Result<()> {
        let _turn = match queue {
            Some(queue) => Some(self.queue(queue).lock_owned().await),
            None => None,
        };
        let _permit = self.permits.acquire().await.map_err(failed)?;
        let (transaction, abandoned) = Transaction::new(Arc::clone(&self.connections));
        work(Tx::new(tx::Driver::Postgres(transaction))).await;
        abandoned.roll_back().await;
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
