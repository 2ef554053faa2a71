//! One transaction's statements. Dropping it rolls it back.

use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, PgPool, Postgres, Row as _};

use super::{CONNECTIONS, join};
use crate::db::{Row, Value, Write, failed};
use crate::primitives::error::Result;

/// Explicit, because locking and then reading is right only if each statement sees the newest rows.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";

pub(in crate::db) struct Transaction(sqlx::Transaction<'static, Postgres>);

impl Transaction {
    /// This doubles as the test of an idle connection: after Postgres restarts, each fails once.
    pub async fn begin(pool: &PgPool) -> sqlx::Result<Self> {
        for _ in 0..CONNECTIONS {
            let connection = pool.acquire().await?;
            let begin = sqlx::SqlStr::from_static(BEGIN);
            if let Ok(begun) = sqlx::Transaction::begin(connection, Some(begin)).await {
                return Ok(Self(begun));
            }
        }
        pool.begin_with(BEGIN).await.map(Self)
    }

    pub async fn write(&mut self, writes: Vec<Write>) -> Result<()> {
        for (sql, params) in join::statements(writes) {
            self.query(&sql, params).await?;
        }
        Ok(())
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
        let rows = query.fetch_all(&mut *self.0).await.map_err(failed)?;
        rows.iter().map(|it| read_row(it).map_err(failed)).collect()
    }

    pub async fn commit(mut self, last_writes: Vec<Write>) -> Result<()> {
        self.write(last_writes).await?;
        self.0.commit().await.map_err(failed)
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
