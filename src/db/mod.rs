//! Transactions over SQLite and Postgres. Each query is written once, with `$1` placeholders.

mod location;
mod postgres;
mod schema;
mod sqlite;
mod tx;
mod value;

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::sync::oneshot;

pub use location::Location;
pub use schema::BUSINESS_DATA;
pub use tx::Tx;
pub(crate) use value::params;
pub use value::{Row, Value};

use crate::primitives::error::{Error, Result};

/// A whole transaction, ready to run on whichever thread has the connection.
type Work = Box<dyn FnOnce(Tx) -> LocalBoxFuture<'static, ()> + Send>;

pub enum Db {
    Sqlite(sqlite::Writer),
    Postgres(postgres::Pool),
}

impl Db {
    /// Connects, and brings the schema up to date.
    pub async fn open(location: &Location) -> anyhow::Result<Self> {
        let opened = match location {
            Location::Memory => sqlite::Writer::in_memory().await.map(Self::Sqlite),
            Location::File(path) => sqlite::Writer::on_file(path).await.map(Self::Sqlite),
            Location::Postgres(url) => postgres::Pool::open(url).await.map(Self::Postgres),
        };
        opened.map_err(|cause| anyhow::anyhow!("cannot open the database {location}: {cause}"))
    }

    /// Runs `work` in a transaction, and returns only once what it committed is durable.
    ///
    /// `work` must await nothing but its [`Tx`], and is rolled back unless it calls
    /// [`Tx::commit`]. Transactions in one `lane` wait their turn without holding a connection.
    pub async fn transact<T: Send + 'static>(
        &self,
        lane: Option<i64>,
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
        match self {
            Self::Sqlite(writer) => writer.run(work).await?,
            Self::Postgres(pool) => pool.run(lane, work).await?,
        }
        result
            .await
            .map_err(|_| Error::internal("a transaction broke off and was rolled back"))?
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

    pub async fn check_health(&self) -> Result<()> {
        self.query("SELECT id FROM businesses LIMIT 1", Vec::new())
            .await
            .map(drop)
    }

    /// Whether other servers may be writing to this database.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Finishes the waiting work and leaves a SQLite file whole, with no log beside it.
    pub async fn close(&self) {
        if let Self::Sqlite(writer) = self {
            writer.close().await;
        }
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    tracing::error!("the database failed: {cause}");
    Error::unavailable(format_args!("The database failed: {cause}"))
}
