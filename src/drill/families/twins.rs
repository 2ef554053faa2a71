//! A second copy of the command starts while the first is in flight. It catches a client with no
//! lock and no shared key.

use std::time::{Duration, Instant};

use super::{Cases, Context, Family, second};
use crate::drill::baseline::Baseline;
use crate::drill::case::{Case, script};
use crate::drill::fault::Fault;
use crate::drill::live_run::LiveRun;
use crate::drill::verdict::CaseResult;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, BeforeReserve};

pub const FAMILY: Family = Family {
    name: "twins",
    cases: Cases::OfMovement(cases),
    follows: &["basic"],
    follow_ups,
    ..Family::DEFAULTS
};

/// The least that the first copy is held for a second one that may be waiting for its lock.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);

fn cases(context: &Context<'_>) -> Vec<Case> {
    let case = |(name, meaning, phase)| Case {
        extra_time: context.options.timeout,
        ..Case::new(&FAMILY, name, meaning)
            .with_fault(context.fault(phase, Action::Hold))
            .with_script(script(start_twin))
    };
    let kinds = [
        (
            "twins:before",
            "a second copy before the write runs",
            BeforeReserve,
        ),
        (
            "twins:after",
            "a second copy before the answer",
            AfterCommit,
        ),
    ];
    kinds.map(case).into()
}

/// Two copies that share their first key may still each make up the next.
fn follow_ups(parent: &CaseResult, _: &Baseline) -> Vec<Case> {
    let run = &parent.run;
    let Some(write) = run.replacement() else {
        return Vec::new();
    };
    let case = parent
        .case
        .follow_up(&FAMILY, "twins", "a second copy before the next write runs");
    vec![Case {
        exercise: second::needs_both_faults,
        ..case
            .with_fault(Fault::on(write, &run.calls, BeforeReserve, Action::Hold))
            .with_script(script(start_twin))
    }]
}

async fn start_twin(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let started = Instant::now();
    let (hold, _pause) = live.next_hold().await?;
    if !live.is_command_running() {
        live.inapplicable
            .set(Some("a worker pays after the command has ended"));
        return live.session.release(&hold).await;
    }
    // Time enough to get as far as the first copy has.
    let wait = (started.elapsed() * 3)
        .max(SHORTEST_WAIT)
        .min(live.options.timeout);
    live.note("a second copy of the command starts").await?;
    let twin = live.start_second_copy()?;
    live.wait_at_most(wait, async || live.has_ended(twin))
        .await?;
    live.session.release(&hold).await?;
    live.wait_for(twin).await.map(drop)
}
