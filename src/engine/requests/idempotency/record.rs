//! What is stored under a key, and the reservation through which a request may write it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Key};
use crate::db::WriteKind::{Insert, Update, Upsert};
use crate::db::{self, columns, params};
use crate::engine::books::Books;
use crate::engine::requests::answer::Answer;
use crate::engine::requests::request_id::RequestId;
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;

/// How long a request may run before it counts as dead.
const LEASE: Duration = Duration::from_mins(5);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyState {
    /// Its request is still running, or died without an answer.
    Reserved {
        expires: Timestamp,
    },
    Stored(Answer),
    /// Its request failed in a way that lets a retry run.
    Released,
    /// A money write may have moved money. Nothing ever runs under the key again.
    Unconfirmed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeyRecord {
    pub(super) state: KeyState,
    pub fingerprint: Fingerprint,
    /// The request that last ran under the key.
    pub owner: RequestId,
    /// When that request reserved it.
    pub reserved_at: Timestamp,
    #[serde(rename = "isMoneyWrite")]
    failure_is_final: bool,
}

pub(super) const FIND: &str =
    "SELECT document FROM idempotency_keys WHERE business_id = $1 AND name = $2 AND scope = $3";

impl KeyRecord {
    /// Its state, where a reservation that has run out counts as a request that failed.
    pub fn state_at(&self, now: Timestamp) -> &KeyState {
        match &self.state {
            KeyState::Reserved { expires } if now < *expires => &self.state,
            KeyState::Reserved { .. } if self.failure_is_final => &KeyState::Unconfirmed,
            KeyState::Reserved { .. } => &KeyState::Released,
            settled => settled,
        }
    }

    pub async fn find(books: &mut Books, key: &Key) -> Result<Option<Self>> {
        let row = books
            .query_first(FIND, params![books.data_id(), key.name.as_str(), key.scope])
            .await?;
        row.map(|mut row| row.document()).transpose()
    }

    /// For a key outside the pipeline. If it is never settled, nothing runs under it again.
    pub fn reserved(fingerprint: Fingerprint, owner: RequestId, now: Timestamp) -> Self {
        Self {
            state: KeyState::Reserved {
                expires: now + LEASE,
            },
            fingerprint,
            owner,
            reserved_at: now,
            failure_is_final: true,
        }
    }

    pub fn settled(self, state: KeyState) -> Self {
        Self { state, ..self }
    }

    /// Stores it whether or not it has a row, which a reset may have taken since it was read.
    pub fn put(&self, books: &mut Books, key: &Key) -> Result<()> {
        let key = columns![name = key.name.as_str(), scope = key.scope];
        let values = columns![document = db::document(self)?];
        books.write(Upsert, "idempotency_keys", key, values);
        Ok(())
    }
}

/// Every key of this name, each with its scope.
pub async fn find_all(books: &mut Books, name: &str) -> Result<Vec<(String, KeyRecord)>> {
    let sql = "SELECT scope, document FROM idempotency_keys WHERE business_id = $1 AND name = $2";
    let rows = books.query(sql, params![books.data_id(), name]).await?;
    rows.into_iter()
        .map(|mut row| Ok((row.text()?, row.document()?)))
        .collect()
}

/// One request's right to run under a key.
///
/// The business's lock keeps everyone else out, so the reservation itself is written only if the
/// request outlives its transaction. Otherwise the key goes straight to its final state.
#[derive(Clone)]
pub struct Reservation {
    key: Key,
    record: KeyRecord,
    row_exists: bool,
}

impl Reservation {
    pub fn new(attempt: &super::Attempt<'_>, key: Key, now: Timestamp, row_exists: bool) -> Self {
        let record = KeyRecord {
            state: KeyState::Reserved {
                expires: now + LEASE,
            },
            fingerprint: attempt.fingerprint.clone(),
            owner: attempt.request.clone(),
            reserved_at: now,
            failure_is_final: attempt.failure_is_final,
        };
        Self {
            key,
            record,
            row_exists,
        }
    }

    /// Whether the key still belongs to this request, and the lease has not run out. A late
    /// write may outlive its lease.
    pub async fn still_holds(&self, books: &mut Books, is_late: bool) -> Result<bool> {
        let stored = KeyRecord::find(books, &self.key).await?;
        Ok(stored.is_some_and(|stored| {
            let state = if is_late {
                &stored.state
            } else {
                stored.state_at(books.now())
            };
            stored.owner == self.record.owner && matches!(state, KeyState::Reserved { .. })
        }))
    }

    /// Keeps the key for this much longer than the usual lease.
    pub fn extend(&mut self, by: Duration) {
        if let KeyState::Reserved { expires } = &mut self.record.state {
            *expires = *expires + by;
        }
    }

    pub fn settle(mut self, books: &mut Books, state: KeyState) -> Result<()> {
        self.record.state = state;
        self.save(books)
    }

    /// A first use is a plain insert, so the primary key would stop a second one if all else failed.
    pub fn save(&mut self, books: &mut Books) -> Result<()> {
        let is_known = std::mem::replace(&mut self.row_exists, true);
        books.business.keys += i64::from(!is_known);
        let kind = if is_known { Update } else { Insert };
        let key = columns![name = self.key.name.as_str(), scope = self.key.scope];
        let values = columns![document = db::document(&self.record)?];
        books.write(kind, "idempotency_keys", key, values);
        Ok(())
    }
}
