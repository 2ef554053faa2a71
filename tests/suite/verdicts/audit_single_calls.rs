//! The findings that need no repeat.

use serde_json::json;

use super::steps::{NOTHING, lose};
use crate::harness::Server;

#[test]
fn a_mismatch_names_both_requests_and_the_field_that_changed() {
    let server = Server::start();
    let business = server.business();
    let first = business.transfer("1.00").key("k").send().expect(201);
    let second = business.transfer("2.00").key("k").send().expect(422);

    let finding = business.expect_findings(["key_reused"]);
    let ids = [first.header("request-id"), second.header("request-id")];
    assert_eq!(finding["requestIds"], json!(ids));
    assert!(finding["message"].as_str().unwrap().contains("`amount`"));
}

#[test]
fn a_client_that_stops_at_a_409_has_an_unresolved_outcome_until_it_looks() {
    let server = Server::start();
    let business = server.business();
    let payment = business.payment(&business.contact(), 100).key("k");
    lose(payment.clone(), "after_reserve:die");
    payment.send().expect(409);
    business.expect_findings(["unresolved_outcome"]);
    business.look_at("/v1/payments");
    business.expect_findings(NOTHING);
}

#[test]
fn a_request_that_is_still_awaited_is_not_unresolved() {
    let server = Server::start();
    let business = server.business();
    let _waiting = business
        .transfer("1.00")
        .keyed()
        .fault("before_reserve:hold")
        .start();
    business.await_hold();
    business.expect_findings(NOTHING);
}

#[test]
fn retry_after_may_be_waited_out_on_the_clock() {
    let server = Server::start();
    let business = server.business();
    let limit = |key| {
        let transfer = business.transfer("1.00").key(key);
        transfer
            .clone()
            .fault("before_reserve:error:429:600")
            .send()
            .expect(429);
        transfer
    };
    let patient = limit("patient");
    business.advance_seconds(600);
    patient.send().expect(201);
    business.expect_findings(NOTHING);

    limit("hasty").send().expect(201);
    business.expect_findings(["retry_after_ignored"]);
}

#[test]
fn only_money_movements_miss_a_key() {
    let server = Server::start();
    let business = server.business();
    let payment = business.payment(&business.contact(), 100);
    payment.clone().keyed().fault("nonsense").send().expect(400);
    business.expect_findings(NOTHING);
    payment.send().expect(400);
    business.transfer("1.00").send().expect(201);
    business.transfer("1.00").send().expect(201);
    business.expect_findings(["missing_key", "missing_key"]);
}

#[test]
fn an_expired_key_is_a_warning_unless_it_was_a_retry_in_doubt() {
    let server = Server::start();
    let (informed, unsure) = (server.business(), server.business());
    informed.transfer("1.00").key("k").send().expect(201);
    lose(unsure.transfer("1.00").key("k"), "after_commit:drop");
    for business in [&informed, &unsure] {
        business.advance_seconds(8 * 24 * 3600);
        business.transfer("1.00").key("k").send().expect(201);
    }
    informed.expect_findings(["expired_key_reused"]);
    unsure.expect_findings(["paid_twice", "expired_key_reused"]);
}

#[test]
fn a_body_that_is_not_marked_as_json_is_a_warning() {
    let server = Server::start();
    let business = server.business();
    let contact = business.post("/v1/contacts").body(r#"{"name": "Acme"}"#);
    let id = contact.send().expect(201).id();
    business
        .post(&format!("/v1/contacts/{id}/archive"))
        .send()
        .expect(200);
    business.expect_findings(["missing_content_type"]);
}

#[test]
fn a_record_that_one_key_makes_twice_is_a_duplicate() {
    let server = Server::start();
    let business = server.business();
    let contact = business
        .post("/v1/contacts")
        .json(serde_json::json!({"name": "Acme"}))
        .key("k");
    contact
        .clone()
        .fault("before_store:error")
        .send()
        .expect(500);
    contact.send().expect(201);
    let finding = business.expect_findings(["duplicate_created"]);
    assert!(
        finding["fix"]
            .as_str()
            .unwrap()
            .contains("Look for the record")
    );
}
