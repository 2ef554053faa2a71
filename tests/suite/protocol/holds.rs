//! Listing and releasing held requests, and what a reset does to them.

use serde_json::json;

use super::client::Write::{CleoMoney, Penny};
use super::client::{KeyAnswer, answer_to, for_each_write, over_each_transport};
use crate::harness::{RESERVE, Server};

#[test]
fn a_hold_is_listed_with_its_request_until_it_is_released() {
    over_each_transport(|client| {
        let (pending, id) = client.hold(&client.write(CleoMoney).key("k"), "after_reserve");
        let hold = client.read("/_sandbox/holds").data().remove(0);
        let told = ["method", "path", "key", "phase"].map(|member| &hold[member]);
        assert_eq!(told, ["POST", "/v1/payments", "k", "after_reserve"]);
        assert_eq!(client.await_arrivals("k", 1)["outcome"], "running");

        let release = client.post(&format!("/_sandbox/holds/{id}/release"));
        client.send(&release).expect(200);
        assert_eq!(
            answer_to(pending).header("request-id"),
            hold["requestId"].as_str()
        );
        assert!(client.read("/_sandbox/holds").data().is_empty());
        client.send(&release).expect_error(404, "not_found");
    });
}

#[test]
fn a_hold_lets_go_by_itself_after_10_minutes_of_wall_time() {
    over_each_transport(|client| {
        let _held = client.hold(&client.write(Penny).key("k"), "before_reserve");
        client.advance_seconds(3600);
        let time =
            |it: &serde_json::Value| it.as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
        let expires = time(&client.read("/_sandbox/holds")["data"][0]["expiresAt"]);
        let started = time(&client.await_arrivals("k", 1)["startedAt"]);
        assert_eq!(expires.duration_since(started).as_mins(), 10);
    });
}

#[test]
fn a_held_request_blocks_nothing_else_and_holds_are_released_one_by_one() {
    over_each_transport(|client| {
        let pay = |key| client.write(CleoMoney).key(key);
        let (older, older_hold) = client.hold(&pay("older"), "after_reserve");
        let newer = client.start(&pay("newer").fault("after_reserve:hold"));
        let holds = client.read("/_sandbox/holds?count=2&wait=60").data();
        assert_eq!(holds.len(), 2);
        client.send(&pay("free")).expect_ran();

        client.release(&older_hold);
        answer_to(older).expect_ran();
        assert_eq!(client.effects(CleoMoney), 2);
        client.release(&client.await_hold());
        answer_to(newer).expect_ran();
    });
}

#[test]
fn a_held_payment_is_judged_on_the_balance_at_its_release() {
    for_each_write(&[CleoMoney, Penny], |client, write| {
        let everything = || client.write_of(write, 1_000_000).keyed();
        let (pending, hold) = client.hold(&everything(), "after_reserve");
        client.send(&everything()).expect_ran();
        client.release(&hold);
        answer_to(pending).expect(422);
    });
}

#[test]
fn a_wait_for_a_hold_that_never_comes_ends_with_an_empty_list() {
    let server = Server::start();
    let business = server.business();
    assert!(business.read("/_sandbox/holds?wait=0.05").data().is_empty());
    let too_long = business.get("/_sandbox/holds?wait=601");
    too_long.send().expect_invalid("wait");
}

#[test]
fn a_reset_answers_parked_requests_with_409_and_they_change_nothing() {
    over_each_transport(|client| {
        let mut waiting = Vec::new();
        for phase in ["before_reserve", "after_reserve", "after_commit"] {
            for action in ["hold", "delay:600"] {
                let transfer = client.write(Penny).fault(&format!("{phase}:{action}"));
                waiting.push(client.start(&transfer));
                waiting.push(client.start(&transfer.keyed()));
            }
        }
        let parked = "/_sandbox/requests?path=/accounts/capital/transfer&count=12&wait=60";
        assert_eq!(client.read(parked)["total"], 12);

        client.post("/_sandbox/reset").send().expect(200);
        for pending in waiting {
            answer_to(pending).expect(409);
        }
        assert_eq!(client.read("/_sandbox/requests")["total"], 0);
        assert_eq!(
            client.read(&format!("/accounts/{RESERVE}"))["balance"],
            "0.00"
        );
    });
}

#[test]
fn a_request_that_a_reset_ends_does_not_keep_its_key_from_the_next() {
    let server = Server::start();
    let business = server.business();
    let create = |key: usize| {
        let contact = business.post("/v1/contacts").json(json!({"name": "Acme"}));
        contact.key(&key.to_string())
    };
    // Many, so that some are still waking when the reset has answered.
    for first in [0, 100, 200, 300, 400] {
        let keys = first..first + 100;
        let hold = |key| create(key).fault("before_reserve:hold").start();
        let _held: Vec<_> = keys.clone().map(hold).collect();
        business.read("/_sandbox/holds?count=100&wait=60");

        business.post("/_sandbox/reset").send().expect(200);
        let next: Vec<_> = keys.map(|key| create(key).start()).collect();
        for pending in next {
            answer_to(pending).expect(201);
        }
    }
}

#[test]
fn deleting_the_business_answers_its_held_request_with_409() {
    over_each_transport(|client| {
        let (pending, _) = client.hold(&client.write(Penny), "after_reserve");
        client.delete("/_sandbox/business").send().expect(204);
        answer_to(pending).expect(409);
        assert_eq!(client.effects(Penny), 0);
    });
}
