//! A write that has started goes on, whatever becomes of its connection.

use serde_json::json;

use super::client::{KeyAnswer, WRITES, for_each_write};
use crate::harness::Pending;

fn leaving_does_not_cancel(leave: fn(Pending)) {
    for_each_write(&WRITES, |client, write| {
        for (done, phase) in (1..).zip(["before_reserve", "after_reserve", "after_commit"]) {
            let request = client.write(write).key(phase);
            let (pending, hold) = client.hold(&request, phase);
            leave(pending);
            client.release(&hold);
            let left = client.await_arrivals(phase, 1);
            assert_eq!(left["outcome"], "executed");
            assert_eq!(left["answerSent"], false);
            client.send(&request).expect_replayed();
            assert_eq!(client.effects(write), done);
        }
    });
}

#[test]
fn a_client_that_hangs_up_does_not_cancel_its_write() {
    leaving_does_not_cancel(Pending::hang_up);
}

#[test]
fn a_client_that_resets_its_connection_does_not_cancel_its_write() {
    leaving_does_not_cancel(Pending::reset);
}

#[test]
fn a_client_that_hangs_up_as_soon_as_it_has_sent_does_not_cancel_its_write() {
    for_each_write(&WRITES, |client, write| {
        client.start(&client.write(write).key("k")).hang_up();
        assert_eq!(client.await_arrivals("k", 1)["outcome"], "executed");
    });
}

#[test]
fn hang_up_closes_at_once_and_the_write_lands_after_the_client_has_looked_for_it() {
    for_each_write(&WRITES, |client, write| {
        let request = client.write(write).key("k");
        let rule = json!({"phase": "before_reserve", "action": "hold", "hangUp": true});
        client.add_rule_for(&request, rule);
        assert!(client.try_send(&request).is_err());
        assert_eq!(client.effects(write), 0);
        client.release(&client.await_hold());
        assert_eq!(client.effects(write), 1);
        assert_eq!(client.await_arrivals("k", 1)["answerSent"], false);
    });
}

#[test]
fn a_delay_with_hang_up_runs_by_itself() {
    for_each_write(&WRITES, |client, write| {
        let request = client.write(write).key("k");
        client.lose(&request, "after_reserve:delay:0.05:hangUp");
        let finished = client.read("/_sandbox/requests?key=k&status=201&wait=60");
        assert_eq!(finished["total"], 1);
        client.send(&request).expect_replayed();
    });
}
