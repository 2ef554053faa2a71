//! What a server does with no request to prompt it: deliver webhooks, wake parked requests, and
//! remove idle businesses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::business::BusinessId;
use super::dispatch;
use super::state::Engine;
use super::system;
use crate::db::{Value, params};
use crate::primitives::error::{Code, Result};

/// How soon the worker notices what wall time, or another server, has made due.
const TICK: Duration = Duration::from_millis(100);

/// How long it pauses after a database error.
const REST: Duration = Duration::from_secs(1);

const LONGEST_SWEEP_INTERVAL: Duration = Duration::from_mins(1);

pub fn start(engine: &Arc<Engine>) {
    engine.detach(work(Arc::clone(engine)));
}

async fn work(engine: Arc<Engine>) {
    let mut next_sweep = Instant::now();
    let mut pause = TICK;
    loop {
        tokio::select! {
            () = engine.stopping.cancelled() => return,
            () = engine.wake_worker.notified(), if pause == TICK => {}
            () = tokio::time::sleep(pause) => {}
        }
        let round = async {
            engine.parked.wake_released(&engine.db).await?;
            deliver_due(&engine).await?;
            remove_idle(&engine, &mut next_sweep).await
        };
        pause = if round.await.is_ok() { TICK } else { REST };
    }
}

async fn deliver_due(engine: &Arc<Engine>) -> Result<()> {
    let sql = "SELECT id FROM businesses WHERE wake_wall <= $1 ORDER BY wake_wall LIMIT 100";
    for_each(
        engine,
        sql,
        params![system::wall_time()],
        dispatch::start_due,
    )
    .await
}

async fn remove_idle(engine: &Arc<Engine>, next_sweep: &mut Instant) -> Result<()> {
    let Some(limit) = engine.setup.idle_limit else {
        return Ok(());
    };
    if Instant::now() < *next_sweep {
        return Ok(());
    }
    *next_sweep = Instant::now() + limit.min(LONGEST_SWEEP_INTERVAL);
    let idle_since = system::wall_time() - limit;
    let remove = async move |books: &mut super::books::Books| {
        // A request may have come between the search and the lock.
        if books.last_used() < idle_since {
            tracing::info!("removed {}, which was idle", books.id);
            books.delete_business();
        }
        Ok(())
    };
    let sql = "SELECT id FROM businesses WHERE seen_wall < $1 LIMIT 1000";
    for_each(engine, sql, params![idle_since], async |tenant| {
        tenant.with_books(remove).await
    })
    .await
}

/// Visits each business that `sql` finds. One that fails does not keep the others waiting.
async fn for_each(
    engine: &Arc<Engine>,
    sql: &'static str,
    params: Vec<Value>,
    visit: impl AsyncFn(&super::tenant::Tenant) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    for mut row in engine.db.query(sql, params).await? {
        match visit(&engine.tenant(BusinessId(row.int()?))).await {
            Err(error) if error.code != Code::Unauthorized => outcome = Err(error),
            _ => {}
        }
    }
    outcome
}
