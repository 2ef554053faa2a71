//! After a first fault, a call that the client makes in response fails too. It catches a failed
//! look-up that is read as "not found".

use super::Family;
use crate::drill::baseline::Baseline;
use crate::drill::call::{Answer, Call, Effect};
use crate::drill::case::{Case, Exercise};
use crate::drill::fault::Fault;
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
    }
    if let Some(call) = run.replacement() {
        let fault = Fault::on(call, &run.calls, Phase::AfterCommit, Action::Drop);
        cases.push(case("done, answer lost", fault));
    }
    cases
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
