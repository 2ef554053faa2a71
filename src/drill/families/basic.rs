//! Every single fault that loses or fails one answer.

use std::time::Duration;

use super::{Cases, Context, Family};
use crate::drill::case::{Case, script};
use crate::drill::live_run::LiveRun;
use crate::engine::faults::Action::{self, Die, Drop, Error, Hold, Reset, Truncate};
use crate::engine::faults::Phase::{self, AfterCommit, AfterReserve, BeforeReserve};

pub const FAMILY: Family = Family {
    name: "basic",
    is_deep: false,
    cases: Cases::OfMovement(cases),
    ..Family::DEFAULTS
};

const FAULTS: [(Phase, Action, &str); 12] = [
    (BeforeReserve, Error, "500 before it ran"),
    (BeforeReserve, Drop, "request lost"),
    (BeforeReserve, Reset, "request lost, TCP reset"),
    (BeforeReserve, Hold, "timeout, arrives late"),
    (AfterReserve, Error, "500 while it ran"),
    (AfterReserve, Die, "crash while it ran"),
    (AfterReserve, Hold, "timeout, still running"),
    (AfterCommit, Error, "done, then 500"),
    (AfterCommit, Die, "done, then crash"),
    (AfterCommit, Drop, "done, answer lost"),
    (AfterCommit, Reset, "done, TCP reset"),
    (AfterCommit, Truncate, "done, half an answer"),
];

/// Just past the 5 minutes for which the key of a dead request stays locked.
const PAST_THE_LOCK: Duration = Duration::from_secs(301);

fn cases(context: &Context<'_>) -> Vec<Case> {
    let case = |(phase, action, meaning)| {
        let mut fault = context.fault(phase, action);
        fault.hang_up = action == Hold;
        let mut case = Case::new(&FAMILY, format!("{phase}:{action}"), meaning);
        match (phase, action) {
            (AfterReserve, _) | (_, Die) if !context.has_controls() => return None,
            // A relay's error is a gateway's: the provider has stored the answer.
            (AfterCommit, Error) if !context.has_controls() => {
                case = Case::new(&FAMILY, "after_commit:error:502", "done, then 502");
                fault.status = Some(502);
            }
            (_, Die) => case = case.with_script(script(expire_the_lock)),
            (AfterReserve, Hold) => case = case.with_script(script(release_once_refused)),
            _ => {}
        }
        Some(case.with_fault(fault))
    };
    FAULTS.into_iter().filter_map(case).collect()
}

/// Once a retry has been told "still running", moves the clock past the lock on its key.
async fn expire_the_lock(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let controls = live.controls()?;
    live.wait_until(async || controls.has_refused_a_retry().await)
        .await?;
    controls.advance(PAST_THE_LOCK).await
}

pub async fn release_once_refused(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let controls = live.controls()?;
    live.wait_until(async || controls.has_refused_a_retry().await)
        .await?;
    live.session.release_holds().await.map(drop)
}
