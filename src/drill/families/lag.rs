//! The write is unconfirmed, and shows or lands only after `--lag`. It catches a client that
//! trusts an empty list.

use std::time::Duration;

use super::{Cases, Context, Family};
use crate::drill::case::{Case, script};
use crate::drill::fault::Fault;
use crate::drill::live_run::LiveRun;
use crate::engine::faults::{Action, Phase};

pub const FAMILY: Family = Family {
    name: "lag",
    needs_controls: true,
    cases: Cases::OfMovement(cases),
    ..Family::DEFAULTS
};

fn cases(context: &Context<'_>) -> Vec<Case> {
    let lag = context.options.lag;
    let shows = Case {
        set_up: Some(script(async |live: &LiveRun<'_>| {
            live.controls()?.set_list_lag(live.options.lag).await
        })),
        ..Case::new(&FAMILY, "lag:shows", "done, then 500, and lists lag")
    };
    let lands = Case::new(&FAMILY, "lag:lands", "504, and it lands later");
    let late = Fault {
        after: Some(lag),
        ..context.fault(Phase::AfterReserve, Action::Late)
    };
    vec![
        shows
            .with_fault(context.fault(Phase::AfterCommit, Action::Error))
            .with_script(script(end_the_lag)),
        lands.with_fault(late),
    ]
}

/// Under a frozen clock the lag would never pass.
async fn end_the_lag(live: &LiveRun<'_>) -> anyhow::Result<()> {
    live.wait_for_every_fault().await?;
    tokio::time::sleep(live.options.lag).await;
    live.controls()?.set_list_lag(Duration::ZERO).await
}
