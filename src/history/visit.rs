//! A request to the service under test, from the buyer or from the provider.

use super::route::Route;
use crate::primitives::time::Timestamp;

#[derive(Debug, Clone)]
pub struct Visit {
    /// Its place among the run's visits, from 0.
    pub number: usize,
    pub route: Route,
    /// With no query, which may hold a secret.
    pub path: String,
    /// The id and the type of its event, if it is a webhook.
    pub event: Option<(String, String)>,
    /// In wall time.
    pub at: Timestamp,
    /// Whether the drill sent it, as a copy of another.
    pub is_copy: bool,
    /// Which instance of the service got it, from 0.
    pub instance: usize,
}

/// What the service answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ServiceAnswer {
    pub status: u16,
    /// Equal for two answers that differ only in their ids and numbers.
    pub wording: u64,
}

impl Visit {
    pub fn is_buyers(&self) -> bool {
        self.event.is_none()
    }

    pub fn is_write(&self) -> bool {
        !["GET", "HEAD", "OPTIONS"].contains(&&*self.route.method)
    }
}
