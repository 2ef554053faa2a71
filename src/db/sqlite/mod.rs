//! SQLite: one thread owns the connection, and commits the waiting transactions together.

mod batch;

pub(super) use batch::Transaction;

use std::fs::{File, TryLockError};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use rusqlite::Connection;
use sqlx::{ConnectOptions, Connection as _};
use tokio::sync::oneshot;

use self::batch::Batch;
use super::{Work, schema};
use crate::primitives::error::{Error, Result};

/// How a batch of transactions becomes one of SQLite's.
struct Mode {
    prepare: &'static str,
    begin: &'static str,
    commit: &'static str,
    roll_back: &'static str,
    /// Whether one transaction of SQLite's holds every batch so far.
    spans_batches: bool,
    /// Bounds how long the first of a batch waits for the last.
    max_batch: usize,
}

/// One sync serves the whole batch.
const ON_FILE: Mode = Mode {
    prepare: "PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 4000",
    begin: "BEGIN IMMEDIATE",
    commit: "COMMIT",
    roll_back: "ROLLBACK",
    spans_batches: false,
    max_batch: 64,
};

/// There is nothing to make durable, and a real commit may scan every page held in memory. So one
/// transaction stays open for good, and each batch is a savepoint in it.
const IN_MEMORY: Mode = Mode {
    prepare: "BEGIN",
    begin: "SAVEPOINT batch",
    commit: "RELEASE batch",
    roll_back: "ROLLBACK TO batch; RELEASE batch",
    spans_batches: true,
    max_batch: 16,
};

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
    pub(super) fn in_memory() -> anyhow::Result<Self> {
        Self::start(schema::in_memory()?, &IN_MEMORY, None)
    }

    pub(super) async fn on_file(path: &Path) -> anyhow::Result<Self> {
        let connection = Connection::open(path)?;
        schema::check_file_owner(&connection)?;
        let lock = File::create(path.canonicalize()?.with_added_extension("lock"))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            anyhow::bail!(
                "another playmoney is using it. Stop that one, or name another --database"
            );
        }
        // On macOS, a plain sync leaves the data in the drive's cache.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
        )?;
        migrate(path).await?;
        Self::start(connection, &ON_FILE, Some(lock))
    }

    fn start(
        connection: Connection,
        mode: &'static Mode,
        lock: Option<File>,
    ) -> anyhow::Result<Self> {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(256);
        connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        connection.execute_batch(mode.prepare)?;
        let (messages, inbox) = mpsc::channel();
        std::thread::Builder::new()
            .name("sqlite".to_owned())
            .spawn(move || serve(connection, mode, &inbox))?;
        Ok(Self {
            messages,
            _sole_server: lock,
        })
    }

    pub(super) async fn run(&self, work: Work) -> Result<()> {
        let (done, committed) = oneshot::channel();
        self.messages.send(Message::Run(work, done)).ok();
        let stopped = |_| Error::stopping();
        committed.await.map_err(stopped)?
    }

    pub(super) async fn close(&self) {
        let (done, closed) = oneshot::channel();
        self.messages.send(Message::Close(done)).ok();
        closed.await.ok();
    }
}

async fn migrate(path: &Path) -> anyhow::Result<()> {
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(path);
    let mut connection = options.connect().await?;
    schema::migrate(&mut connection).await?;
    Ok(connection.close().await?)
}

fn serve(connection: Connection, mode: &'static Mode, inbox: &mpsc::Receiver<Message>) {
    let batch = Rc::new(Batch::new(connection, mode));
    let mut closing = None;
    while closing.is_none()
        && let Ok(first) = inbox.recv()
    {
        let mut waiting = Vec::new();
        let mut outcome = batch.begin();
        for message in [first]
            .into_iter()
            .chain(inbox.try_iter())
            .take(mode.max_batch)
        {
            match message {
                Message::Close(done) => closing = Some(done),
                Message::Run(work, done) => {
                    waiting.push(done);
                    outcome = outcome.and_then(|()| batch.run(work));
                }
            }
        }
        let outcome = batch.end(outcome);
        for done in waiting {
            done.send(outcome.clone()).ok();
        }
    }
    drop(batch);
    closing.map(|done| done.send(()));
}
