//! Everything in which the dialects' rules for keys differ.

use std::time::Duration;

use super::{KeyRecord, KeyState};
use crate::engine::requests::answer::Answer;
use crate::primitives::error::{Code, Error};
use crate::primitives::time::Timestamp;

pub struct Policy {
    /// In characters.
    pub longest_key: usize,
    pub scope: Scope,
    /// The answer to another request under a used key.
    pub mismatch: Code,
    /// Which errors are stored and replayed.
    pub stores_failure: fn(&Error) -> bool,
    /// Whether a key whose request failed, or died, may be used for a different request.
    pub failure_frees_key: bool,
    /// How long after its first use a key is forgotten.
    pub retention: Option<Duration>,
    /// Set if a money movement that fails after its start is final for its key.
    pub unconfirmed: Option<Unconfirmed>,
    /// How the API reference describes the key.
    pub about_key: &'static str,
}

/// The messages of `payment_unconfirmed`.
pub struct Unconfirmed {
    pub for_first_attempt: &'static str,
    pub for_retry: &'static str,
}

pub enum Scope {
    /// Each dialect needs a stored name of its own, which is no operation's and never changes.
    Business {
        stored_as: &'static str,
    },
    Operation,
}

impl Policy {
    /// Equal keys are one key only within one scope.
    pub fn scope_of(&self, operation: &'static str) -> &'static str {
        match self.scope {
            Scope::Business { stored_as } => stored_as,
            Scope::Operation => operation,
        }
    }

    pub fn has_forgotten(&self, record: &KeyRecord, now: Timestamp) -> bool {
        self.retention
            .is_some_and(|kept| now >= record.reserved_at + kept)
    }

    /// What a key becomes when its request fails. A success is always stored.
    pub fn state_after(&self, error: &Error, answer: &Answer, failure_is_final: bool) -> KeyState {
        match error.status {
            500.. if failure_is_final => KeyState::Unconfirmed,
            _ if (self.stores_failure)(error) => KeyState::Stored(answer.clone()),
            _ => KeyState::Released,
        }
    }
}
