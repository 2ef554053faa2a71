//! What a relay's handlers work with.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use tokio::sync::{Notify, SetOnce};
use tokio_util::task::TaskTracker;

use super::apis::{self, Api};
use super::movements::SeenIds;
use super::request::Asked;
use super::safety::masked;
use super::state::RunState;
use super::upstream::Upstream;
use crate::drill::options::Condition;
use crate::engine::requests::journal::JournalEntry;
use crate::engine::requests::request_id::RequestId;
use crate::history::{Call, Route, digest};

/// What the handlers of all runs share.
pub struct Shared {
    pub upstream: Upstream,
    /// Set by the first answer that shows it, or else at the end of the first run.
    pub api: OnceLock<&'static Api>,
    pub money_routes: Vec<Route>,
    /// The first run's writes that neither those nor a table name.
    pub usual_writes: OnceLock<Vec<Route>>,
    pub id_pointers: Vec<String>,
    pub moved_if: Vec<Condition>,
    pub key_place: Option<String>,
    pub seen_ids: Mutex<SeenIds>,
    /// Once this is set, nothing is forwarded.
    pub sign_of_real_money: SetOnce<String>,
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
    pub fn api(&self) -> &'static Api {
        self.api.get().copied().unwrap_or(&apis::UNKNOWN)
    }

    /// A report may show all that this holds, so it has no body or query, and no id of the path's.
    pub fn call(&self, asked: &Asked<'_>, sequence: i64, state: &RunState) -> Call {
        let (method, path) = (asked.request.method().as_str(), asked.request.uri().path());
        let named = self.money_routes.iter().find(|it| it.fits(method, path));
        let route = named.cloned().unwrap_or_else(|| asked.route());
        let id = RequestId::new(format!("call_{sequence}"));
        let entry = JournalEntry {
            sequence,
            key: asked.key(self.key_place.as_deref()).as_deref().map(masked),
            ..JournalEntry::new(id, &route.to_string(), method, route.template.clone())
        };
        let mut call = Call::new(entry, route);
        call.action = digest((asked.request.uri(), asked.request.body()));
        if asked
            .known
            .map_or(named.is_some(), |it| asked.is_for_money(it))
        {
            let own = asked.money(&call.route, &state.run);
            let prepared = asked
                .id_in_path()
                .and_then(|it| state.movements.prepared.get(it));
            let prepared = prepared.filter(|it| it.noun == own.noun);
            // A confirmation repeats that of another object which was prepared alike.
            let target = prepared
                .is_none()
                .then(|| (path, asked.originals(&asked.body).first().cloned()));
            let money = prepared.cloned().unwrap_or(own);
            (call.action, call.label) = (
                digest((target, &money.payee, &money.amount)),
                digest(&money.memo),
            );
            call.money = Some(money);
        }
        call
    }
}
