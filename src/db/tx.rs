//! One transaction. Writes wait in a queue until a read or the commit needs them.
//!
//! An operation that checks first and writes last therefore costs Postgres one round trip for all
//! its writes, and is undone by forgetting them, with no savepoint.

use std::any::Any;

use super::{Columns, Row, Value, Write, postgres, sqlite};
use crate::primitives::error::{Error, Result};

pub(super) enum Driver {
    Sqlite(sqlite::Transaction),
    Postgres(postgres::Transaction),
}

enum Savepoint {
    None,
    /// The database has seen nothing since it. It stands before this write of the queue.
    Queued(usize),
    Sent,
}

pub struct Tx {
    driver: Driver,
    queue: Vec<Write>,
    savepoint: Savepoint,
    kept: Vec<Box<dyn Any>>,
    /// After a failed statement the two databases disagree on what is left, so nothing more runs.
    failure: Option<Error>,
}

impl Tx {
    pub(super) fn new(driver: Driver) -> Self {
        Self {
            driver,
            queue: Vec::new(),
            savepoint: Savepoint::None,
            kept: Vec::new(),
            failure: None,
        }
    }

    pub fn write(&mut self, write: Write) {
        if let Some(known) = self.known_rows() {
            known.apply(&write);
        }
        self.queue.push(write);
    }

    /// A row that was remembered, as it is now. It spares Postgres a round trip.
    pub fn recall(&mut self, table: &str, key: impl FnOnce() -> Columns) -> Option<Row> {
        self.known_rows()?.recall(table, &key()).map(Row::new)
    }

    /// `row` gives the key and the values of a row that was just read under its business's lock.
    pub fn remember(&mut self, table: &'static str, row: impl FnOnce() -> (Columns, Columns)) {
        if let Some(known) = self.known_rows() {
            let (key, values) = row();
            known.remember(table, key, values);
        }
    }

    fn known_rows(&mut self) -> Option<&mut postgres::KnownRows> {
        match &mut self.driver {
            Driver::Postgres(driver) if self.failure.is_none() => driver.known_rows(),
            _ => None,
        }
    }

    fn forget_rows(&mut self) {
        if let Some(known) = self.known_rows() {
            known.forget_all();
        }
    }

    /// Runs a statement that only reads.
    pub async fn query(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.flush().await?;
        self.check()?;
        let result = match &mut self.driver {
            Driver::Sqlite(driver) => driver.query(sql, &params),
            Driver::Postgres(driver) => driver.query(sql, params).await,
        };
        result.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// Runs at once a write that no [`Write`] can express, and returns its `RETURNING` rows.
    pub async fn execute(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.forget_rows();
        self.flush().await?;
        self.send_savepoint().await?;
        self.send_statement(sql, params).await
    }

    pub async fn query_first(&mut self, sql: &str, params: Vec<Value>) -> Result<Option<Row>> {
        Ok(self.query(sql, params).await?.into_iter().next())
    }

    /// The one number that a query gives, or 0 if it finds no row.
    pub async fn query_int(&mut self, sql: &str, params: Vec<Value>) -> Result<i64> {
        let row = self.query_first(sql, params).await?;
        row.map_or(Ok(0), |mut row| row.int())
    }

    /// Reads one row, which no other transaction can then lock until this one ends. Unless it
    /// `waits`, it finds nothing while another server has the lock.
    pub async fn lock_row(&mut self, sql: &str, id: Value, waits: bool) -> Result<Option<Row>> {
        let lock = match self.driver {
            // The one writer already excludes everyone else.
            Driver::Sqlite(_) => "",
            Driver::Postgres(_) if waits => " FOR UPDATE",
            Driver::Postgres(_) => " FOR UPDATE SKIP LOCKED",
        };
        let row = self.query_first(&[sql, lock].concat(), vec![id]).await?;
        if let (Some(_), Driver::Postgres(driver)) = (&row, &mut self.driver) {
            driver.note_lock_taken()?;
        }
        Ok(row)
    }

    /// Drops `guard` once the commit is done, and before anyone is told of it.
    pub fn keep_until_commit(&mut self, guard: impl Any) {
        self.kept.push(Box::new(guard));
    }

    /// Marks the point that [`Self::roll_back_to_savepoint`] returns to. Savepoints do not nest.
    pub fn set_savepoint(&mut self) {
        self.savepoint = Savepoint::Queued(self.queue.len());
    }

    pub fn release_savepoint(&mut self) {
        self.savepoint = Savepoint::None;
    }

    pub async fn roll_back_to_savepoint(&mut self) -> Result<()> {
        self.forget_rows();
        match std::mem::replace(&mut self.savepoint, Savepoint::None) {
            Savepoint::None => {}
            Savepoint::Queued(writes) => self.queue.truncate(writes),
            Savepoint::Sent => {
                self.queue.clear();
                self.send_statement("ROLLBACK TO operation", vec![]).await?;
            }
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        self.check()?;
        match self.driver {
            Driver::Sqlite(driver) => driver.commit(self.queue, self.kept),
            Driver::Postgres(driver) => driver.commit(self.queue).await,
        }
    }

    /// Sends the queued writes now, so that one which fails is noticed here.
    pub async fn flush(&mut self) -> Result<()> {
        let mut writes = std::mem::take(&mut self.queue);
        if let Savepoint::Queued(before) = self.savepoint {
            let after = writes.split_off(before);
            self.savepoint = Savepoint::Queued(0);
            self.send_writes(writes).await?;
            if !after.is_empty() {
                self.send_savepoint().await?;
            }
            writes = after;
        }
        self.send_writes(writes).await
    }

    async fn send_savepoint(&mut self) -> Result<()> {
        if let Savepoint::Queued(_) = self.savepoint {
            self.send_statement("SAVEPOINT operation", vec![]).await?;
            self.savepoint = Savepoint::Sent;
        }
        Ok(())
    }

    async fn send_writes(&mut self, writes: Vec<Write>) -> Result<()> {
        if writes.is_empty() {
            return Ok(());
        }
        self.check()?;
        let result = match &mut self.driver {
            Driver::Sqlite(driver) => driver.write(writes),
            Driver::Postgres(driver) => driver.write(writes).await,
        };
        result.inspect_err(|error| self.failure = Some(error.clone()))
    }

    async fn send_statement(&mut self, sql: &str, params: Vec<Value>) -> Result<Vec<Row>> {
        self.check()?;
        let result = match &mut self.driver {
            Driver::Sqlite(driver) => driver.execute(sql, params),
            Driver::Postgres(driver) => driver.query(sql, params).await,
        };
        result.inspect_err(|error| self.failure = Some(error.clone()))
    }

    fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}
