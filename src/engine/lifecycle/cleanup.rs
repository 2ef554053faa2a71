//! Deleting idle businesses, and data that no business has, a little at a time.

use std::sync::Arc;
use std::time::Instant;

use futures_util::{StreamExt, stream};

use super::table_walk::TableWalk;
use crate::db::{Tx, params};
use crate::engine::books::Books;
use crate::engine::business::BusinessId;
use crate::engine::server::state::Engine;
use crate::engine::system;
use crate::primitives::error::{Code, Result};
use crate::primitives::time::Timestamp;

/// Enough to share commits and keep up with parallel resets, and to leave connections for others.
const AT_ONCE: usize = 4;

const ROWS_IN_A_CHUNK: i64 = 200;

/// Deletes what resets have left, and the drafts that were abandoned.
pub async fn delete_loose_data(engine: &Arc<Engine>) -> Result<()> {
    let sql = "SELECT id FROM businesses WHERE id > $1 AND id < 0 AND seen_wall < $2 \
               ORDER BY id LIMIT 1000";
    let now = system::wall_time();
    let delete = async |row| delete_data(engine, row, now).await;
    for_each(engine, sql, i64::MIN, now, delete).await
}

async fn delete_data(engine: &Engine, row: BusinessId, now: Timestamp) -> Result<()> {
    let slice = engine.db.time_slice() / 2;
    let mut remaining = Some(TableWalk::new(-row.0, ROWS_IN_A_CHUNK));
    while let Some(mut walk) = remaining.filter(|_| !engine.stopping.is_cancelled()) {
        let delete_some = async move |mut tx: Tx| {
            let sql =
                "UPDATE businesses SET seen_wall = 0 WHERE id = $1 AND seen_wall < $2 RETURNING id";
            if tx.execute(sql, params![row, now]).await?.is_empty() {
                return Ok(None);
            }
            let started = Instant::now();
            while let Some(chunk) = walk.next(&mut tx).await? {
                let sql = format!("DELETE FROM {} WHERE {}", chunk.table.name, chunk.condition);
                tx.execute(&sql, chunk.params).await?;
                if started.elapsed() >= slice {
                    return tx.commit().await.map(|()| Some(walk));
                }
            }
            let sql = "DELETE FROM businesses WHERE id = $1";
            tx.execute(sql, params![row]).await?;
            tx.commit().await.map(|()| None)
        };
        remaining = engine.db.transact(None, delete_some).await?;
    }
    Ok(())
}

/// Removes every business that was last used before `idle_since`.
pub async fn remove_idle(engine: &Arc<Engine>, idle_since: Timestamp) -> Result<()> {
    let remove = async move |books: &mut Books| {
        // A request may have come between the search and the lock.
        if books.last_used() < idle_since {
            tracing::info!("removed {}, which was idle", books.id);
            books.delete_business();
        }
        Ok(())
    };
    let sql = "SELECT id FROM businesses WHERE id > $1 AND seen_wall < $2 ORDER BY id LIMIT 1000";
    let visit = async |id| engine.tenant(id).with_books(remove).await;
    for_each(engine, sql, -1, idle_since, visit).await
}

/// Visits every row that `sql` finds, page by page. One that fails does not stop the others.
async fn for_each(
    engine: &Engine,
    sql: &'static str,
    mut after: i64,
    before: Timestamp,
    visit: impl AsyncFn(BusinessId) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    loop {
        let rows = engine.db.query(sql, params![after, before]).await?;
        let ids: Result<Vec<_>> = rows.into_iter().map(|mut row| row.int()).collect();
        let ids = ids?;
        match ids.last() {
            Some(&last) if !engine.stopping.is_cancelled() => after = last,
            _ => return outcome,
        }
        let visits = stream::iter(ids).map(|id| visit(BusinessId(id)));
        let mut visits = visits.buffer_unordered(AT_ONCE);
        while let Some(result) = visits.next().await {
            outcome = outcome.and(result.or_else(|error| match error.code {
                Code::Unauthorized => Ok(()),
                _ => Err(error),
            }));
        }
    }
}
