//! `GET /_sandbox/idempotency-keys/{key}`

use serde_json::json;

use super::steps::{column, lose};
use crate::harness::Server;

#[test]
fn it_gives_the_reason_for_each_answer_and_the_state_that_the_key_is_in() {
    let server = Server::start();
    let business = server.business();
    let timeline = || business.read("/_sandbox/idempotency-keys/k");
    let contact = business.contact();
    let payment = business.payment(&contact, 100).key("k");

    lose(payment.clone(), "after_commit:die");
    payment.send().expect(409);
    assert_eq!(timeline()["state"], "reserved");
    business.advance_seconds(301);
    payment.send().expect(409);
    business.payment(&contact, 200).key("k").send().expect(409);

    assert_eq!(timeline()["state"], "unconfirmed");
    assert_eq!(
        column(&timeline()["attempts"], "reason"),
        ["new_key", "still_running", "unconfirmed", "mismatch"]
    );
}

#[test]
fn one_key_has_a_state_in_each_scope() {
    let server = Server::start();
    let business = server.business();
    let timeline = || business.read("/_sandbox/idempotency-keys/a%2Fb%20c");
    let deposit = business
        .post("/v1/balance/deposits")
        .json(json!({"amount": 100}));
    deposit.key("a/b c").send().expect(201);
    business.transfer("0").key("a/b c").send().expect(400);
    assert_eq!(timeline()["state"], "released");

    business.transfer("1.00").key("a/b c").send().expect(201);
    business.advance_seconds(8 * 24 * 3600);
    assert_eq!(
        column(&timeline()["scopes"], "scope"),
        ["penny_transfer", "cleo"]
    );
    assert_eq!(
        column(&timeline()["scopes"], "state"),
        ["expired", "stored"]
    );
}

#[test]
fn a_key_is_unknown_until_a_request_brings_it() {
    let server = Server::start();
    let business = server.business();
    let timeline = business.get("/_sandbox/idempotency-keys/k");
    timeline.send().expect_error(404, "not_found");
    lose(business.transfer("1.00").key("k"), "before_reserve:drop");
    assert_eq!(timeline.send()["state"], "unused");
}
