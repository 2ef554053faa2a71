//! Over a hundred other payments arrive before the look-up. It catches a client that reads one page,
//! or that takes another payment for its own.

use super::{Family, second};
use crate::drill::baseline::Baseline;
use crate::drill::call::{Call, Effect};
use crate::drill::case::{Case, script};
use crate::drill::fault::Fault;
use crate::drill::live_run::LiveRun;
use crate::drill::verdict::CaseResult;
use crate::engine::faults::{Action, Phase};

pub const FAMILY: Family = Family {
    name: "crowd",
    needs_controls: true,
    follows: &["basic", "restart"],
    follow_ups,
    why_no_case: "no run that passed looked in a list for its money",
    ..Family::DEFAULTS
};

/// More than the longest page holds.
const SIZE: usize = 105;

fn follow_ups(parent: &CaseResult, _: &Baseline) -> Vec<Case> {
    let run = &parent.run;
    // The script of a `die` waits for a retry, which a client whose look-up is held may never make.
    let can_wait = parent.case.faults.iter().all(|it| it.action != Action::Die);
    let is_sought = |it: &&Call| {
        can_wait && !it.ran_late && (it.effect == Effect::MovedMoney || it.answer.is_unconfirmed())
    };
    let Some(faulted) = run.first_faulted().filter(is_sought) else {
        return Vec::new();
    };
    let is_list = |it: &&Call| {
        it.sequence > faulted.sequence
            && it.is_read()
            && !it.route.template.contains('{')
            && it.route.template != "/v1/balance"
    };
    let case = |look_up: &Call| Case {
        exercise: second::needs_both_faults,
        signature: format!(
            "{} {} {:?}",
            parent.case.subject_name(),
            parent.case.family.name,
            faulted.effect
        ),
        ..parent
            .case
            .follow_up(&FAMILY, "crowd", "a crowd")
            .with_fault(Fault::on(
                look_up,
                &run.calls,
                Phase::BeforeReserve,
                Action::Hold,
            ))
            .with_script(script(add_crowd))
    };
    run.calls
        .iter()
        .find(is_list)
        .map(case)
        .into_iter()
        .collect()
}

async fn add_crowd(live: &LiveRun<'_>) -> anyhow::Result<()> {
    let (look_up, _pause) = live.next_hold().await?;
    live.controls()?.add_others_like_the_faulted(SIZE).await?;
    live.note(format!("{SIZE} others arrive before that look-up runs"))
        .await?;
    live.session.release(&look_up).await
}
