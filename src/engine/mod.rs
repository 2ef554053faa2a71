//! What both dialects stand on: businesses, their books, keys, clocks, faults and webhooks.

pub mod advance;
pub mod answer;
pub mod books;
pub mod business;
pub mod clock;
pub mod directory;
pub mod draws;
pub mod events;
pub mod faults;
pub mod idempotency;
pub mod journal;
pub mod ledger;
pub mod page;
pub mod rate_limit;
pub mod records;
pub mod scheduler;
pub mod tenant;
pub mod webhooks;
pub mod worker;
pub mod world;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::books::Books;
use crate::db::Db;
use crate::primitives::error::Result;

/// What the engine is told from above, so that it imports no dialect.
pub struct Setup {
    /// Gives a new business its opening accounts and balances.
    pub open_business: for<'b> fn(&'b mut Books) -> LocalBoxFuture<'b, Result<()>>,
    pub jobs: Vec<&'static scheduler::Job>,
    pub event_types: Vec<String>,
    /// Where this server is reached, with no trailing slash.
    pub url: String,
    /// Set in hosted mode, where only this token opens businesses.
    pub admin_token: Option<directory::Token>,
    /// How long a business may go unused before it is removed.
    pub idle_limit: Option<Duration>,
    pub webhook_guard: webhooks::guard::Guard,
    pub webhook_timeout: Duration,
}

/// One server's share of the state. Whatever a second server must see is in the database.
pub struct Engine {
    pub db: Db,
    pub setup: Arc<Setup>,
    pub claims: idempotency::Claims,
    directory: directory::Cache,
    parked: faults::parking::Lot,
    sender: webhooks::sender::Sender,
    /// Tells the worker to look now, instead of at its next tick.
    nudge: Notify,
    attempt_ended: Notify,
    tasks: TaskTracker,
    stopping: CancellationToken,
}

impl Engine {
    pub fn new(db: Db, setup: Setup) -> Arc<Self> {
        Arc::new(Self {
            db,
            claims: idempotency::Claims::default(),
            directory: directory::Cache::default(),
            parked: faults::parking::Lot::new(),
            sender: webhooks::sender::Sender::new(&setup),
            nudge: Notify::new(),
            attempt_ended: Notify::new(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            setup: Arc::new(setup),
        })
    }

    /// Runs `task` apart from any connection. A stop waits for it.
    pub fn detach(&self, task: impl Future<Output = ()> + 'static) {
        tokio::task::spawn_local(self.tasks.track_future(task));
    }

    /// Ends every wait, lets held requests run on, and returns when no task is left.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
