//! What a relay's handlers share with their run, and with the other runs.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::secrets::Secrets;
use super::state::{RunState, SeenIds};
use super::upstream::Upstream;
use crate::history::{Event, History, Route};

pub struct Shared {
    pub upstream: Upstream,
    pub money_routes: Vec<Route>,
    pub id_pointers: Vec<String>,
    pub key_place: Option<String>,
    pub longest_wait: Duration,
    pub secrets: Mutex<Secrets>,
    /// Keyed at random, so that a short account number cannot be found from its hash.
    pub hasher: RandomState,
    pub seen_ids: Mutex<SeenIds>,
    pub saw_live_credential: CancellationToken,
}

#[derive(Clone)]
pub struct RunContext {
    pub shared: Arc<Shared>,
    pub state: Arc<Mutex<RunState>>,
    /// The calls that are on their way upstream.
    pub in_flight: TaskTracker,
    pub has_news: Arc<Notify>,
}

impl Shared {
    /// For a whole run at once: an answer can reveal a secret, and a key must read the same in
    /// each attempt.
    pub fn mask(&self, history: &mut History) {
        let secrets = self.secrets.lock();
        // Keys and payees that differ only in what is hidden must still differ.
        let distinct = |text: String| match secrets.hide(&text) {
            hidden if hidden == text => text,
            hidden => format!("{hidden}#{:06x}", self.hasher.hash_one(text) >> 40),
        };
        for event in &mut history.events {
            let Event::Call(call) = event else { continue };
            call.entry.key = call.entry.key.take().map(distinct);
            let moved = call.movement.as_mut().map(|it| &mut it.money);
            for money in call.money.iter_mut().chain(moved) {
                money.payee = money.payee.take().map(distinct);
                money.memo = money.memo.as_deref().map(|it| secrets.hide(it));
            }
        }
    }
}
