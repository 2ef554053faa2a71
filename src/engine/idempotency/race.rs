//! Telling a duplicate that races the first request from one that follows it.
//!
//! Safety does not rest on this: the business's lock would make the duplicate wait and replay.
//! But the vendors answer "still running" in a race, and a client must be ready for that.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Key, KeyRecord};
use crate::engine::business::BusinessId;
use crate::engine::request_id::RequestId;

/// The keys that have a request on its way to a commit in this process.
#[derive(Default, Clone)]
pub struct Claims(Arc<Mutex<HashMap<(BusinessId, Key), RequestId>>>);

/// Lets go of the key when dropped.
pub struct Claim {
    claims: Claims,
    on: (BusinessId, Key),
}

/// Whether another request was using the key when this one arrived.
pub enum Race {
    Alone,
    /// This request of the same server got there first.
    Behind(RequestId),
    /// It waited for another server's lock. Before the wait, this request had last run under the key.
    Waited(Option<RequestId>),
}

impl Claims {
    /// Claims the key, or names the request that has it.
    pub fn claim(
        &self,
        business: BusinessId,
        key: &Key,
        by: &RequestId,
    ) -> Result<Claim, RequestId> {
        let on = (business, key.clone());
        match self.0.lock().entry(on.clone()) {
            Entry::Occupied(rival) => return Err(rival.get().clone()),
            Entry::Vacant(free) => free.insert(by.clone()),
        };
        let claims = self.clone();
        Ok(Claim { claims, on })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.claims.0.lock().remove(&self.on);
    }
}

impl Race {
    /// Whether `record`, as read under the lock, was written after the request arrived.
    pub(super) fn overlaps(&self, record: &KeyRecord) -> bool {
        match self {
            Self::Alone => false,
            Self::Behind(rival) => record.owner == *rival,
            Self::Waited(owner_before) => owner_before.as_ref() != Some(&record.owner),
        }
    }
}
