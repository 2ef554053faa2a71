//! A request has 5 minutes, on the business's clock, to finish under its key.

use super::client::Write::{CleoMoney, CleoOther, Penny};
use super::client::{KeyAnswer, WRITES, answer_to, for_each_write};

#[test]
fn a_request_that_goes_on_just_inside_its_5_minutes_commits() {
    for_each_write(&WRITES, |client, write| {
        let (pending, hold) = client.hold(&client.write(write).key("k"), "after_reserve");
        client.advance_seconds(299);
        client.release(&hold);
        answer_to(pending).expect_ran();
        assert_eq!(client.effects(write), 1);
    });
}

#[test]
fn a_request_that_outlived_its_5_minutes_commits_nothing() {
    for_each_write(&WRITES, |client, write| {
        let request = client.write(write).key("k");
        let (pending, hold) = client.hold(&request, "after_reserve");
        client.advance_seconds(300);
        client.release(&hold);
        let late = answer_to(pending).expect(409);
        assert_eq!(late.header("retry-after"), None);
        assert_eq!(client.effects(write), 0);
        match write {
            CleoMoney => client.send(&request).expect_unconfirmed(),
            CleoOther | Penny => drop(client.send(&request).expect_ran()),
        }
    });
}

#[test]
fn a_request_that_a_retry_has_replaced_neither_runs_nor_disturbs_the_stored_answer() {
    for_each_write(&[CleoOther, Penny], |client, write| {
        let request = client.write(write).key("k");
        let (pending, hold) = client.hold(&request, "after_reserve");
        client.advance_seconds(300);
        let replacement = client.send(&request).expect_ran();
        client.release(&hold);
        answer_to(pending).expect(409);
        client.send(&request).expect_replay_of(&replacement);
        assert_eq!(client.effects(write), 1);
    });
}

#[test]
fn a_late_request_cannot_use_the_reservation_of_the_retry_that_replaced_it() {
    for_each_write(&[CleoOther, Penny], |client, write| {
        let request = client.write(write).key("k");
        let (late, late_hold) = client.hold(&request, "after_reserve");
        client.advance_seconds(300);
        let retry = client.start(&request.fault("after_reserve:hold"));
        client.await_arrivals("k", 2);
        client.release(&late_hold);
        answer_to(late).expect(409);
        client.release(&client.await_hold());
        answer_to(retry).expect_ran();
        assert_eq!(client.effects(write), 1);
    });
}

#[test]
fn another_body_is_a_mismatch_while_the_first_is_running() {
    for_each_write(&WRITES, |client, write| {
        client.lose(&client.write(write).key("k"), "after_reserve:die");
        let other = client.write_of(write, 200).key("k");
        client.send(&other).expect_mismatch(write);

        // A death is a failure, and only Penny's keys are freed by one.
        client.advance_seconds(300);
        match write {
            Penny => client.send(&other).expect_ran(),
            CleoMoney | CleoOther => client.send(&other).expect_mismatch(write),
        };
    });
}
