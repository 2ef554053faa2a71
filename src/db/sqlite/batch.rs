//! The transactions that share one commit, and each one's statements.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::FutureExt;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, params_from_iter};

use crate::db::tx::{self, Tx};
use crate::db::{Row, Value, Work, Write, failed};
use crate::primitives::error::{Error, Result};

pub struct Batch {
    connection: Connection,
    kept: RefCell<Vec<Box<dyn Any>>>,
    /// A failed statement fails the whole batch, unless its transaction can still be undone alone.
    failure: Cell<Option<Error>>,
}

impl Batch {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            kept: RefCell::default(),
            failure: Cell::default(),
        }
    }

    pub fn run(self: &Rc<Self>, work: Work) -> Result<()> {
        let transaction = Transaction {
            batch: Rc::clone(self),
            has_savepoint: false,
        };
        // Every future of a `Tx` is ready at once here, so one poll runs the work to its end.
        work(Tx::new(tx::Driver::Sqlite(transaction))).now_or_never();
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn end(&self, roll_back: Option<&str>) {
        roll_back.map(|sql| self.connection.execute_batch(sql));
        self.failure.take();
        self.kept.take();
    }

    pub fn execute(&self, sql: &str, params: impl rusqlite::Params) -> Result<()> {
        let statement = self.connection.prepare_cached(sql);
        self.note_failure(statement.and_then(|mut it| it.execute(params).map(drop)))
    }

    fn note_failure<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        let result = result.map_err(failed);
        result.inspect_err(|error| self.failure.set(Some(error.clone())))
    }
}

/// One transaction's share of a batch.
pub(in crate::db) struct Transaction {
    batch: Rc<Batch>,
    /// A savepoint copies each page that is written after it. Most transactions need none, because
    /// they write only when they commit.
    has_savepoint: bool,
}

impl Transaction {
    pub fn write(&mut self, writes: Vec<Write>) -> Result<()> {
        self.prepare_to_undo()?;
        self.execute_all(writes)
    }

    pub fn query(&mut self, sql: &str, params: &[Value]) -> Result<Vec<Row>> {
        let batch = Rc::clone(&self.batch);
        // SQLite numbers `$2` by where it first stands, and `?2` by its digits.
        let statement = batch.connection.prepare_cached(&sql.replace('$', "?"));
        let mut statement = batch.note_failure(statement)?;
        // SQLite calls a `SAVEPOINT` read-only too, but that has no columns.
        if !statement.readonly() || statement.column_count() == 0 {
            self.prepare_to_undo()?;
        }
        let rows = statement.query_map(params_from_iter(params), read_row);
        batch.note_failure(rows.and_then(Iterator::collect))
    }

    pub fn commit(mut self, last_writes: Vec<Write>, kept: Vec<Box<dyn Any>>) -> Result<()> {
        self.execute_all(last_writes)?;
        self.batch.kept.borrow_mut().extend(kept);
        if std::mem::take(&mut self.has_savepoint) {
            self.batch.execute("RELEASE request", [])?;
        }
        Ok(())
    }

    fn execute_all(&self, writes: Vec<Write>) -> Result<()> {
        let mut sql = String::with_capacity(512);
        writes.into_iter().try_for_each(|write| {
            sql.clear();
            write.append_sql(&mut sql, |sql| sql.push('?'));
            self.batch
                .execute(&sql, params_from_iter(write.into_params()))
        })
    }

    fn prepare_to_undo(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_savepoint, true) {
            return Ok(());
        }
        self.batch.execute("SAVEPOINT request", [])
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if self.has_savepoint && self.batch.execute("ROLLBACK TO request", []).is_ok() {
            self.batch.failure.take();
            self.batch.execute("RELEASE request", []).ok();
        }
    }
}

fn read_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Row> {
    let columns = (0..row.as_ref().column_count()).map(|index| match row.get_ref(index)? {
        ValueRef::Text(_) => row.get(index).map(Value::Text),
        _ => row.get(index).map(Value::Int),
    });
    columns.collect::<Result<_, _>>().map(Row::new)
}

impl rusqlite::ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Int(number) => number.to_sql(),
            Self::Text(text) => text.to_sql(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::params;

    fn inserting(numbers: &'static [i64]) -> Work {
        Box::new(move |mut tx| {
            Box::pin(async move {
                for &number in numbers {
                    let sql = "INSERT INTO numbers VALUES ($1)";
                    tx.query(sql, params![number]).await.ok();
                }
                tx.commit().await.ok();
            })
        })
    }

    #[test]
    fn a_failed_statement_undoes_its_own_transaction_and_no_other() {
        let connection = Connection::open_in_memory().unwrap();
        let start = "CREATE TABLE numbers (n PRIMARY KEY); BEGIN";
        connection.execute_batch(start).unwrap();
        let batch = Rc::new(Batch::new(connection));
        for numbers in [&[1][..], &[20, 1], &[300]] {
            batch.run(inserting(numbers)).unwrap();
        }
        let sum = "SELECT SUM(n) FROM numbers";
        let sum = batch.connection.query_row(sum, [], |row| row.get(0));
        assert_eq!(sum, Ok(301));
    }
}
