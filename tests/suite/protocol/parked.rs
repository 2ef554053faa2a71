//! The faults that make an answer late: what a same-key retry gets meanwhile.

use serde_json::json;

use super::client::{KeyAnswer, answer_to};
use super::fault_case::Case;
use crate::harness::{Reply, Server};

#[test]
fn a_retry_overtakes_a_request_parked_before_reserve_which_then_replays() {
    let meanwhile = |case: &Case| {
        assert_eq!(case.effects(), 0);
        case.retry().expect_ran();
    };
    row("before_reserve", meanwhile, Reply::expect_replayed);
}

#[test]
fn a_retry_conflicts_with_a_request_parked_after_reserve() {
    let meanwhile = |case: &Case| {
        case.retry().expect_still_running();
        assert_eq!(case.effects(), 0);
    };
    row("after_reserve", meanwhile, Reply::expect_ran);
}

#[test]
fn a_retry_gets_the_replay_of_a_request_parked_after_commit() {
    let meanwhile = |case: &Case| {
        assert_eq!(case.effects(), 1);
        case.retry().expect_replayed();
    };
    row("after_commit", meanwhile, Reply::expect_ran);
}

#[test]
fn a_delay_ends_by_itself_under_a_frozen_clock() {
    let server = Server::start();
    for phase in ["before_reserve", "after_reserve", "after_commit"] {
        for case in Case::all(&server, &format!("{phase}:delay:0.01")) {
            case.client.send(&case.faulted).expect_ran();
            let fault = &case.client.await_arrivals("k", 1)["fault"];
            assert_eq!(fault, &json!(format!("{phase}:delay")));
        }
    }
}

/// Parks each case in `phase`, once by a hold and once by a delay that only a stop cuts short.
fn row(phase: &str, meanwhile: fn(&Case), late_answer: fn(Reply) -> Reply) {
    let mut server = Server::start();
    let held = Case::all(&server, &format!("{phase}:hold"));
    let delayed = Case::all(&server, &format!("{phase}:delay:600"));
    let park = |case: &Case| {
        let pending = case.client.start(&case.faulted);
        case.client.await_arrivals("k", 1);
        meanwhile(case);
        pending
    };
    for case in &held {
        let pending = park(case);
        case.client.release(&case.client.await_hold());
        late_answer(answer_to(pending));
    }
    let waiting: Vec<_> = delayed.iter().map(park).collect();
    server.restart();
    for pending in waiting {
        late_answer(answer_to(pending));
    }
    for case in held.iter().chain(&delayed) {
        assert_eq!(case.effects(), 1);
    }
}
