//! Transactions over SQLite and Postgres. Each query is written once, with `$1` placeholders.

mod location;
mod postgres;
mod schema;
mod sqlite;
mod tables;
mod tx;
mod value;
mod write;

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::sync::oneshot;

pub use location::Location;
pub use tables::{BUSINESS_DATA, Table, UNDER_OWN_ID};
pub use tx::Tx;
pub(crate) use value::params;
pub use value::{Row, Value, document};
pub(crate) use write::columns;
pub use write::{Columns, Write, WriteKind};

use crate::primitives::error::{Error, Result};

/// More than an ordinary request writes.
const PROBE_BYTES: usize = 256 * 1024;

/// A whole transaction, ready to run on whichever thread has the connection.
type Work = Box<dyn FnOnce(Tx) -> LocalBoxFuture<'static, ()> + Send>;

pub struct Db {
    /// Tells this server from others on the same database, and from its own earlier runs.
    pub server_id: i64,
    backend: Backend,
    /// Whether the database has failed since it last passed a health check.
    has_failed: AtomicBool,
}

enum Backend {
    Sqlite(sqlite::Writer),
    Postgres(postgres::Pool),
}

impl Db {
    /// Connects, and brings the schema up to date.
    pub async fn open(location: &Location, server_id: i64) -> anyhow::Result<Self> {
        let opened = match location {
            Location::Memory => sqlite::Writer::in_memory().map(Backend::Sqlite),
            Location::File(path) => sqlite::Writer::on_file(path).await.map(Backend::Sqlite),
            Location::Postgres(url) => postgres::Pool::open(url, server_id)
                .await
                .map(Backend::Postgres),
        };
        Ok(Self {
            server_id,
            backend: opened
                .map_err(|cause| anyhow::anyhow!("cannot open the database {location}: {cause}"))?,
            has_failed: AtomicBool::new(false),
        })
    }

    /// Runs `work` in a transaction, and returns only once what it committed is durable.
    ///
    /// `work` must await nothing but its [`Tx`], and is rolled back unless it calls
    /// [`Tx::commit`]. Transactions in one `queue` wait their turn without holding a connection,
    /// and may share a commit.
    pub async fn transact<T: Send + 'static>(
        &self,
        queue: Option<i64>,
        work: impl AsyncFnOnce(Tx) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, result) = oneshot::channel();
        let work: Work = Box::new(|tx| {
            Box::pin(async move {
                if let Ok(outcome) = AssertUnwindSafe(work(tx)).catch_unwind().await {
                    sender.send(outcome).ok();
                }
            })
        });
        let committed = match &self.backend {
            Backend::Sqlite(writer) => writer.run(work).await,
            Backend::Postgres(pool) => pool.run(queue, work).await,
        };
        let broke_off = |_| {
            Err(Error::internal(
                "a transaction broke off and was rolled back",
            ))
        };
        let result = committed.and(result.await.unwrap_or_else(broke_off));
        if result.as_ref().is_err_and(|error| error.status == 503) {
            self.has_failed.store(true, Ordering::Relaxed);
        }
        result
    }

    /// One query that needs no lock.
    pub async fn query(&self, sql: &'static str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.transact(None, async move |mut tx| {
            let rows = tx.query(sql, params).await?;
            tx.commit().await?;
            Ok(rows)
        })
        .await
    }

    /// One write that needs no lock.
    pub async fn execute(&self, sql: &'static str, params: Vec<Value>) -> Result<()> {
        self.transact(None, async move |mut tx| {
            tx.execute(sql, params).await?;
            tx.commit().await
        })
        .await
    }

    /// Checks with a read. After a database error it checks with a write, since a full disk still reads.
    pub async fn check_health(&self) -> Result<()> {
        if !self.has_failed.load(Ordering::Relaxed) {
            return self
                .query("SELECT id FROM businesses LIMIT 1", Vec::new())
                .await
                .map(drop);
        }
        let write = "INSERT INTO health_probe (padding) VALUES ($1)";
        self.execute(write, params!["x".repeat(PROBE_BYTES)])
            .await?;
        self.execute("DELETE FROM health_probe", Vec::new()).await?;
        self.has_failed.store(false, Ordering::Relaxed);
        Ok(())
    }

    /// Whether other servers may be writing to this database.
    pub fn is_shared(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    /// The ids of the servers that are running on this database.
    pub async fn live_servers(&self) -> Result<HashSet<i64>> {
        let mut servers = HashSet::from([self.server_id]);
        if self.is_shared() {
            for mut row in self.query(postgres::LIVE_SERVERS, Vec::new()).await? {
                servers.insert(row.int()?);
            }
        }
        Ok(servers)
    }

    /// How long each transaction of a long task should run. On SQLite, everyone waits for it.
    pub fn time_slice(&self) -> Duration {
        Duration::from_millis(if self.is_shared() { 100 } else { 10 })
    }

    /// Finishes the waiting work and leaves a SQLite file whole, with no log beside it.
    pub async fn close(&self) {
        if let Backend::Sqlite(writer) = &self.backend {
            writer.close().await;
        }
    }
}

/// A statement that a healthy database refuses, and would refuse again.
fn rejected(cause: impl std::fmt::Display) -> Error {
    tracing::error!("the database refused a statement: {cause}");
    Error::internal(format_args!("the database refused a statement ({cause})"))
}

/// A failure that may pass.
fn failed(cause: impl std::fmt::Display) -> Error {
    tracing::error!("the database failed: {cause}");
    Error::unavailable(format_args!("The database failed: {cause}"))
}
