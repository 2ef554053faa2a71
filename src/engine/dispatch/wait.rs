//! Waiting until the attempts that are due have been made.

use tokio::time::{Instant, sleep};

use super::claim::{WaitMode, WaitScope, claim};
use super::send::send_all;
use crate::engine::books::Books;
use crate::engine::business::changes::{Change, LastLook};
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
use crate::primitives::error::{Error, Result};

/// Receivers that answer each event with a write could make a wait endless, so it follows
/// this many generations of events at most.
const MAX_GENERATIONS: usize = 20;

pub async fn wait_for_due(tenant: &Tenant, mode: WaitMode) -> Result<()> {
    let engine = &tenant.engine;
    let mut scope = None;
    let mut generations = 1;
    let mut watcher = engine.watchers.subscribe(tenant.id);
    loop {
        let look = async move |books: &mut Books| {
            let scope = scope.unwrap_or(WaitScope {
                sequence: books.business.sequence,
                mode,
            });
            Ok((
                books.business.changes,
                scope,
                claim(books, Some(scope)).await?,
            ))
        };
        let (count, reached, claimed) = tenant.with_books(look).await?;
        send_all(tenant, claimed.attempts);
        if claimed.is_awaited {
            scope = Some(reached);
            let look = LastLook {
                count,
                missing: 1,
                quiet_until: Instant::now(),
            };
            let look_again_at = claimed.look_again_at.unwrap_or_default();
            tokio::select! {
                () = watcher.wait(look, |change| *change == Change::Dequeued) => {}
                () = sleep(look_again_at.since(system::wall_time())) => {}
                () = engine.stopping.cancelled() => return Err(Error::stopping()),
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
