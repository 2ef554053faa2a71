//! After a first fault, a call that the client makes in response fails too. It catches a failed
//! look-up that is read as "not found".

use super::Family;
use crate::drill::baseline::Baseline;
use crate::drill::call::{Answer, Call, Effect};
use crate::drill::case::{Case, Exercise, script};
use crate::drill::fault::Fault;
use crate::drill::live_run::LiveRun;
use crate::drill::run::Run;
use crate::drill::verdict::CaseResult;
use crate::engine::faults::{Action, Phase};

pub const FAMILY: Family = Family {
    name: "second",
    follows: &["basic", "restart"],
    follow_ups,
    why_no_case: "no run that passed made a call in response to its fault",
    ..Family::DEFAULTS
};

/// A look-up's 503 comes this often, so as to outlast retries of its own.
const LOOK_UP_FAILURES: usize = 6;

/// While a look-up is down. Only a client that never pauses gets to the end of these.
const MAX_FAILURES: usize = 1_000;

fn follow_ups(parent: &CaseResult, baseline: &Baseline) -> Vec<Case> {
    let run = &parent.run;
    let case = |name: &str, fault: Fault| {
        let name = format!("{} {name}", fault.route);
        Case {
            exercise: needs_both_faults,
            signature: format!(
                "{} {} {name}",
                parent.case.subject_name(),
                steps_after_fault(run)
            ),
            ..parent
                .case
                .follow_up(&FAMILY, &name, &name)
                .with_fault(fault)
        }
    };
    let has_lost_a_success = run.first_faulted().is_some_and(|it| {
        it.effect == Effect::MovedMoney && it.answer == Answer::Lost && !it.ran_late
    });
    let mut cases = Vec::new();
    for call in responses(run, baseline) {
        let failures = if call.is_read() { LOOK_UP_FAILURES } else { 1 };
        let mut kinds = vec![
            ("503", Action::Error, Some(503), failures),
            ("429", Action::Error, Some(429), 1),
            ("lost", Action::Drop, None, 1),
        ];
        // A 4xx looks final, but says nothing of the attempt whose answer was lost.
        if has_lost_a_success && call.effect == Effect::Replayed {
            kinds.push(("401", Action::Error, Some(401), 1));
        }
        for (name, action, status, times) in kinds {
            let fault = Fault::on(call, &run.calls, Phase::BeforeReserve, action);
            cases.push(case(name, fault.with_status(status).times(times)));
        }
        cases.extend(look_up_is_down(parent, call));
    }
    if let Some(call) = run.replacement() {
        let fault = Fault::on(call, &run.calls, Phase::AfterCommit, Action::Drop);
        cases.push(case("done, answer lost", fault));
    }
    cases
}

/// A client that polls would get past a few failures, and find its payment by luck.
fn look_up_is_down(parent: &CaseResult, call: &Call) -> Option<Case> {
    let faulted = parent.run.first_faulted()?;
    // The parent's own scripts would run first, and may never end.
    if !call.is_read() || faulted.effect != Effect::MovedMoney || !parent.case.scripts.is_empty() {
        return None;
    }
    let name = format!("{} down", call.route);
    let meaning = format!("{} fails for --patience", call.route);
    let fault = Fault::on(call, &parent.run.calls, Phase::BeforeReserve, Action::Error);
    let case = parent.case.follow_up(&FAMILY, &name, &meaning);
    Some(Case {
        exercise: needs_both_faults,
        signature: format!("{} {} {name}", case.subject_name(), faulted.answer),
        ..case
            .with_fault(fault.with_status(Some(503)).times(MAX_FAILURES))
            .with_script(script(recover))
    })
}

/// Ends the failures after `--patience`, or as soon as the command has given up.
async fn recover(live: &LiveRun<'_>) -> anyhow::Result<()> {
    live.wait_for_every_fault().await?;
    live.wait_at_most(live.options.patience, async || Ok(live.has_failed()))
        .await?;
    live.end_faults().await
}

/// The first retry after the fault, the first read of each route, and any new kind of money write.
fn responses<'a>(run: &'a Run, baseline: &Baseline) -> Vec<&'a Call> {
    let Some(faulted) = run.first_faulted() else {
        return Vec::new();
    };
    let mut responses: Vec<&Call> = Vec::new();
    for call in run.calls.iter().filter(|it| it.sequence > faulted.sequence) {
        let is_retry = call.route == faulted.route && call.money == faulted.money;
        let is_usual = baseline.run.calls.iter().any(|it| it.route == call.route);
        let is_response = is_retry || call.is_read() || (call.money.is_some() && !is_usual);
        if is_response && !responses.iter().any(|it| it.route == call.route) {
            responses.push(call);
        }
    }
    responses
}

/// What happened from the fault on, however often the client repeated a step.
fn steps_after_fault(run: &Run) -> String {
    let calls = run.calls.iter().skip_while(|it| it.faulted_in.is_none());
    let step = |it: &Call| format!("{} {:?} {} {}", it.route, it.effect, it.ran_late, it.answer);
    let mut steps: Vec<_> = calls.map(step).collect();
    steps.dedup();
    steps.extend(run.notes.iter().map(|it| it.text.clone()));
    steps.dedup();
    steps.join(", ")
}

pub fn needs_both_faults(run: &Run) -> Exercise {
    if run.fired.contains(&0) {
        Exercise::Inapplicable("the command did not make the same call again")
    } else {
        Exercise::Done
    }
}
