//! Waiting until the attempts that are due have been made.

use std::time::Duration;

use super::claim::{WaitMode, WaitScope, claim};
use super::send::send_all;
use crate::engine::books::Books;
use crate::engine::tenant::Tenant;
use crate::primitives::error::{Error, Result};

/// How often a waiter looks for attempts that another server has ended.
const POLL: Duration = Duration::from_millis(25);

/// Receivers that answer each event with a write could make a wait endless, so it follows
/// this many generations of events at most.
const MAX_GENERATIONS: usize = 20;

pub async fn wait_for_due(tenant: &Tenant, mode: WaitMode) -> Result<()> {
    let engine = &tenant.engine;
    let mut scope = None;
    let mut generations = 1;
    loop {
        let attempt_ended = engine.attempt_ended.notified();
        let look = async move |books: &mut Books| {
            let scope = scope.unwrap_or(WaitScope {
                sequence: books.business.sequence,
                mode,
            });
            Ok((scope, claim(books, Some(scope)).await?))
        };
        let (reached, claimed) = tenant.with_books(look).await?;
        send_all(tenant, claimed.attempts);
        if claimed.is_awaited {
            scope = Some(reached);
            tokio::select! {
                () = attempt_ended => {}
                () = tokio::time::sleep(POLL) => {}
                () = engine.stopping.cancelled() => return Err(Error::unavailable("The server is stopping")),
            }
        } else if claimed.is_anything_due
            && mode == WaitMode::ForAll
            && generations < MAX_GENERATIONS
        {
            (scope, generations) = (None, generations + 1);
        } else {
            return Ok(());
        }
    }
}
