//! The order in which a run starts its command, starts it again, and waits for quiet.

use std::time::Instant;

use tokio::time::{sleep, timeout};

use super::event_loop::LiveRun;
use crate::drill::schedule::Trigger;
use crate::history::{Event, Role};

/// The pauses before restarts that have no new fault to blame, in halves of `--lag`. A client may
/// be waiting for the lag to pass.
const RESTART_PAUSES: [u32; 3] = [1, 2, 4];

/// Runs the command, `--then` and any restarts, and then releases every held request.
pub async fn run(live: &mut LiveRun<'_>, restarts: bool) -> anyhow::Result<()> {
    let has_then = live.options.then.is_some();
    let mut faults_before = 0;
    live.trigger(&Trigger::Start).await?;
    run_until_quiet(live, Role::Command).await?;
    if has_then {
        if live.has_failed() {
            faults_before = live.faults_fired();
        } else {
            after_the_command(live).await?;
        }
        run_until_quiet(live, Role::Then).await?;
    }
    let mut pauses = RESTART_PAUSES.into_iter();
    while restarts && live.has_failed() && !live.is_cut_off() {
        let faults = live.faults_fired();
        if faults == std::mem::replace(&mut faults_before, faults) {
            let Some(halves) = pauses.next() else { break };
            live.alongside(sleep(live.options.lag * halves / 2)).await?;
        }
        run_until_quiet(live, if has_then { Role::Then } else { Role::Command }).await?;
    }
    if !has_then {
        after_the_command(live).await?;
    }
    let session = live.session;
    if live.alongside(session.release_all()).await?? {
        wait_for_quiet(live).await?;
    }
    live.finish_acts().await.map(drop)
}

async fn after_the_command(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    if live.trigger(&Trigger::Done).await? {
        wait_for_quiet(live).await?;
    }
    Ok(())
}

async fn run_until_quiet(live: &mut LiveRun<'_>, role: Role) -> anyhow::Result<()> {
    live.run(role).await?;
    wait_for_quiet(live).await?;
    if live.finish_acts().await? {
        wait_for_quiet(live).await?;
    }
    Ok(())
}

/// Waits until the webhooks that are due have been sent, and no call has come for `--quiet-for`.
async fn wait_for_quiet(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    let (started, options, session) = (Instant::now(), live.options, live.session);
    while live
        .alongside(timeout(options.timeout, session.finish_pending_work()))
        .await?
        .is_ok()
    {
        live.catch_up().await?;
        let Some(quiet) = options.quiet_for else {
            return Ok(());
        };
        let newest = session.newest_sequence();
        live.alongside(sleep(quiet)).await?;
        live.catch_up().await?;
        if session.newest_sequence() == newest {
            return Ok(());
        }
        if started.elapsed() > options.timeout + quiet {
            break;
        }
    }
    live.log(Event::CutOff);
    Ok(())
}
