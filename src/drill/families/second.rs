//! After a first fault, a call that the client makes in response fails too. It catches a failed
//! look-up that is read as "not found".

use super::family::{Clean, Family};
use crate::drill::case::Case;
use crate::drill::schedule::{Act, CallFault};
use crate::engine::faults::{Action, Phase};
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, History, Role, digest};

pub const FAMILY: Family = Family {
    name: "second",
    follows: &[&["basic"], &["restart"]],
    follow_ups,
    why_no_case: "no run that passed made a call in response to its fault",
    ..Family::DEFAULTS
};

/// A look-up's 503 comes this often, so as to outlast retries of its own.
const LOOK_UP_FAILURES: usize = 6;

/// While a look-up is down. Only a client that never pauses gets to the end of these.
const MAX_FAILURES: usize = 1_000;

fn follow_ups(clean: &Clean<'_>, parent: &Case, history: &History) -> Vec<Case> {
    // Under libfaketime a sleep can fail, as Python's does, so no retry could be trusted.
    let has_real_time = !history.has(|it| matches!(it, Event::OwnClockShifted));
    let Some(faulted) = history.first_faulted().filter(|_| has_real_time) else {
        return Vec::new();
    };
    let story = story_from_the_fault(history);
    let case = |name: &str, fault: CallFault| {
        let name = format!("{} {name}", fault.route);
        parent
            .follow_up(&name, &name, fault)
            .alike_in((story, &name))
    };
    let has_lost_a_success =
        faulted.has_moved_money() && !faulted.answer_sent && !faulted.ran_late();
    let mut cases = Vec::new();
    for call in responses(clean, history, faulted) {
        let fault = |action| CallFault::on(call, history, Phase::BeforeReserve, action);
        let error = |status| fault(Action::Error).with_status(Some(status));
        let failures = if call.is_read() { LOOK_UP_FAILURES } else { 1 };
        cases.extend([
            case("503", error(503).times(failures)),
            case("429", error(429)),
            case("lost", fault(Action::Drop)),
        ]);
        // A 4xx looks final, but says nothing of the attempt whose answer was lost.
        if has_lost_a_success && call.outcome == Outcome::Replayed {
            cases.push(case("401", error(401)));
        }
        // A client that polls would get past a few failures, and find its payment by luck.
        if call.is_read() && faulted.has_moved_money() && parent.schedule.acts().next().is_none() {
            let recover = [Act::AwaitFailure(clean.patience), Act::EndFaults];
            let case = parent.follow_up(
                &format!("{} down", call.route),
                &format!("{} fails for --patience", call.route),
                error(503).times(MAX_FAILURES).then(recover),
            );
            cases.push(case.alike_in((answer(faulted), &call.route)));
        }
    }
    if let Some(call) = history.replacement() {
        let fault = CallFault::on(call, history, Phase::AfterCommit, Action::Drop);
        cases.push(case("done, answer lost", fault));
    }
    cases
}

/// The first retry after the fault, the first read of each route, and any new kind of money write.
fn responses<'a>(clean: &Clean<'_>, history: &'a History, faulted: &Call) -> Vec<&'a Call> {
    let mut responses: Vec<&Call> = Vec::new();
    for call in history.calls_after(faulted) {
        let is_retry =
            call.route == faulted.route && (call.money == faulted.money || call.is_checkout());
        let is_usual = || clean.history.calls().any(|it| it.route == call.route);
        let is_response = is_retry || call.is_read() || (call.money.is_some() && !is_usual());
        if is_response && !responses.iter().any(|it| it.route == call.route) {
            responses.push(call);
        }
    }
    responses
}

/// What happened from the fault on, however often the client repeated a step.
fn story_from_the_fault(history: &History) -> u64 {
    let calls = history.calls().skip_while(|it| !it.is_faulted());
    let step = |it: &Call| {
        digest((
            &it.route,
            it.outcome,
            it.has_moved_money(),
            it.ran_late(),
            answer(it),
        ))
    };
    let upsets = history.events.iter().filter_map(|event| match event {
        Event::Ended(role, exit) if *role != Role::Copy && !exit.is_success() => Some(digest(exit)),
        Event::DaysPassed(time) => Some(digest(time)),
        _ => None,
    });
    let mut steps: Vec<_> = calls.map(step).chain(upsets).collect();
    steps.dedup();
    digest(steps)
}

fn answer(call: &Call) -> Option<(u16, &Option<String>)> {
    Some((call.told()?, &call.code))
}
