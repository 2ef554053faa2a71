//! The answer is withheld until the client's own timer fires. It catches a key that is made from
//! the time, and a second worker.

use super::{Cases, Context, Family};
use crate::drill::case::{Case, script};
use crate::drill::live_run::LiveRun;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};

pub const FAMILY: Family = Family {
    name: "slow",
    cases: Cases::OfMovement(cases),
    ..Family::DEFAULTS
};

fn cases(context: &Context<'_>) -> Vec<Case> {
    let case = |(name, meaning, phase)| Case {
        extra_time: context.options.patience,
        ..Case::new(&FAMILY, name, meaning)
            .with_fault(context.fault(phase, Action::Hold))
            .with_script(script(withhold))
    };
    let kinds = [
        ("slow:answer", "done, answer withheld", AfterCommit),
        ("slow:request", "slow to arrive", BeforeReserve),
    ];
    kinds.map(case).into()
}

/// A client whose timer has fired goes on by itself, and the end of its run releases the request.
async fn withhold(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let (hold, pause) = live.next_hold().await?;
    // A worker that waits for this answer makes no call, and would pass for finished.
    let _pause = live.options.quiet_for.map(|_| pause);
    tokio::time::sleep(live.options.patience).await;
    live.session.release(&hold).await
}
