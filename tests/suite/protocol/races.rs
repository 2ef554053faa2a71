//! Requests that arrive together.

use std::collections::HashSet;
use std::iter::repeat_n;

use serde_json::json;

use super::client::Write::{CleoMoney, Penny};
use super::client::{KeyAnswer, WRITES, for_each_write, over_each_transport};
use crate::harness::{Reply, Server, race};

#[test]
fn fifty_requests_with_one_key_act_once_and_get_the_same_bytes_or_still_running() {
    for_each_write(&WRITES, |client, write| {
        let replies = client.race(repeat_n(client.write(write).key("k"), 50));
        let ran = |reply: &Reply| reply.status == 201 && !reply.is_replay();
        let (first, others): (Vec<_>, Vec<_>) = replies.into_iter().partition(ran);
        assert_eq!((first.len(), client.effects(write)), (1, 1));
        for reply in others {
            match reply.status {
                201 => reply.expect_replay_of(&first[0]),
                _ => reply.expect_still_running(),
            }
        }
    });
}

#[test]
fn a_duplicate_that_races_the_first_is_told_still_running_with_no_fault_set() {
    over_each_transport(|client| {
        // No one race is sure to overlap, but one in so many is.
        let overlaps = |_| {
            let replies = client.race(repeat_n(client.write(CleoMoney).keyed(), 10));
            replies.into_iter().find(|reply| reply.status != 201)
        };
        (0..50).find_map(overlaps).unwrap().expect_still_running();
    });
}

#[test]
fn racing_retries_of_a_finished_request_all_get_the_replay() {
    for_each_write(&WRITES, |client, write| {
        let request = client.write(write).key("k");
        let first = client.send(&request);
        for reply in client.race(repeat_n(request, 20)) {
            reply.expect_replay_of(&first);
        }
    });
}

#[test]
fn racing_different_bodies_under_one_key_act_once() {
    for_each_write(&WRITES, |client, write| {
        let replies = client.race((1..=20).map(|cents| client.write_of(write, cents).key("k")));
        let succeeded = replies.iter().filter(|reply| reply.status == 201).count();
        assert_eq!((succeeded, client.effects(write)), (1, 1));
    });
}

#[test]
fn thirty_racing_payments_never_overdraw() {
    for_each_write(&[CleoMoney, Penny], |client, write| {
        let tenth_of_all = || client.write_of(write, 100_000).keyed();
        let replies = client.race((0..30).map(|_| tenth_of_all()));
        let count = |status| replies.iter().filter(|it| it.status == status).count();
        assert_eq!((count(201), count(422)), (10, 20));
        assert_eq!(client.effects(write), 10);
    });
}

#[test]
fn twenty_racing_first_calls_of_a_token_open_one_business() {
    let server = Server::start();
    let business = server.business();
    let replies = race(repeat_n(business.get("/_sandbox/business"), 20));
    let ids: HashSet<_> = replies.into_iter().map(|it| it.expect(200).id()).collect();
    assert_eq!(ids.len(), 1);
    assert_eq!(business.available(), 1_000_000);
}

#[test]
fn a_one_use_fault_fires_once_among_racing_requests() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney);
        client.add_rule_for(&pay, json!({"phase": "before_reserve", "action": "error"}));
        let replies = client.race((0..20).map(|_| pay.clone().keyed()));
        let failed = replies.iter().filter(|reply| reply.status == 500).count();
        assert_eq!((failed, client.effects(CleoMoney)), (1, 19));
    });
}
