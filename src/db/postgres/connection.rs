//! A connection inside a transaction. Each statement has a deadline, and dropping it rolls back.

use std::io;
use std::time::Duration;

use sqlx::error::DatabaseError;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, PgConnection, PgPool, Postgres, Row as _};
use tokio::time::{Instant, timeout, timeout_at};

use super::CONNECTIONS;
use crate::db::{Row, Value, failed, rejected};
use crate::primitives::error::{Error, Result};

/// How long a transaction may take to get its lock, and then each of its statements.
pub const TIME_LIMIT: Duration = Duration::from_secs(8);

/// The SQLSTATE classes of bad data, a broken constraint and a trigger's exception.
const REJECTIONS: [&str; 3] = ["22", "23", "P0"];

pub struct Connection {
    /// Gone once it has committed, or has missed a deadline.
    pooled: Option<PoolConnection<Postgres>>,
    /// Gone once it has the lock.
    lock_deadline: Option<Instant>,
}

impl Connection {
    /// This doubles as the test of an idle connection: after Postgres restarts, each fails once.
    pub async fn begin(pool: &PgPool, sql: &'static str, lock_deadline: Instant) -> Result<Self> {
        let mut retries = 0..CONNECTIONS;
        loop {
            let pooled = timeout_at(lock_deadline, pool.acquire()).await;
            let mut connection = Self {
                pooled: Some(
                    pooled
                        .unwrap_or_else(|_| Err(timed_out()))
                        .map_err(failed)?,
                ),
                lock_deadline: Some(lock_deadline),
            };
            match connection.send(sql).await {
                Err(_) if retries.next().is_some() && Instant::now() < lock_deadline => {}
                begun => return begun.map(|()| connection).map_err(failed),
            }
        }
    }

    pub fn note_lock_taken(&mut self) {
        self.lock_deadline = None;
    }

    /// Statements are built from this crate's constants alone. Every value is bound.
    pub async fn query(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for value in params {
            query = match value {
                Value::Int(number) => query.bind(number),
                Value::Text(text) => query.bind(text),
            };
        }
        let rows = self.in_time(async |connection| query.fetch_all(connection).await);
        let rows = rows.await.and_then(|it| it.iter().map(read_row).collect());
        rows.map_err(|cause| error_of(&cause))
    }

    pub async fn execute(&mut self, sql: &'static str) -> Result<()> {
        self.send(sql).await.map_err(|cause| error_of(&cause))
    }

    /// Runs the statement that ends the transaction, and returns the connection to its pool.
    pub async fn end(mut self, sql: &'static str) -> Result<()> {
        self.execute(sql).await?;
        self.pooled = None;
        Ok(())
    }

    async fn send(&mut self, sql: &'static str) -> sqlx::Result<()> {
        let done = self.in_time(async |connection| sqlx::raw_sql(sql).execute(connection).await);
        done.await.map(drop)
    }

    /// A connection that misses its deadline is closed, since it may never answer again.
    async fn in_time<T>(
        &mut self,
        run: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> sqlx::Result<T> {
        let deadline = self.lock_deadline.unwrap_or(Instant::now() + TIME_LIMIT);
        let connection = self.pooled.as_mut().ok_or_else(timed_out)?;
        let result = timeout_at(deadline, run(connection)).await;
        result.unwrap_or_else(|_| {
            self.pooled.take().map(PoolConnection::detach);
            Err(timed_out())
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Some(mut connection) = self.pooled.take() else {
            return;
        };
        tokio::spawn(async move {
            let roll_back = sqlx::raw_sql("ROLLBACK").execute(&mut *connection);
            if !matches!(timeout(TIME_LIMIT, roll_back).await, Ok(Ok(_))) {
                connection.detach();
            }
        });
    }
}

pub fn timed_out() -> sqlx::Error {
    let message = format!("no answer in {} seconds", TIME_LIMIT.as_secs());
    io::Error::new(io::ErrorKind::TimedOut, message).into()
}

fn error_of(cause: &sqlx::Error) -> Error {
    let state = cause.as_database_error().and_then(DatabaseError::code);
    match state {
        Some(state) if REJECTIONS.iter().any(|it| state.starts_with(it)) => rejected(cause),
        _ => failed(cause),
    }
}

fn read_row(row: &PgRow) -> sqlx::Result<Row> {
    use sqlx::{Column, TypeInfo};
    let columns = row
        .columns()
        .iter()
        .map(|column| match column.type_info().name() {
            "TEXT" => row.try_get(column.ordinal()).map(Value::Text),
            _ => row.try_get(column.ordinal()).map(Value::Int),
        });
    columns.collect::<Result<_, _>>().map(Row::new)
}
