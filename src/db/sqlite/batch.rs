//! The transactions that share one commit, and each one's statements.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io::Write as _;
use std::rc::Rc;

use futures_util::FutureExt;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{CachedStatement, Connection, ErrorCode, params_from_iter};

use super::Mode;
use crate::db::tx::{self, Tx};
use crate::db::{Row, Value, Work, Write, failed, rejected};
use crate::primitives::error::{Error, Result};

/// A statement that has changed something.
enum Statement {
    Write(Write),
    Sql(String, Vec<Value>),
}

pub struct Batch {
    connection: Connection,
    mode: &'static Mode,
    kept: RefCell<Vec<Box<dyn Any>>>,
    /// What its transactions have changed. If one fails with no savepoint to undo it, the batch is
    /// rolled back and the others' statements run again.
    log: RefCell<Vec<Statement>>,
    needs_redo: Cell<bool>,
}

impl Batch {
    pub fn new(connection: Connection, mode: &'static Mode) -> Self {
        Self {
            connection,
            mode,
            kept: RefCell::default(),
            log: RefCell::default(),
            needs_redo: Cell::new(false),
        }
    }

    pub fn begin(&self) -> Result<()> {
        self.execute(self.mode.begin, [])
    }

    /// Runs one transaction. An error here is the whole batch's, not the transaction's own.
    pub fn run(self: &Rc<Self>, work: Work) -> Result<()> {
        let transaction = Transaction {
            batch: Rc::clone(self),
            log_start: self.log.borrow().len(),
            has_savepoint: false,
            state: State::Open,
        };
        // Every future of a `Tx` is ready at once here, so one poll runs the work to its end.
        work(Tx::new(tx::Driver::Sqlite(transaction))).now_or_never();
        if self.needs_redo.take() {
            self.redo()?;
        }
        Ok(())
    }

    /// Commits, unless the batch has already failed.
    pub fn end(&self, outcome: Result<()>) -> Result<()> {
        let outcome = outcome.and_then(|()| self.execute(self.mode.commit, []));
        if outcome.is_err() {
            self.roll_back();
        }
        self.log.borrow_mut().clear();
        self.kept.take();
        outcome
    }

    fn redo(&self) -> Result<()> {
        self.roll_back();
        self.begin()?;
        let mut buffer = String::new();
        self.log.borrow().iter().try_for_each(|it| match it {
            Statement::Write(write) => self.write(write, &mut buffer),
            Statement::Sql(sql, params) => rows(self.prepare(sql)?, params).map(drop),
        })
    }

    /// After some errors SQLite has rolled back by itself. If that took more than this batch, or if
    /// the batch cannot be undone, serving on could run a key twice, so the process ends.
    fn roll_back(&self) {
        if self.connection.is_autocommit() && !self.mode.spans_batches {
            return;
        }
        if let Err(cause) = self.connection.execute_batch(self.mode.roll_back) {
            // Not through the log, which a drill has none of. For a drill, 1 would be a verdict.
            writeln!(
                std::io::stderr(),
                "error: the database could not undo a failed write, so the server is stopping. \
                 In `memory`, this means that it ran out of memory and lost its data ({cause})"
            )
            .ok();
            std::process::exit(2);
        }
    }

    fn execute(&self, sql: &str, params: impl rusqlite::Params) -> Result<()> {
        let statement = self.connection.prepare_cached(sql);
        let executed = statement.and_then(|mut it| it.execute(params));
        executed.map(drop).map_err(error_of)
    }

    fn write(&self, write: &Write, sql: &mut String) -> Result<()> {
        sql.clear();
        write.append_sql(sql, |sql| sql.push('?'));
        self.execute(sql, params_from_iter(write.params()))
    }

    fn prepare(&self, sql: &str) -> Result<CachedStatement<'_>> {
        // SQLite numbers `$2` by where it first stands, and `?2` by its digits.
        let sql = sql.replace('$', "?");
        self.connection.prepare_cached(&sql).map_err(error_of)
    }
}

fn rows(mut statement: CachedStatement<'_>, params: &[Value]) -> Result<Vec<Row>> {
    let rows = statement.query_map(params_from_iter(params), read_row);
    rows.and_then(Iterator::collect).map_err(error_of)
}

#[derive(PartialEq, Eq)]
enum State {
    Open,
    Failed,
    Committed,
}

/// One transaction's share of a batch.
pub(in crate::db) struct Transaction {
    batch: Rc<Batch>,
    log_start: usize,
    /// A savepoint copies each page that is written after it. Most transactions need none, because
    /// they write only when they commit.
    has_savepoint: bool,
    state: State,
}

impl Transaction {
    pub fn write(&mut self, writes: Vec<Write>) -> Result<()> {
        self.noting_failure(|this| {
            this.prepare_to_undo()?;
            this.write_all(writes)
        })
    }

    pub fn query(&mut self, sql: &str, params: &[Value]) -> Result<Vec<Row>> {
        self.noting_failure(|this| {
            let statement = this.batch.prepare(sql)?;
            if !statement.readonly() {
                return Err(rejected("a query may not write"));
            }
            rows(statement, params)
        })
    }

    pub fn execute(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.noting_failure(|this| {
            this.prepare_to_undo()?;
            let rows = rows(this.batch.prepare(sql)?, &params)?;
            let mut log = this.batch.log.borrow_mut();
            log.push(Statement::Sql(sql.to_owned(), params));
            Ok(rows)
        })
    }

    pub fn commit(mut self, last_writes: Vec<Write>, kept: Vec<Box<dyn Any>>) -> Result<()> {
        self.noting_failure(|this| {
            this.write_all(last_writes)?;
            if this.has_savepoint {
                this.batch.execute("RELEASE request", [])?;
            }
            this.batch.kept.borrow_mut().extend(kept);
            this.state = State::Committed;
            Ok(())
        })
    }

    fn noting_failure<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        run(self).inspect_err(|_| self.state = State::Failed)
    }

    fn write_all(&self, writes: Vec<Write>) -> Result<()> {
        let mut buffer = String::with_capacity(512);
        for write in writes {
            self.batch.write(&write, &mut buffer)?;
            self.batch.log.borrow_mut().push(Statement::Write(write));
        }
        Ok(())
    }

    fn prepare_to_undo(&mut self) -> Result<()> {
        if !self.has_savepoint {
            self.batch.execute("SAVEPOINT request", [])?;
            self.has_savepoint = true;
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if self.state == State::Committed {
            return;
        }
        let batch = &self.batch;
        batch.log.borrow_mut().truncate(self.log_start);
        let is_undone = if self.has_savepoint {
            let mut undo = ["ROLLBACK TO request", "RELEASE request"].into_iter();
            undo.all(|sql| batch.execute(sql, []).is_ok())
        } else {
            self.state == State::Open
        };
        batch.needs_redo.set(!is_undone);
    }
}

fn error_of(cause: rusqlite::Error) -> Error {
    match cause.sqlite_error_code() {
        Some(ErrorCode::ConstraintViolation) => rejected(cause),
        _ => failed(cause),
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
    use crate::db::sqlite::{IN_MEMORY, ON_FILE};
    use crate::db::{WriteKind, columns, params};

    fn inserting(numbers: &'static [i64], at_commit: bool) -> Work {
        Box::new(move |mut tx| {
            Box::pin(async move {
                for &number in numbers {
                    if at_commit {
                        tx.write(Write {
                            kind: WriteKind::Insert,
                            table: "numbers",
                            key: columns![n = number],
                            values: Vec::new(),
                        });
                    } else {
                        let sql = "INSERT INTO numbers VALUES ($1)";
                        tx.execute(sql, params![number]).await.ok();
                    }
                }
                tx.commit().await.ok();
            })
        })
    }

    /// The sum of what is left after a batch whose third transaction breaks the key.
    fn sum_after_a_failure(mode: &'static Mode, key: &str, at_commit: bool) -> i64 {
        let connection = Connection::open_in_memory().unwrap();
        let start = format!("CREATE TABLE numbers (n {key}); {}", mode.prepare);
        connection.execute_batch(&start).unwrap();
        let batch = Rc::new(Batch::new(connection, mode));
        batch.begin().unwrap();
        batch.run(inserting(&[1], true)).unwrap();
        batch.run(inserting(&[20], false)).unwrap();
        batch.run(inserting(&[300, 1], at_commit)).unwrap();
        batch.run(inserting(&[4000], true)).unwrap();
        batch.end(Ok(())).unwrap();
        let sum = "SELECT SUM(n) FROM numbers";
        let sum = batch.connection.query_row(sum, [], |row| row.get(0));
        sum.unwrap()
    }

    #[test]
    fn a_failed_statement_undoes_its_own_transaction_and_no_other() {
        for at_commit in [false, true] {
            for mode in [&ON_FILE, &IN_MEMORY] {
                assert_eq!(sum_after_a_failure(mode, "UNIQUE", at_commit), 4021);
            }
        }
    }

    #[test]
    fn so_does_one_after_which_sqlite_rolls_back_everything() {
        for at_commit in [false, true] {
            let key = "UNIQUE ON CONFLICT ROLLBACK";
            assert_eq!(sum_after_a_failure(&ON_FILE, key, at_commit), 4021);
        }
    }
}
