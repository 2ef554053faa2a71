//! One transaction's use of a connection. It takes one only with its first statement.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, PgConnection, Row as _};

use super::{Connections, join};
use crate::db::tx::Write;
use crate::db::{Row, Value, failed};
use crate::primitives::error::Result;

/// Explicit, because locking and then reading is right only if each statement sees the newest rows.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";

type Fetched = (Box<PgConnection>, Vec<PgRow>);

/// A connection in mid-transaction. One that fails is dropped, which rolls back too.
#[derive(Clone)]
pub struct Transaction {
    connections: Arc<Connections>,
    open: Rc<Cell<Option<Box<PgConnection>>>>,
}

impl Transaction {
    /// Two handles: one for the work, and one to roll back whatever it leaves.
    pub(super) fn new(connections: Arc<Connections>) -> (Self, Self) {
        let transaction = Self {
            connections,
            open: Rc::default(),
        };
        (transaction.clone(), transaction)
    }

    pub(in crate::db) async fn write(&self, writes: Vec<Write>) -> Result<()> {
        for (sql, params) in join::statements(writes) {
            self.query(&sql, params).await?;
        }
        Ok(())
    }

    pub async fn query(&self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        let run = async {
            let (connection, rows) = match self.open.take() {
                Some(connection) => fetch(connection, sql, params).await?,
                None => match with_numbers_in_place(sql, &params) {
                    Some(whole) => self.begin(&format!("{BEGIN}; {whole}")).await?,
                    None => fetch(self.begin(BEGIN).await?.0, sql, params).await?,
                },
            };
            self.open.set(Some(connection));
            rows.iter().map(read_row).collect::<sqlx::Result<_>>()
        };
        run.await.map_err(failed)
    }

    /// This doubles as the test of an idle connection: after Postgres restarts, each fails once.
    async fn begin(&self, sql: &str) -> sqlx::Result<Fetched> {
        let send = async |mut connection: PgConnection| {
            let rows = sqlx::raw_sql(AssertSqlSafe(sql))
                .fetch_all(&mut connection)
                .await?;
            Ok((Box::new(connection), rows))
        };
        let idle = self.connections.idle.lock().pop();
        if let Some(connection) = idle
            && let Ok(begun) = send(connection).await
        {
            return Ok(begun);
        }
        send(self.connections.connect().await?).await
    }

    pub(in crate::db) async fn commit(self, last_writes: Vec<Write>) -> Result<()> {
        self.write(last_writes).await?;
        self.end("COMMIT").await.map_err(failed)
    }

    pub(super) async fn roll_back(self) {
        self.end("ROLLBACK").await.ok();
    }

    async fn end(&self, sql: &'static str) -> sqlx::Result<()> {
        if let Some(mut connection) = self.open.take() {
            sqlx::raw_sql(sql).execute(&mut *connection).await?;
            self.connections.idle.lock().push(*connection);
        }
        Ok(())
    }
}

/// The statement with no placeholder left, if all its values are integers. Only such a statement
/// can share a round trip with `BEGIN`.
fn with_numbers_in_place(sql: &str, params: &[Value]) -> Option<String> {
    let literal = |value: &Value| match value {
        Value::Int(Some(number)) => Some(format!("'{number}'::bigint")),
        Value::Int(None) | Value::Text(_) => None,
    };
    let literals: Vec<_> = params.iter().map(literal).collect::<Option<_>>()?;
    let nth = |number: usize| {
        literals
            .get(number.wrapping_sub(1))
            .cloned()
            .unwrap_or_default()
    };
    Some(join::replace_placeholders(sql, nth))
}

/// Statements are built from this crate's constants alone; text is always bound.
async fn fetch(
    mut connection: Box<PgConnection>,
    sql: &str,
    params: Vec<Value>,
) -> sqlx::Result<Fetched> {
    let query = params.into_iter().fold(
        sqlx::query(AssertSqlSafe(sql)),
        |query, value| match value {
            Value::Int(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
        },
    );
    let rows = query.fetch_all(&mut *connection).await?;
    Ok((connection, rows))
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
