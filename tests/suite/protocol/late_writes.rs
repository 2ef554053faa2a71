//! Money that moves, or shows, only after the client has looked.

use serde_json::json;

use crate::harness::{Business, Server};

fn frozen(server: &Server) -> Business {
    let business = server.business();
    business.freeze_at("2030-03-04T09:00:00-05:00");
    business
}

/// How many items the client sees.
fn listed(business: &Business, path: &str) -> usize {
    business.get(path).send().expect(200).data().len()
}

#[test]
fn a_late_payment_is_unconfirmed_for_good_and_is_made_once() {
    let server = Server::start();
    let business = frozen(&server);
    let payment = business.payment(&business.contact(), 100).key("k");
    let late = payment.clone().fault("after_reserve:late:600");
    late.send().expect_error(504, "payment_unconfirmed");
    for (seconds, payments) in [(599, 0), (1, 1), (600, 1)] {
        business.advance_seconds(seconds);
        payment.send().expect_error(409, "payment_unconfirmed");
        assert_eq!(listed(&business, "/v1/payments"), payments);
    }
    let first = business
        .read("/_sandbox/requests?status=504")
        .data()
        .remove(0);
    assert_eq!(
        (&first["outcome"], &first["answerSent"]),
        (&json!("executed"), &json!(true))
    );
}

#[test]
fn another_late_write_is_still_running_past_5_minutes_and_then_replays() {
    let server = Server::start();
    let business = frozen(&server);
    let transfer = business.transfer("5.00").key("k");
    transfer
        .clone()
        .fault("after_reserve:late:400")
        .send()
        .expect(504);
    business.advance_seconds(399);
    transfer.send().expect_error(409, "idempotency_conflict");
    business.advance_seconds(1);
    assert!(transfer.send().expect(201).is_replay());
    assert_eq!(listed(&business, "/transactions"), 2);
}

#[test]
fn an_advance_runs_late_writes_by_their_times_and_then_in_the_order_that_they_came() {
    let server = Server::start();
    let business = frozen(&server);
    let contact = business.contact();
    for (cents, seconds) in [(4, 600), (1, 400), (2, 500), (3, 500)] {
        let payment = business.payment(&contact, cents).keyed();
        let late = payment.fault(&format!("after_reserve:late:{seconds}"));
        late.send().expect(504);
    }
    business.advance_seconds(600);
    let payments = business.list("/v1/payments");
    let amounts: Vec<_> = payments.iter().map(|it| it["amount"].clone()).collect();
    assert_eq!(amounts, [4, 3, 2, 1]);
}

#[test]
fn a_late_write_runs_in_wall_time_too() {
    let server = Server::start();
    let business = frozen(&server);
    let endpoint = json!({"url": "inbox:app", "events": ["payment.created"]});
    business
        .post("/v1/webhook-endpoints")
        .json(endpoint)
        .send()
        .expect(201);
    let payment = business.payment(&business.contact(), 100).keyed();
    payment.fault("after_reserve:late:0.05").send().expect(504);
    assert_eq!(business.read("/_sandbox/inbox/app?wait=60")["total"], 1);
}

#[test]
fn something_new_stays_out_of_lists_and_look_ups_for_the_lag() {
    let server = Server::start();
    let business = frozen(&server);
    business.configure(json!({"listLag": 60}));
    assert_eq!(listed(&business, "/accounts"), 2);
    let contact = business.contact();
    let pay = || business.payment(&contact, 100).keyed().send().expect(201);
    let first = pay();
    let transfer = business.transfer("5.00");
    let mut body: serde_json::Value = serde_json::from_slice(&transfer.body).unwrap();
    body["client_reference"] = json!("r");
    transfer.json(body).send().expect(201);
    business.advance_seconds(59);
    pay();

    let lists = [
        "/v1/payments",
        "/v1/contacts",
        "/v1/events?type=payment.created",
        "/v1/balance/transactions?type=payment",
        "/transactions/by-client-reference?client_reference=r",
    ];
    assert_eq!(lists.map(|it| listed(&business, it)), [0; 5]);
    assert_eq!(business.list("/v1/payments").len(), 2);
    business
        .get(&format!("/v1/payments/{}", first.id()))
        .send()
        .expect(200);
    business.advance_seconds(1);
    assert_eq!(lists.map(|it| listed(&business, it)), [1, 1, 1, 1, 2]);
}

#[test]
fn a_discarded_hold_never_runs_and_leaves_its_key_unused() {
    let server = Server::start();
    let business = server.business();
    let transfer = business.transfer("5.00").key("k");
    let held = transfer.clone().fault("before_reserve:hold").start();
    let path = format!("/_sandbox/holds/{}", business.await_hold());
    business.delete(&path).send().expect(204);
    assert!(held.try_finish().is_err());
    business.delete(&path).send().expect(404);
    assert!(!transfer.send().expect(201).is_replay());
}

#[test]
fn an_outcome_for_later_waits_for_the_clock() {
    let server = Server::start();
    let business = frozen(&server);
    for (verb, status) in [("fail", "failed"), ("return", "returned")] {
        let id = business
            .payment(&business.contact(), 100)
            .keyed()
            .send()
            .id();
        let force = business.post(&format!("/_sandbox/payments/{id}/{verb}"));
        let later = force.json(json!({"later": true}));
        assert_eq!(later.send().expect(200)["status"], "pending");
        business.settle();
        assert_eq!(
            business.read(&format!("/v1/payments/{id}"))["status"],
            status
        );
        later.send().expect_error(409, "invalid_state");
    }
    assert_eq!(business.read("/v1/balance")["available"], 1_000_000);
}

#[test]
fn a_return_for_later_outlasts_a_forced_settlement() {
    let server = Server::start();
    let business = frozen(&server);
    let id = business
        .payment(&business.contact(), 100)
        .keyed()
        .send()
        .id();
    let force = |verb| business.post(&format!("/_sandbox/payments/{id}/{verb}"));
    force("return")
        .json(json!({"later": true}))
        .send()
        .expect(200);
    assert_eq!(force("settle").send().expect(200)["status"], "completed");
    business.settle();
    assert_eq!(
        business.read(&format!("/v1/payments/{id}"))["status"],
        "returned"
    );
}

#[test]
fn a_lag_that_could_not_be_read_back_is_refused() {
    let server = Server::start();
    let business = server.business();
    let settings = business.patch("/_sandbox/business");
    let lag = json!({"listLag": "18446744073709551.615"});
    settings.json(lag).send().expect_invalid("listLag");
    business.configure(json!({"listLag": "9999999999.999"}));
    assert_eq!(
        business.read("/_sandbox/business")["listLag"],
        9_999_999_999.999
    );
    business.get("/v1/payments").send().expect(200);
}
