//! SQLite: one thread owns the connection, and commits the waiting transactions together.

use std::any::Any;
use std::cell::RefCell;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use futures_util::FutureExt;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, params_from_iter};
use sqlx::{ConnectOptions, Connection as _};
use tokio::sync::oneshot;

use super::tx::{self, Tx, Write};
use super::{Row, Value, Work, failed, schema};
use crate::primitives::error::{Error, Result};

/// Bounds how long the first of a batch waits for the last.
const MAX_BATCH: usize = 64;

/// How long to wait for another program, such as a backup, to let go of the file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

enum Message {
    Run(Work, oneshot::Sender<Result<()>>),
    Close(oneshot::Sender<()>),
}

pub struct Writer {
    messages: mpsc::Sender<Message>,
    _sole_server: Option<File>,
}

impl Writer {
    pub(super) async fn in_memory() -> anyhow::Result<Self> {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let number = OPENED.fetch_add(1, Ordering::Relaxed);
        // Named and shared, so that sqlx can migrate what this connection keeps alive.
        let name = format!("file:playmoney-{number}?mode=memory&cache=shared");
        let connection = Connection::open(&name)?;
        Self::start(connection, name.as_ref(), None).await
    }

    pub(super) async fn on_file(path: &Path) -> anyhow::Result<Self> {
        let connection = Connection::open(path)?;
        let lock = File::create(path.canonicalize()?.with_added_extension("lock"))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            anyhow::bail!(
                "another playmoney is using it. Stop that one, or name another --database"
            );
        }
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        Self::start(connection, path, Some(lock)).await
    }

    async fn start(
        connection: Connection,
        name: &Path,
        lock: Option<File>,
    ) -> anyhow::Result<Self> {
        let options = sqlx::sqlite::SqliteConnectOptions::new().filename(name);
        let mut migrating = options.connect().await?;
        schema::migrate(&mut migrating).await?;
        migrating.close().await?;

        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(256);
        connection.execute_batch("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16384")?;
        let (messages, inbox) = mpsc::channel();
        std::thread::Builder::new()
            .name("sqlite".to_owned())
            .spawn(move || serve(connection, &inbox))?;
        Ok(Self {
            messages,
            _sole_server: lock,
        })
    }

    pub(super) async fn run(&self, work: Work) -> Result<()> {
        let (done, committed) = oneshot::channel();
        self.messages.send(Message::Run(work, done)).ok();
        let stopped = |_| Error::unavailable("The server is stopping");
        committed.await.map_err(stopped)?
    }

    pub(super) async fn close(&self) {
        let (done, closed) = oneshot::channel();
        self.messages.send(Message::Close(done)).ok();
        closed.await.ok();
    }
}

struct Batch {
    connection: Connection,
    kept: RefCell<Vec<Box<dyn Any>>>,
}

impl Batch {
    fn execute(&self, sql: &str, params: &[Value]) -> Result<()> {
        let run = || self.prepare(sql)?.execute(params_from_iter(params));
        run().map(drop).map_err(failed)
    }

    /// SQLite numbers `$2` by where it first stands, and `?2` by its digits.
    fn prepare(&self, sql: &str) -> rusqlite::Result<rusqlite::CachedStatement<'_>> {
        self.connection.prepare_cached(&sql.replace('$', "?"))
    }
}

fn serve(connection: Connection, inbox: &mpsc::Receiver<Message>) {
    let batch = Rc::new(Batch {
        connection,
        kept: RefCell::default(),
    });
    let mut closing = None;
    while closing.is_none()
        && let Ok(first) = inbox.recv()
    {
        let mut waiting = Vec::new();
        let mut outcome = batch.execute("BEGIN IMMEDIATE", &[]);
        for message in [first].into_iter().chain(inbox.try_iter()).take(MAX_BATCH) {
            match message {
                Message::Close(done) => closing = Some(done),
                Message::Run(work, done) => {
                    waiting.push(done);
                    outcome = outcome.and_then(|()| run(&batch, work));
                }
            }
        }
        outcome = outcome.and_then(|()| batch.execute("COMMIT", &[]));
        if !batch.connection.is_autocommit() {
            batch.execute("ROLLBACK", &[]).ok();
        }
        batch.kept.take();
        for done in waiting {
            done.send(outcome.clone()).ok();
        }
    }
    drop(batch);
    closing.map(|done| done.send(()));
}

fn run(batch: &Rc<Batch>, work: Work) -> Result<()> {
    batch.execute("SAVEPOINT request", &[])?;
    let link = Link {
        batch: Rc::clone(batch),
        committed: false,
    };
    // Every future of a `Tx` is ready at once here, so one poll runs the work to its end.
    work(Tx::new(tx::Link::Sqlite(link))).now_or_never();
    if batch.connection.is_autocommit() {
        return Err(failed("SQLite rolled back; the disk may be full"));
    }
    batch.execute("RELEASE request", &[])
}

/// One transaction's share of a batch.
pub(super) struct Link {
    batch: Rc<Batch>,
    committed: bool,
}

impl Link {
    pub fn write(&self, writes: &[Write]) -> Result<()> {
        writes
            .iter()
            .try_for_each(|write| self.batch.execute(&write.sql, &write.params))
    }

    pub fn query(&self, sql: &str, params: &[Value]) -> Result<Vec<Row>> {
        let run = || -> rusqlite::Result<_> {
            let mut statement = self.batch.prepare(sql)?;
            let rows = statement.query_map(params_from_iter(params), read_row)?;
            rows.collect()
        };
        run().map_err(failed)
    }

    #[expect(clippy::unnecessary_wraps, reason = "the same shape as on Postgres")]
    pub fn commit(mut self, kept: Vec<Box<dyn Any>>) -> Result<()> {
        self.committed = true;
        self.batch.kept.borrow_mut().extend(kept);
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !self.committed && self.batch.execute("ROLLBACK TO request", &[]).is_err() {
            // Half a request must never commit, so the whole batch goes.
            self.batch.execute("ROLLBACK", &[]).ok();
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
