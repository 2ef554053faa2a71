//! What one server keeps in memory. Whatever a second server must see is in the database.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::db::Db;
use crate::engine::access::token::Token;
use crate::engine::books::{Committed, Setup};
use crate::engine::business::BusinessId;
use crate::engine::business::changes::{Change, Watchers};
use crate::engine::pending::parking::ParkedRequests;
use crate::engine::requests::idempotency;
use crate::engine::webhooks::format::WebhookFormat;
use crate::engine::webhooks::sender::Sender;

pub struct Engine {
    pub db: Db,
    pub setup: Arc<Setup>,
    pub keys_in_flight: idempotency::KeysInFlight,
    /// A cache. A token never changes its business, but the business may have been deleted.
    pub(in crate::engine) known_tokens: Mutex<HashMap<Token, BusinessId>>,
    pub parked: ParkedRequests,
    pub(in crate::engine) sender: Sender,
    /// By the type of the event.
    pub(in crate::engine) webhook_formats: HashMap<String, &'static WebhookFormat>,
    /// Tells the worker to look now, instead of at its next tick.
    pub(in crate::engine) wake_worker: Notify,
    pub(in crate::engine) watchers: Watchers,
    /// Lets one large document be parsed at a time, which bounds the memory that parsing takes.
    pub large_documents: tokio::sync::Mutex<()>,
    tasks: TaskTracker,
    pub stopping: CancellationToken,
}

impl Engine {
    pub fn new(
        db: Db,
        setup: Setup,
        webhook_formats: HashMap<String, &'static WebhookFormat>,
    ) -> Arc<Self> {
        Arc::new(Self {
            db,
            keys_in_flight: idempotency::KeysInFlight::default(),
            known_tokens: Mutex::default(),
            parked: ParkedRequests::default(),
            sender: Sender::new(&setup),
            webhook_formats,
            wake_worker: Notify::new(),
            watchers: Watchers::default(),
            large_documents: tokio::sync::Mutex::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            setup: Arc::new(setup),
        })
    }

    /// Wakes whoever a commit concerns.
    pub(in crate::engine) fn announce(&self, business: BusinessId, committed: Committed) {
        for change in &committed.changes {
            match change {
                Change::Released(hold) => self.parked.wake(hold),
                Change::Reset => self.parked.rows_changed.notify_one(),
                _ => {}
            }
        }
        if committed.wakes_worker {
            self.wake_worker.notify_one();
        }
        self.watchers
            .announce(business, committed.changes, committed.count);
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
