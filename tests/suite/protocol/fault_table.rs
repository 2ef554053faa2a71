//! The faults that fail or lose an answer: what each does, and what a same-key retry then gets.
//!
//! Each row runs by header and by rule, over REST and MCP, for each kind of write.

use self::Effect::{Done, Nothing};
use self::Retry::{ConflictThenRuns, ConflictThenUnconfirmed, Replays, Runs, Unconfirmed};
use super::client::{KeyAnswer, WRITES, Write, for_each_write, over_each_transport};
use super::fault_case::Case;
use crate::harness::Lost::{self, Closed, Reset, Truncated};
use crate::harness::Server;

#[test]
fn an_error_before_reserve_leaves_no_trace() {
    row("before_reserve:error", Nothing, Ok(500), [Runs; 3]);
}

#[test]
fn a_429_before_reserve_leaves_no_trace() {
    row("before_reserve:error:429", Nothing, Ok(429), [Runs; 3]);
}

#[test]
fn a_drop_before_reserve_leaves_no_trace() {
    row("before_reserve:drop", Nothing, Err(Closed), [Runs; 3]);
}

#[test]
fn a_reset_before_reserve_leaves_no_trace() {
    row("before_reserve:reset", Nothing, Err(Reset), [Runs; 3]);
}

#[test]
fn an_error_after_reserve_is_final_only_for_a_money_write() {
    let retries = [Unconfirmed, Runs, Runs];
    row("after_reserve:error:503", Nothing, Ok(503), retries);
}

#[test]
fn a_death_after_reserve_blocks_the_key_for_5_minutes() {
    let retries = [ConflictThenUnconfirmed, ConflictThenRuns, ConflictThenRuns];
    row("after_reserve:die", Nothing, Err(Closed), retries);
}

#[test]
fn an_error_before_store_makes_the_retry_repeat_a_cleo_write_that_moves_no_money() {
    let retries = [Unconfirmed, Runs, Replays];
    row("before_store:error:502", Done, Ok(502), retries);
}

#[test]
fn a_death_before_store_does_so_after_5_minutes() {
    let retries = [ConflictThenUnconfirmed, ConflictThenRuns, Replays];
    row("before_store:die", Done, Err(Closed), retries);
}

#[test]
fn an_error_after_commit_leaves_a_money_write_done_but_unconfirmed() {
    let retries = [Unconfirmed, Replays, Replays];
    row("after_commit:error:502", Done, Ok(502), retries);
}

#[test]
fn a_death_after_commit_leaves_a_money_write_done_but_never_confirmed() {
    let retries = [ConflictThenUnconfirmed, Replays, Replays];
    row("after_commit:die", Done, Err(Closed), retries);
}

#[test]
fn a_drop_after_commit_is_replayed() {
    row("after_commit:drop", Done, Err(Closed), [Replays; 3]);
}

#[test]
fn a_reset_after_commit_is_replayed() {
    row("after_commit:reset", Done, Err(Reset), [Replays; 3]);
}

#[test]
fn a_truncated_answer_is_replayed() {
    row("after_commit:truncate", Done, Err(Truncated), [Replays; 3]);
}

#[test]
fn only_a_money_write_that_had_started_fails_as_payment_unconfirmed() {
    for_each_write(&WRITES, |client, write| {
        for phase in [
            "before_reserve",
            "after_reserve",
            "before_store",
            "after_commit",
        ] {
            let code = match write {
                Write::CleoMoney if phase != "before_reserve" => "payment_unconfirmed",
                _ => "internal_error",
            };
            let failing = client.write(write).keyed().fault(&format!("{phase}:error"));
            client.send(&failing).expect_error(500, code);
        }
    });
}

#[test]
fn a_write_without_a_key_passes_the_same_phases_and_its_retry_acts_again() {
    for_each_write(&[Write::CleoOther, Write::Penny], |client, write| {
        client.lose(&client.write(write), "before_reserve:drop");
        client.lose(&client.write(write), "after_reserve:die");
        assert_eq!(client.effects(write), 0);
        client.lose(&client.write(write), "after_commit:drop");
        client.send(&client.write(write)).expect_ran();
        assert_eq!(client.effects(write), 2);
    });
}

#[test]
fn a_read_has_only_the_phase_before_reserve() {
    over_each_transport(|client| {
        client.lose(&client.get("/v1/balance"), "before_reserve:drop");
        let too_late = client.get("/v1/balance").fault("after_commit:drop");
        client.send(&too_late).expect_invalid("Playmoney-Fault");
    });
}

#[derive(Clone, Copy)]
enum Effect {
    Nothing,
    Done,
}

#[derive(Clone, Copy)]
enum Retry {
    Runs,
    Replays,
    Unconfirmed,
    ConflictThenRuns,
    ConflictThenUnconfirmed,
}

/// `retries` are those of a Cleo money write, another Cleo write, and a Penny write.
fn row(fault: &str, effect: Effect, client_sees: Result<u16, Lost>, retries: [Retry; 3]) {
    let server = Server::start();
    for case in Case::all(&server, fault) {
        let seen = case.client.try_send(&case.faulted);
        assert_eq!(seen.map(|reply| reply.status), client_sees);
        assert_eq!(case.effects(), effect as usize);

        let retry = retries[case.write as usize];
        if let ConflictThenRuns | ConflictThenUnconfirmed = retry {
            for seconds in [299, 1] {
                case.retry().expect_still_running();
                case.client.advance_seconds(seconds);
            }
        }
        let mut effects = effect as usize;
        match retry {
            Runs | ConflictThenRuns => {
                case.retry().expect_ran();
                effects += 1;
            }
            Replays => drop(case.retry().expect_replayed()),
            Unconfirmed | ConflictThenUnconfirmed => case.retry().expect_unconfirmed(),
        }
        assert_eq!(case.effects(), effects);
    }
}
