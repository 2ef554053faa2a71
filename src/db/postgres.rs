//! Postgres: a pool of connections, and as few round trips as a transaction allows.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPoolOptions, PgRow};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgPool, Postgres, Row as _, Transaction};
use url::Url;

use super::tx::{self, Tx, Write};
use super::{Row, Value, Work, failed, schema};
use crate::primitives::error::Result;

const CONNECTIONS: u32 = 10;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Bounds the number of distinct statements that joining writes can produce.
const MAX_JOINED_WRITES: usize = 16;

type Lane = tokio::sync::Mutex<()>;

pub struct Pool {
    connections: PgPool,
    /// Without these, the waiters of one busy business would take every connection.
    lanes: Mutex<HashMap<i64, Weak<Lane>>>,
}

impl Pool {
    pub(super) async fn open(url: &Url) -> anyhow::Result<Self> {
        let options = PgConnectOptions::from_url(url)?.disable_statement_logging();
        let mut migrating = tokio::time::timeout(CONNECT_TIMEOUT, options.connect())
            .await
            .map_err(|_| anyhow::anyhow!("no answer in {CONNECT_TIMEOUT:?}"))??;
        schema::migrate(&mut migrating).await?;
        migrating.close().await?;

        let connections = PgPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(CONNECT_TIMEOUT)
            .test_before_acquire(false)
            .connect_lazy_with(options);
        Ok(Self {
            connections,
            lanes: Mutex::default(),
        })
    }

    pub(super) async fn run(&self, lane: Option<i64>, work: Work) -> Result<()> {
        let _turn = match lane {
            Some(lane) => Some(self.lane(lane).lock_owned().await),
            None => None,
        };
        work(Tx::new(tx::Link::Postgres(self.begin().await?))).await;
        Ok(())
    }

    fn lane(&self, number: i64) -> Arc<Lane> {
        let mut lanes = self.lanes.lock();
        if let Some(lane) = lanes.get(&number).and_then(Weak::upgrade) {
            return lane;
        }
        if lanes.len() == lanes.capacity() {
            lanes.retain(|_, lane| lane.strong_count() > 0);
        }
        let lane = Arc::default();
        lanes.insert(number, Arc::downgrade(&lane));
        lane
    }

    /// `BEGIN` doubles as the test of a pooled connection: after a restart, each one fails once.
    async fn begin(&self) -> Result<Link> {
        let mut stale = 0;
        loop {
            match self.connections.begin().await {
                Ok(transaction) => return Ok(Link(transaction)),
                Err(sqlx::Error::PoolTimedOut) => return Err(failed("Postgres does not answer")),
                Err(_) if stale < CONNECTIONS => stale += 1,
                Err(cause) => return Err(failed(cause)),
            }
        }
    }
}

pub(super) struct Link(Transaction<'static, Postgres>);

impl Link {
    pub async fn write(&mut self, writes: Vec<Write>) -> Result<()> {
        let mut group: Vec<Write> = Vec::new();
        for write in writes {
            if group.len() == MAX_JOINED_WRITES || group.iter().any(|other| clash(other, &write)) {
                self.write_together(std::mem::take(&mut group)).await?;
            }
            group.push(write);
        }
        self.write_together(group).await
    }

    /// Sends the writes as the parts of one `WITH` statement.
    async fn write_together(&mut self, writes: Vec<Write>) -> Result<()> {
        let mut parts = Vec::new();
        let mut params = Vec::new();
        for (index, write) in writes.into_iter().enumerate() {
            parts.push(format!("w{index} AS ({})", shift(&write.sql, params.len())));
            params.extend(write.params);
        }
        let sql = format!("WITH {} SELECT", parts.join(", "));
        let sent = bound(&sql, params).execute(&mut *self.0).await;
        sent.map(drop).map_err(failed)
    }

    pub async fn query(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        let rows = bound(sql, params).fetch_all(&mut *self.0).await;
        rows.and_then(|rows| rows.iter().map(read_row).collect())
            .map_err(failed)
    }

    pub async fn commit(mut self, last_writes: Vec<Write>) -> Result<()> {
        if !last_writes.is_empty() {
            self.write(last_writes).await?;
        }
        self.0.commit().await.map_err(failed)
    }
}

/// The parts of one statement cannot see each other, so only plain inserts may share a table.
fn clash(first: &Write, second: &Write) -> bool {
    fn table(write: &Write) -> Option<&str> {
        let mut words = write.sql.split_whitespace();
        words.find(|word| !["INSERT", "INTO", "UPDATE", "DELETE", "FROM"].contains(word))
    }
    let only_adds =
        |write: &Write| write.sql.starts_with("INSERT") && !write.sql.contains("CONFLICT");
    table(first) == table(second) && !(only_adds(first) && only_adds(second))
}

/// Adds `offset` to the number of each placeholder.
fn shift(sql: &str, offset: usize) -> String {
    let mut pieces = sql.split('$');
    let mut shifted = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = piece.strip_suffix(rest).unwrap_or_default();
        let number = digits.parse::<usize>().unwrap_or_default() + offset;
        shifted.extend(["$", &number.to_string(), rest]);
    }
    shifted
}

/// Statements are built from this crate's constants alone; what users send is always bound.
fn bound(sql: &str, params: Vec<Value>) -> Query<'static, Postgres, PgArguments> {
    let query = sqlx::query(AssertSqlSafe(sql));
    params.into_iter().fold(query, |query, value| match value {
        Value::Int(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
    })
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
