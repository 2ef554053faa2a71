//! The order in which a run starts its command, starts it again, and waits for quiet.

use std::time::Instant;

use tokio::time::{sleep, timeout};

use super::event_loop::LiveRun;
use crate::drill::schedule::{Act, Trigger};
use crate::history::{Event, Role};

/// The pauses before restarts that have no new fault to blame, in halves of `--lag`. A client may
/// be waiting for the lag to pass.
const RESTART_PAUSES: [u32; 3] = [1, 2, 4];

/// How often the webhooks that a service has not acknowledged come again at the end of a run.
const REDELIVERIES: usize = 2;

/// Runs the command, `--then` and any restarts, and then releases every held request.
pub async fn run(live: &mut LiveRun<'_>, restarts: bool) -> anyhow::Result<()> {
    let has_then = live.options.then.is_some();
    let mut faults_before = 0;
    live.trigger(&Trigger::Start).await?;
    run_until_quiet(live, Role::Command).await?;
    // Even if it has reported success, and whatever --then will do.
    if live.traffic.has_lost_an_answer {
        faults_before = live.steps.faults_fired();
        run_until_quiet(live, Role::Command).await?;
    }
    if has_then {
        if live.has_failed() {
            faults_before = live.steps.faults_fired();
        } else {
            after_the_command(live).await?;
        }
        run_until_quiet(live, Role::Then).await?;
    }
    let mut pauses = RESTART_PAUSES.into_iter();
    while restarts && live.has_failed() && !live.is_cut_off() {
        let faults = live.steps.faults_fired();
        if faults == std::mem::replace(&mut faults_before, faults) {
            let Some(halves) = pauses.next() else { break };
            live.alongside(sleep(live.options.lag * halves / 2)).await?;
        }
        run_until_quiet(live, if has_then { Role::Then } else { Role::Command }).await?;
    }
    wait_for_the_service(live).await?;
    if !has_then {
        after_the_command(live).await?;
    }
    let session = live.session;
    live.finish_acts().await?;
    live.steps.give_up_waiting();
    if live.alongside(session.release_all()).await?? {
        wait_for_quiet(live).await?;
    }
    settle(live).await
}

async fn after_the_command(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    if live.trigger(&Trigger::Done).await? {
        // It needs the loop to itself, so it cannot run as other acts do.
        if live.schedule.acts().any(|it| *it == Act::PayInOtherTabs) {
            live.pay_in_other_tabs().await?;
        }
        wait_for_quiet(live).await?;
    }
    Ok(())
}

async fn run_until_quiet(live: &mut LiveRun<'_>, role: Role) -> anyhow::Result<()> {
    let exit = live.run(role).await?;
    wait_for_quiet(live).await?;
    if live.finish_acts().await? {
        wait_for_quiet(live).await?;
    }
    if exit.is_success() && live.pay_where_sent().await? {
        wait_for_quiet(live).await?;
    }
    Ok(())
}

/// Gives a service that has not paid, or does not know that it has, time to go on by itself.
async fn wait_for_the_service(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    let (started, options, session) = (Instant::now(), live.options, live.session);
    if live.instances.is_empty() || options.quiet_for.is_some() {
        return Ok(());
    }
    let activity = |live: &LiveRun<'_>| {
        if live.pace.polls {
            live.calls.newest_write
        } else {
            session.newest_sequence()
        }
    };
    while started.elapsed() < options.timeout && !live.is_cut_off() {
        let so_far = live.alongside(session.history()).await??;
        let Some(quiet) = live.pace.quiet_after(&so_far) else {
            break;
        };
        live.catch_up().await?;
        let (before, since) = (activity(live), Instant::now());
        while activity(live) == before {
            if since.elapsed() + live.pace.quiet() >= quiet {
                return Ok(());
            }
            wait_for_quiet(live).await?;
        }
        live.finish_acts().await?;
    }
    Ok(())
}

/// With `--webhook`, every run goes on until the service has heard how its payments ended.
async fn settle(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    if !live.options.has_webhooks() || live.is_cut_off() {
        return Ok(());
    }
    let (controls, limit) = (live.session.controls()?, live.options.timeout);
    // No outage lasts for days. One that has begun ends now, and one that begins meanwhile ends
    // before the webhooks come again.
    let has_an_outage = live.schedule.acts().any(|it| *it == Act::EndFaults);
    let has_begun = (live.steps.current()).any(|it| matches!(it.1, Act::AwaitFailure(_)));
    let settle_and_redeliver = async {
        if has_an_outage && has_begun {
            controls.remove_faults().await?;
        }
        controls.settle().await?;
        if has_an_outage {
            controls.remove_faults().await?;
        }
        for _ in 0..REDELIVERIES {
            if controls.redeliver_the_unacknowledged().await? {
                controls.finish_pending_work().await;
            }
        }
        anyhow::Ok(())
    };
    live.drive(sleep(limit), |run| !run.traffic.is_settling)
        .await?;
    live.traffic.is_settling = true;
    match live.alongside(timeout(limit, settle_and_redeliver)).await? {
        Ok(settled) => settled?,
        Err(_) => live.log(Event::CutOff),
    }
    wait_for_quiet(live).await
}

/// Waits until the webhooks that are due have been sent, the service has answered its visits, and
/// no call has come for a while.
pub async fn wait_for_quiet(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    let (started, options, session) = (Instant::now(), live.options, live.session);
    let has_service = !live.instances.is_empty();
    let limit = options.timeout + live.schedule.longest_wait(options.timeout);
    let activity = |live: &LiveRun<'_>| {
        if has_service {
            live.calls.newest_write
        } else {
            session.newest_sequence()
        }
    };
    while live
        .alongside(timeout(options.timeout, session.finish_pending_work()))
        .await?
        .is_ok()
        && live
            .drive(sleep(limit), |run| run.traffic.is_idle())
            .await?
            .is_none()
    {
        live.catch_up().await?;
        let Some(quiet) = options.quiet_for.or(has_service.then(|| live.pace.quiet())) else {
            return Ok(());
        };
        let before = activity(live);
        live.alongside(sleep(quiet)).await?;
        live.catch_up().await?;
        if activity(live) == before && live.traffic.is_idle() {
            return Ok(());
        }
        if started.elapsed() > options.timeout + quiet {
            break;
        }
    }
    live.log(Event::CutOff);
    Ok(())
}
