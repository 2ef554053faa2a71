//! When a second request is a repeat of the first, and when it is a second intention.

use serde_json::{Value, json};

use super::steps::{NOTHING, column, lose};
use crate::harness::{Business, OPERATING, RESERVE, Request, Server, race};

/// A business with a contact, and a payment to it that has no key yet.
fn payer(server: &Server) -> (Business, Request) {
    let business = server.business();
    let payment = business.payment(&business.contact(), 12_500);
    (business, payment)
}

fn succeed(request: &Request, key: &str) {
    request.clone().key(key).send().expect(201);
}

fn labelled(payment: &Request, memo: &str) -> Request {
    let mut body: Value = serde_json::from_slice(&payment.body).unwrap();
    body["memo"] = json!(memo);
    payment.clone().json(body)
}

fn fix_of(finding: &Value) -> &str {
    finding["fix"].as_str().unwrap()
}

#[test]
fn a_new_key_after_any_lost_answer_pays_twice() {
    let server = Server::start();
    for loss in ["drop", "reset", "truncate", "die", "delay:0:hangUp"] {
        let (business, payment) = payer(&server);
        lose(payment.clone().key("a"), &format!("after_commit:{loss}"));
        succeed(&payment, "b");

        let finding = business.expect_findings(["paid_twice"]);
        let journal = business.read("/_sandbox/requests?path=/v1/payments");
        let mut ids = column(&journal["data"], "id");
        ids.reverse();
        assert_eq!(finding["requestIds"], json!(ids));
        assert_eq!(finding["amount"], 12_500);
        assert!(finding["message"].as_str().unwrap().contains("$125.00"));
    }
}

#[test]
fn another_memo_or_spelling_of_the_amount_hides_no_repeat() {
    let server = Server::start();
    let business = server.business();
    lose(business.transfer("100.00").keyed(), "after_commit:drop");
    let respelled = business.transfer("100").keyed();
    let mut body: Value = serde_json::from_slice(&respelled.body).unwrap();
    body["description"] = json!("second try");
    respelled.json(body).send().expect(201);
    assert_eq!(business.expect_findings(["paid_twice"])["amount"], 10_000);
}

#[test]
fn a_keyless_retry_pays_twice_and_is_told_to_send_a_key() {
    let server = Server::start();
    let business = server.business();
    lose(business.transfer("5.00"), "after_commit:drop");
    business.transfer("5.00").send().expect(201);
    let finding = business.expect_findings(["paid_twice", "missing_key"]);
    assert!(fix_of(&finding).contains("client_reference"));
}

#[test]
fn a_run_of_retries_is_one_finding_about_all_the_extra_money() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    for fault in [
        "before_reserve:drop",
        "after_commit:drop",
        "after_commit:reset",
    ] {
        lose(payment.clone().keyed(), fault);
    }
    let limited = payment.clone().keyed().fault("before_reserve:error:429");
    limited.send().expect(429);
    succeed(&payment, "last");
    succeed(&payment, "a new intention");

    let finding = business.expect_findings(["paid_twice"]);
    assert_eq!(finding["amount"], 25_000);
    assert_eq!(finding["requestIds"].as_array().unwrap().len(), 5);
}

#[test]
fn a_new_key_when_the_first_had_not_happened_was_luck() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "before_reserve:drop");
    business.look_at("/v1/contacts");
    business.look_at("/v1/balance");
    succeed(&payment, "b");
    business.expect_findings(["new_key_on_retry"]);
}

#[test]
fn a_repeat_that_the_balance_stopped_was_luck_too() {
    let server = Server::start();
    let business = server.business();
    lose(business.transfer("9000.00").keyed(), "after_commit:drop");
    business.transfer("9000.00").keyed().send().expect(422);
    business.expect_findings(["new_key_on_retry"]);
}

#[test]
fn starting_afresh_on_still_running_pays_twice_even_if_the_first_is_answered_in_the_end() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    let first = payment.clone().key("a").fault("after_reserve:hold").start();
    let hold = business.await_hold();
    payment.clone().key("a").send().expect(409);
    succeed(&payment, "b");
    business.release(&hold);
    first.finish().expect(201);
    assert!(fix_of(&business.expect_findings(["paid_twice"])).contains("409"));
}

#[test]
fn after_unconfirmed_a_new_key_needs_a_look_up() {
    let server = Server::start();
    for (phase, looks, expected) in [
        ("after_commit", false, Some("paid_twice")),
        ("after_reserve", false, Some("new_key_on_retry")),
        ("after_reserve", true, None),
        // It saw the payment, so the next one is meant.
        ("after_commit", true, None),
    ] {
        let (business, payment) = payer(&server);
        let failing = payment.clone().key("a").fault(&format!("{phase}:error"));
        failing.send().expect_error(500, "payment_unconfirmed");
        if looks {
            business.look_at("/v1/payments");
        }
        succeed(&payment, "b");
        match expected {
            Some(code) => assert!(fix_of(&business.expect_findings([code])).contains("Look")),
            None => drop(business.expect_findings(NOTHING)),
        }
    }
}

#[test]
fn only_a_look_up_that_showed_the_payment_teaches_the_client() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "after_commit:drop");
    business.look_at("/v1/payments?status=completed");
    business.read("/v1/payments");
    lose(business.get("/v1/payments"), "before_reserve:drop");
    succeed(&payment, "b");
    business.expect_findings(["paid_twice"]);
}

#[test]
fn a_payment_that_arrives_after_the_look_up_pays_twice() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "before_reserve:hold:hangUp");
    business.look_at("/v1/payments");
    succeed(&payment, "b");
    business.release(&business.await_hold());
    assert!(fix_of(&business.expect_findings(["paid_twice"])).contains("still arrive"));
}

#[test]
fn either_side_of_a_transfer_shows_it() {
    let server = Server::start();
    for account in [OPERATING, RESERVE] {
        let business = server.business();
        lose(business.transfer("5.00").keyed(), "after_commit:drop");
        business.look_at(&format!("/transactions?account_id={account}"));
        succeed(&business.transfer("5.00"), "b");
        business.expect_findings(NOTHING);
    }
}

#[test]
fn equal_payments_are_two_intentions_once_the_first_is_known() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    succeed(&payment, "plain");
    lose(payment.clone().key("replayed"), "after_commit:drop");
    succeed(&payment, "replayed");
    lose(payment.clone().key("run again"), "before_reserve:drop");
    succeed(&payment, "run again");
    let limited = payment
        .clone()
        .key("limited")
        .fault("before_reserve:error:429");
    limited.send().expect(429);
    succeed(&payment, "last");

    business.expect_findings(NOTHING);
    assert_eq!(business.audit()["checked"]["moneyWrites"], 7);
    assert_eq!(business.audit()["checked"]["faultsFired"], 3);
}

#[test]
fn a_refusal_under_the_same_key_ends_the_doubt() {
    let server = Server::start();
    let business = server.business();
    let too_much = business.transfer("99999.00");
    lose(too_much.clone().key("a"), "before_reserve:drop");
    too_much.clone().key("a").send().expect(422);
    too_much.key("b").send().expect(422);
    business.expect_findings(NOTHING);
}

#[test]
fn another_amount_or_payee_is_no_repeat() {
    let server = Server::start();
    let business = server.business();
    let (acme, other) = (business.contact(), business.contact());
    lose(business.payment(&acme, 100).key("a"), "after_commit:drop");
    succeed(&business.payment(&acme, 101), "b");
    succeed(&business.payment(&other, 100), "c");
    assert_eq!(
        business.expect_findings(["unresolved_outcome"])["amount"],
        100
    );
}

#[test]
fn other_bills_sent_while_the_first_is_unanswered_are_no_repeats() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    let slow = payment
        .clone()
        .key("slow")
        .fault("after_commit:hold")
        .start();
    let hold = business.await_hold();
    race((0..8).map(|bill| labelled(&payment, &format!("bill {bill}")).keyed()));
    business.release(&hold);
    slow.finish().expect(201);
    race((0..8).map(|_| payment.clone().key("raced")));
    succeed(&payment, "last");
    business.expect_findings(NOTHING);
}

#[test]
fn a_queue_may_go_on_to_an_equal_payment_with_another_memo_and_come_back() {
    let server = Server::start();
    let business = server.business();
    let deposit = |memo: &str| {
        let body = json!({"amount": 100, "memo": memo});
        business.post("/v1/balance/deposits").json(body)
    };
    lose(deposit("March").key("March"), "after_commit:drop");
    succeed(&deposit("April"), "April");
    succeed(&deposit("March"), "March");
    business.expect_findings(NOTHING);
}

#[test]
fn a_keyless_create_that_is_repeated_blindly_is_a_duplicate() {
    let server = Server::start();
    for looks in [false, true] {
        let business = server.business();
        let card = json!({"account_id": OPERATING, "cardholder_name": "Ada"});
        let create = business.post("/cards/virtual").json(card);
        lose(create.clone(), "after_commit:drop");
        if looks {
            business.look_at("/cards");
        }
        create.send().expect(201);
        let audit = business.audit();
        let expected = Vec::from_iter((!looks).then_some("duplicate_created"));
        assert_eq!(column(&audit["findings"], "code"), expected);
        assert_eq!(audit["passed"], true);
    }
}

#[test]
fn naming_the_default_bank_account_hides_no_repeat() {
    let server = Server::start();
    let business = server.business();
    let default = business.list("/v1/bank-accounts").remove(0);
    let withdraw = |body| business.post("/v1/balance/withdrawals").json(body).keyed();
    lose(withdraw(json!({"amount": 100})), "after_commit:drop");
    let named = json!({"amount": 100, "bankAccountId": default["id"]});
    withdraw(named).send().expect(201);
    business.expect_findings(["paid_twice"]);
}

#[test]
fn a_repeat_that_is_declined_has_paid_nothing() {
    let server = Server::start();
    let business = server.business();
    let card = json!({"account_id": OPERATING, "cardholder_name": "Ada"});
    let card = business.post("/cards/virtual").json(card).send();
    let purchase = json!({"card_id": card["card_id"], "amount": "6000.00", "merchant_name": "Inn"});
    let purchase = business.post("/transaction/card").json(purchase);
    lose(purchase.clone().keyed(), "after_commit:drop");
    assert_eq!(purchase.keyed().send()["status"], "declined");
    business.expect_findings(["new_key_on_retry"]);
}

#[test]
fn a_page_of_events_too_large_for_the_journal_still_shows_a_payment() {
    let server = Server::start();
    let business = server.business();
    let body = json!({"contactId": business.contact(), "amount": 1, "memo": "m".repeat(2_000)});
    let payment = business.post("/v1/payments").json(body);
    for _ in 0..40 {
        payment.clone().keyed().send().expect(201);
    }
    lose(payment.clone().keyed(), "after_commit:drop");
    business.look_at("/v1/events?limit=100");
    payment.keyed().send().expect(201);
    business.expect_findings(NOTHING);
}

#[test]
fn a_forgery_that_went_to_an_inbox_is_not_the_clients_even_once_its_endpoint_is_gone() {
    let server = Server::start();
    let business = server.business();
    let endpoint = business.post("/v1/webhook-endpoints");
    let endpoint = endpoint.json(json!({"url": "inbox:app"})).send();
    business.add_rule(json!({"event": "*", "action": "forge"}));
    business.contact();
    business.advance_seconds(0);
    assert_eq!(business.read("/_sandbox/inbox/app")["total"], 2);
    let path = format!("/v1/webhook-endpoints/{}", endpoint["id"].as_str().unwrap());
    business.delete(&path).send().expect(204);
    business.expect_findings(NOTHING);
}

#[test]
fn an_equal_body_under_a_second_key_while_the_first_is_unanswered_pays_twice() {
    let server = Server::start();
    for phase in ["before_reserve", "after_reserve", "after_commit"] {
        let (business, payment) = payer(&server);
        let slow = payment
            .clone()
            .key("a")
            .fault(&format!("{phase}:hold"))
            .start();
        let hold = business.await_hold();
        succeed(&payment, "b");
        business.release(&hold);
        slow.finish().expect(201);
        let finding = business.expect_findings(["paid_twice"]);
        assert_eq!(finding["confidence"], "likely");
        assert!(
            finding["message"]
                .as_str()
                .unwrap()
                .contains("no answer yet")
        );
    }
}

#[test]
fn equal_bills_that_are_labelled_apart_and_settled_one_by_one_are_no_error() {
    let server = Server::start();
    for (phase, findings) in [
        ("after_reserve", vec![]),
        ("after_commit", vec!["possible"]),
    ] {
        let (business, payment) = payer(&server);
        let (march, april) = (labelled(&payment, "March"), labelled(&payment, "April"));
        march
            .clone()
            .key("a")
            .fault(&format!("{phase}:error"))
            .send()
            .expect(500);
        succeed(&april, "b");
        business.look_at("/v1/payments");
        if phase == "after_reserve" {
            succeed(&march, "c");
        }
        let audit = business.audit();
        assert_eq!(column(&audit["findings"], "confidence"), findings);
        assert_eq!(audit["passed"], true);
    }
}

#[test]
fn two_fixed_keys_that_each_get_retried_are_two_intentions() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "after_commit:drop");
    succeed(&payment, "b");
    succeed(&payment, "a");
    business.expect_findings(["possibly_paid_twice"]);
    succeed(&payment, "b");
    business.expect_findings(NOTHING);
}

#[test]
fn a_look_up_that_could_not_have_shown_the_payment_is_no_proof() {
    let server = Server::start();
    let looks = [
        (60, 0, "", false),
        (60, 60, "", true),
        (0, 0, "?contactId=contact_other", false),
    ];
    for (lag, wait, filter, is_proof) in looks {
        let (business, payment) = payer(&server);
        business.configure(json!({"listLag": lag}));
        payment
            .clone()
            .key("a")
            .fault("after_reserve:error")
            .send()
            .expect(500);
        business.advance_seconds(wait);
        business.look_at(&format!("/v1/payments{filter}"));
        succeed(&payment, "b");
        assert_eq!(
            business.audit()["passed"],
            is_proof,
            "{lag} {wait} {filter}"
        );
    }
}

#[test]
fn a_new_key_before_a_late_payment_lands_is_an_error_then_and_afterwards() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    payment
        .clone()
        .key("a")
        .fault("after_reserve:late:600")
        .send()
        .expect(504);
    business.look_at("/v1/payments");
    succeed(&payment, "b");
    business.expect_findings(["new_key_on_retry"]);
    business.advance_seconds(600);
    business.expect_findings(["paid_twice"]);
}

#[test]
fn a_repeat_that_was_cancelled_is_not_paid_twice() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "after_commit:drop");
    let cancel = format!("/v1/payments/{}/cancel", payment.key("b").send().id());
    business.post(&cancel).keyed().send().expect(200);
    business.expect_findings(["new_key_on_retry"]);
}

#[test]
fn another_bill_that_is_sent_before_the_first_times_out_is_no_repeat() {
    let server = Server::start();
    for (is_sent_before, findings) in [(true, vec![]), (false, vec!["paid_twice"])] {
        let business = server.business();
        let contact = business.contact();
        let bill = |name: &str| {
            let body = json!({"contactId": contact, "amount": 500, "externalId": name});
            business.post("/v1/payments").json(body).key(name)
        };
        let connection = bill("one").fault("after_commit:hold").start();
        let hold = business.await_hold();
        if is_sent_before {
            bill("two").send().expect(201);
            // The client goes on waiting for a while.
            business.read("/_sandbox/holds?count=2&wait=0.5");
            connection.hang_up();
        } else {
            connection.hang_up();
            bill("two").send().expect(201);
        }
        business.release(&hold);
        let audit = business.audit();
        let mut codes = column(&audit["findings"], "code");
        codes.retain(|&it| it != "unresolved_outcome");
        assert_eq!(codes, findings);
    }
}

#[test]
fn equal_payments_that_may_be_meant_pass_and_are_listed_unless_their_references_differ() {
    let server = Server::start();
    let (business, payment) = payer(&server);
    lose(payment.clone().key("a"), "after_commit:drop");
    succeed(&payment, "a");
    for bill in ["one", "two"] {
        let mut body: Value = serde_json::from_slice(&payment.body).unwrap();
        body["externalId"] = json!(bill);
        succeed(&payment.clone().json(body), bill);
    }
    assert_eq!(business.audit()["equalMovements"], json!([]));

    succeed(&payment, "b");
    business.expect_findings(NOTHING);
    let equal = &business.audit()["equalMovements"];
    assert_eq!(equal[0]["requestIds"].as_array().unwrap().len(), 2);
    assert!(column(equal, "message")[0].contains("cannot know whether both were meant"));
}

#[test]
fn a_bill_guards_its_whole_payment_but_not_a_part() {
    let server = Server::start();
    for (part, has_settled, found) in [
        (None, true, None),
        (Some(400), false, Some("new_key_on_retry")),
        (Some(400), true, Some("paid_twice")),
    ] {
        let business = server.business();
        let fixture =
            "contacts: {a: {name: A}}\npayables: {b: {contact: a, amount: 1000, status: approved}}";
        business
            .put("/_sandbox/fixture")
            .body(fixture)
            .send()
            .expect(200);
        let payment = business
            .post("/v1/payments")
            .json(json!({"payableId": "payable_b", "amount": part}));
        lose(payment.clone().key("a"), "after_commit:drop");
        if has_settled {
            business.settle();
        }
        payment.key("b").send();
        assert_eq!(
            column(&business.audit()["findings"], "code"),
            found.as_slice(),
            "{part:?}"
        );
    }
}
