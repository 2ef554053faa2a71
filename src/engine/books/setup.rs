//! What the engine is told at start-up, so that it imports no dialect.

use std::time::Duration;

use futures_util::future::LocalBoxFuture;

use super::Books;
use crate::engine::access::address_guard::Guard;
use crate::engine::access::token::Token;
use crate::primitives::error::Result;

/// Gives a new business its opening accounts. The number is a fixture's `balance`.
pub type Opener = for<'b> fn(&'b mut Books, Option<i64>) -> LocalBoxFuture<'b, Result<()>>;

pub struct Setup {
    pub openers: Vec<Opener>,
    pub jobs: Vec<&'static Job>,
    pub event_types: Vec<String>,
    /// Where this server is reached, with no trailing slash.
    pub url: String,
    /// Set in hosted mode, where only this token opens businesses.
    pub admin_token: Option<Token>,
    /// How long a business may go unused before it is removed.
    pub idle_limit: Option<Duration>,
    pub webhook_guard: Guard,
    /// Set if `--webhook-trust` names any certificate.
    pub webhook_tls: Option<rustls::ClientConfig>,
    pub webhook_timeout: Duration,
}

/// A kind of scheduled work.
pub struct Job {
    /// Stored in the database, so it never changes.
    pub name: &'static str,
    /// Whether money is on its way while the job waits. `untilSettled` runs these.
    pub moves_money: bool,
    /// Takes the id of the resource.
    pub run: for<'b> fn(&'b mut Books, String) -> LocalBoxFuture<'b, Result<()>>,
}
