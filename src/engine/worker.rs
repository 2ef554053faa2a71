//! What a server does with no request to prompt it. Each duty is a task, so that none delays another.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::business::BusinessId;
use super::{dispatch, system};
use crate::db::params;
use crate::engine::lifecycle::cleanup;
use crate::engine::lifecycle::uptime::Heartbeat;
use crate::engine::resuming::release::Orphans;
use crate::engine::server::state::Engine;
use crate::primitives::error::{Code, Result};

/// How soon the worker notices what wall time, or another server, has made due.
const TICK: Duration = Duration::from_millis(100);

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// How long a duty, or one business's webhooks, pause after an error.
const REST: Duration = Duration::from_secs(1);

/// How many businesses one round adds to those that are being visited.
const VISITS_IN_A_ROUND: usize = 100;

pub fn start(engine: &Arc<Engine>) {
    let visiting = Rc::default();
    let tick_or_notice = async |engine: &Engine| {
        tokio::time::timeout(TICK, engine.wake_worker.notified())
            .await
            .ok();
    };
    repeat(engine, tick_or_notice, async move |engine| {
        deliver_due(engine, &visiting).await
    });

    let rows_may_have_changed = async |engine: &Engine| {
        tokio::select! {
            () = engine.parked.rows_changed.notified() => {}
            () = sleep(TICK), if engine.db.is_shared() => {}
        }
    };
    repeat(engine, rows_may_have_changed, async |engine| {
        let woken = engine.parked.wake_released(&engine.db).await;
        woken.inspect_err(|_| engine.parked.rows_changed.notify_one())
    });

    let every = |interval| async move |_: &Engine| sleep(interval).await;
    if engine.db.is_shared() {
        repeat(engine, every(TICK), async |engine| {
            engine.watchers.poll_other_servers(&engine.db).await
        });
    }
    let mut orphans = Orphans::default();
    repeat(engine, every(SWEEP_INTERVAL), async move |engine| {
        orphans.end(engine).await
    });
    repeat(engine, every(TICK), cleanup::delete_loose_data);
    if let Some(limit) = engine.setup.idle_limit {
        let mut heartbeat = Heartbeat::new(limit);
        repeat(
            engine,
            every(heartbeat.interval()),
            async move |engine| match heartbeat.beat(&engine.db).await? {
                Some(idle_since) => cleanup::remove_idle(engine, idle_since).await,
                None => Ok(()),
            },
        );
    }
}

/// Does a `duty`, waits out its `pause`, and so on until the server stops.
fn repeat(
    engine: &Arc<Engine>,
    pause: impl AsyncFn(&Engine) + 'static,
    mut duty: impl AsyncFnMut(&Arc<Engine>) -> Result<()> + 'static,
) {
    let task = Arc::clone(engine);
    engine.detach(async move {
        let forever = async {
            loop {
                if duty(&task).await.is_err() {
                    sleep(REST).await;
                }
                pause(&task).await;
            }
        };
        task.stopping.run_until_cancelled(forever).await;
    });
}

/// Visits each business whose webhooks are due, in a task of its own.
async fn deliver_due(
    engine: &Arc<Engine>,
    visiting: &Rc<RefCell<HashSet<BusinessId>>>,
) -> Result<()> {
    let sql = "SELECT id FROM businesses WHERE wake_wall <= $1 ORDER BY wake_wall LIMIT +$2";
    let limit = i64::try_from(visiting.borrow().len() + VISITS_IN_A_ROUND).unwrap_or(i64::MAX);
    let params = params![system::wall_time(), limit];
    for mut row in engine.db.query(sql, params).await? {
        let tenant = engine.tenant(BusinessId(row.int()?));
        if !visiting.borrow_mut().insert(tenant.id) {
            continue;
        }
        let visiting = Rc::clone(visiting);
        engine.detach(async move {
            let (engine, visit) = (&tenant.engine, dispatch::start_due(&tenant).await);
            if visit.is_err_and(|error| error.code != Code::Unauthorized) {
                engine.stopping.run_until_cancelled(sleep(REST)).await;
            }
            visiting.borrow_mut().remove(&tenant.id);
            // A round may have passed over it while it was being visited.
            engine.wake_worker.notify_one();
        });
    }
    Ok(())
}
