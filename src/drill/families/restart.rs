//! The command is killed at its write, and started again. It catches a key that was never stored,
//! one that the provider has forgotten, and a look-up that finds only a new payment.

use std::time::Duration;

use super::{Cases, Context, Family, basic, second};
use crate::drill::baseline::Baseline;
use crate::drill::call::Effect;
use crate::drill::case::{Case, script};
use crate::drill::fault::Fault;
use crate::drill::live_run::LiveRun;
use crate::drill::verdict::CaseResult;
use crate::engine::faults::Action;
use crate::engine::faults::Phase::{AfterCommit, AfterReserve, BeforeReserve};

pub const FAMILY: Family = Family {
    name: "restart",
    cases: Cases::OfMovement(cases),
    follows: &["basic"],
    follow_ups,
    ..Family::DEFAULTS
};

/// Past the 7 days for which Penny keeps a key.
const EIGHT_DAYS: Duration = Duration::from_hours(8 * 24);

#[derive(Clone, Copy, PartialEq)]
enum Then {
    AtOnce,
    /// At once, and the killed command's write still goes through later.
    AtOnceWithWriteOnItsWay,
    DaysLater,
}

fn cases(context: &Context<'_>) -> Vec<Case> {
    let case = |name, meaning, phase, then| Case {
        passes_days: then == Then::DaysLater,
        ..Case::new(&FAMILY, name, meaning)
            .with_fault(context.fault(phase, Action::Hold))
            .with_script(script(async move |live: &LiveRun<'_>| {
                kill(live, then).await
            }))
    };
    let mut cases = vec![
        case(
            "restart:after",
            "killed after the commit",
            AfterCommit,
            Then::AtOnce,
        ),
        case(
            "restart:before",
            "killed before its write runs",
            BeforeReserve,
            Then::AtOnce,
        ),
    ];
    let during = |phase| {
        case(
            "restart:during",
            "killed with its write on its way",
            phase,
            Then::AtOnceWithWriteOnItsWay,
        )
    };
    if context.has_controls() {
        cases.extend([
            during(AfterReserve).with_script(script(basic::release_once_refused)),
            case(
                "restart:after:8_days",
                "killed after the commit, back in 8 days",
                AfterCommit,
                Then::DaysLater,
            ),
            case(
                "restart:before:8_days",
                "killed before it, back in 8 days",
                BeforeReserve,
                Then::DaysLater,
            ),
        ]);
    } else {
        cases.push(during(BeforeReserve));
    }
    cases
}

/// By the time that the command looks again, its unconfirmed payment has completed.
fn follow_ups(parent: &CaseResult, _: &Baseline) -> Vec<Case> {
    let run = &parent.run;
    let has_moved = run
        .first_faulted()
        .is_some_and(|it| it.effect == Effect::MovedMoney);
    let Some(look_up) = run.look_up_after_unconfirmed().filter(|_| has_moved) else {
        return Vec::new();
    };
    let case = parent.case.follow_up(
        &FAMILY,
        "restart:8_days",
        "killed at its look-up, back in 8 days",
    );
    vec![Case {
        passes_days: true,
        exercise: second::needs_both_faults,
        ..case
            .with_fault(Fault::on(look_up, &run.calls, BeforeReserve, Action::Hold))
            .with_script(script(async |live: &LiveRun<'_>| {
                kill(live, Then::DaysLater).await
            }))
    }]
}

async fn kill(live: &LiveRun<'_>, then: Then) -> anyhow::Result<()> {
    let (hold, _pause) = live.next_hold().await?;
    // No scheduler starts a command again that has succeeded.
    if !live.is_command_running() && live.options.then.is_none() {
        live.inapplicable.set(Some(
            "a worker pays after the command has ended: name its restart with --then",
        ));
        return live.session.release(&hold).await;
    }
    live.kill_command();
    if then != Then::AtOnceWithWriteOnItsWay {
        live.session.discard(&hold).await?;
    }
    if then == Then::DaysLater {
        live.controls()?.advance(EIGHT_DAYS).await?;
        live.note("8 days pass on the provider's clock").await?;
    }
    Ok(())
}
