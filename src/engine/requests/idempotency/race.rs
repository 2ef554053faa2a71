//! Telling a duplicate that races the first request from one that follows it.
//!
//! Safety does not rest on this: the business's lock would make the duplicate wait and replay.
//! But the vendors answer "still running" in a race, and a client must be ready for that.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Key, KeyRecord, record};
use crate::db::{Tx, params};
use crate::engine::business::{Business, BusinessId};
use crate::engine::requests::request_id::RequestId;
use crate::primitives::error::Result;

/// The keys that have a request on its way to a commit in this process.
pub type KeysInFlight = Arc<Mutex<HashMap<(BusinessId, Key), RequestId>>>;

/// Whether another request is using the same key. The default is for one that races nobody.
#[derive(Default)]
pub struct Race {
    state: State,
    /// Set if this request was the first in this process. Dropping the race lets go of the key.
    claim: Option<(KeysInFlight, (BusinessId, Key))>,
}

#[derive(Default)]
enum State {
    #[default]
    Alone,
    /// This request of the same server got there first.
    Behind(RequestId),
    /// It waited for another server's lock. Before the wait, this request had last used the key.
    Waited { last_owner: Option<RequestId> },
}

impl Race {
    pub fn enter(keys: &KeysInFlight, business: BusinessId, key: &Key, by: &RequestId) -> Self {
        let place = (business, key.clone());
        let first = keys
            .lock()
            .entry(place.clone())
            .or_insert(by.clone())
            .clone();
        let is_first = first == *by;
        Self {
            state: if is_first {
                State::Alone
            } else {
                State::Behind(first)
            },
            claim: is_first.then(|| (Arc::clone(keys), place)),
        }
    }

    /// Notes the key's owner, to learn afterwards whether it changed during the wait.
    pub(in crate::engine) async fn before_waiting_for_lock(&mut self, tx: &mut Tx) -> Result<()> {
        if let Some((_, (business, key))) = &self.claim {
            let sql = "SELECT document FROM businesses WHERE id = $1";
            let Some(mut row) = tx.query_first(sql, params![*business]).await? else {
                return Ok(());
            };
            let data_id = row.document::<Business>()?.stored_under(*business);
            let params = params![data_id, key.name.as_str(), key.scope];
            let row = tx.query_first(record::FIND, params).await?;
            let record = row.map(|mut row| row.document::<KeyRecord>()).transpose()?;
            let last_owner = record.map(|record| record.owner);
            self.state = State::Waited { last_owner };
        }
        Ok(())
    }

    pub(super) fn is_behind_another(&self) -> bool {
        matches!(self.state, State::Behind(_))
    }

    /// Whether `record`, as read under the lock, was written after the request arrived.
    pub(super) fn overlaps(&self, record: &KeyRecord) -> bool {
        match &self.state {
            State::Alone => false,
            State::Behind(rival) => record.owner == *rival,
            State::Waited { last_owner } => last_owner.as_ref() != Some(&record.owner),
        }
    }
}

impl Drop for Race {
    fn drop(&mut self) {
        if let Some((keys, place)) = &self.claim {
            keys.lock().remove(place);
        }
    }
}
