//! The controls wait for receivers, and receivers may call the API meanwhile.

use std::sync::{Arc, OnceLock, mpsc};

use serde_json::json;

use super::receiver::{Receiver, Webhook};
use super::subscription::{Subscription, patient_scene};
use crate::dialects::scene::{ARRIVAL, CUTOFF, MONDAY, OPENING, column, path_of};
use crate::harness::Business;

/// Subscribes a receiver whose handler calls the business's API, and then answers 200.
fn calling_back(
    pattern: &str,
    handle: impl Fn(&Business, &Webhook) + Send + Sync + 'static,
) -> (Subscription, Receiver) {
    let scene = patient_scene();
    let business = Business::clone(&scene);
    let receiver = Receiver::answering(move |webhook| {
        handle(&business, webhook);
        200
    });
    (Subscription::on(scene, &receiver.url(), pattern), receiver)
}

fn resource_of(webhook: &Webhook) -> String {
    webhook.event()["data"]["id"].as_str().unwrap().to_owned()
}

/// A receiver that answers nothing until the lock is set.
fn stalled(pattern: &str) -> (Subscription, Receiver, Arc<OnceLock<()>>) {
    let go = Arc::new(OnceLock::new());
    let awaited = Arc::clone(&go);
    let (app, receiver) = calling_back(pattern, move |_, _| *awaited.wait());
    (app, receiver, go)
}

#[test]
fn during_an_advance_a_receiver_sees_each_step_at_its_own_time() {
    let (saw, seen) = mpsc::channel();
    let (app, _receiver) = calling_back("payment.*", move |api, webhook| {
        let status = api.read(&path_of(&resource_of(webhook))).string("status");
        saw.send([status, api.read("/_sandbox/clock").string("now")])
            .unwrap();
    });
    app.pay();
    app.go_to("2031-01-01T00:00:00Z");
    let expected = [
        ["pending", MONDAY],
        ["processing", CUTOFF],
        ["completed", ARRIVAL],
    ];
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn until_settled_also_settles_what_a_receiver_pays_meanwhile() {
    let (app, receiver) = calling_back("payment.completed", |api, webhook| {
        if webhook.place < 2 {
            api.payment(&api.contact(), 100).keyed().send().expect(201);
        }
    });
    app.pay();
    app.settle();
    assert_eq!(receiver.received().len(), 3);
    assert_eq!(app.balance(), [OPENING - 2_700, 0, 0]);
}

#[test]
fn an_advance_ends_even_if_a_receiver_answers_each_event_with_another() {
    let (app, receiver) = calling_back("contact.*", |api, _| {
        // The server is stopped under this call.
        api.post("/v1/contacts")
            .json(json!({"name": "Echo"}))
            .try_send()
            .ok();
    });
    app.contact();
    assert_eq!(
        app.advance(json!({"seconds": 1}))["now"],
        "2030-03-04T14:00:01.000Z"
    );
    assert!(receiver.received().len() > 1);
}

#[test]
fn forced_outcomes_and_approvals_answer_after_their_first_attempts() {
    let (app, _receiver) = calling_back("*", |_, _| ());
    app.configure(json!({"approvalThreshold": 2_500}));
    let payable = app
        .act(&app.draft_payable(&app.contact(), 2_501), "submit")
        .id();
    for (id, outcome) in [
        (payable, "approve"),
        (app.pay(), "return"),
        (app.deposit(1).send().id(), "fail"),
    ] {
        app.flush();
        app.force(&id, outcome);
        assert!(
            column(&app.deliveries(), "status")
                .iter()
                .all(|it| it == "succeeded")
        );
    }
}

#[test]
fn a_receiver_may_force_an_outcome_whose_events_overtake_its_own() {
    let (done, finished) = mpsc::channel();
    let (app, _receiver) = calling_back("payment.*", move |api, webhook| {
        if webhook.place == 0 {
            let settle = format!("/_sandbox/payments/{}/settle", resource_of(webhook));
            api.post(&settle).send().expect(200);
        }
        done.send(webhook.kind()).unwrap();
    });
    app.pay();
    app.flush();
    let in_order_of_ending: Vec<_> = finished.try_iter().collect();
    assert_eq!(
        in_order_of_ending,
        ["payment.processing", "payment.completed", "payment.created"]
    );
    assert_eq!(column(&app.deliveries(), "status"), ["succeeded"; 3]);
}

#[test]
fn a_receiver_may_make_a_write_whose_event_is_early() {
    let (done, finished) = mpsc::channel();
    let (app, _receiver) = calling_back("contact.*", move |api, webhook| {
        if webhook.place == 0 {
            api.post(&format!("{}/archive", path_of(&resource_of(webhook))))
                .send()
                .expect(200);
        }
        done.send(webhook.kind()).unwrap();
    });
    app.add_rule(json!({"event": "*", "action": "early", "times": null}));
    app.contact();
    assert_eq!(
        finished.try_iter().collect::<Vec<_>>(),
        ["contact.archived", "contact.created"]
    );
}

#[test]
fn a_second_advance_during_one_is_a_conflict() {
    let (app, receiver, go) = stalled("payment.processing");
    app.pay();
    let advance = app
        .post("/_sandbox/clock/advance")
        .json(json!({"untilSettled": true}));
    let first = advance.start();
    receiver.await_count(1);
    for second in [
        advance.clone(),
        app.put("/_sandbox/clock").json(json!({"frozen": false})),
    ] {
        second.send().expect_error(409, "invalid_state");
    }
    go.set(()).unwrap();
    assert_eq!(first.finish().expect(200)["now"], ARRIVAL);
    advance.send().expect(200);
}

#[test]
fn a_reset_ends_an_advance_and_keeps_nothing_of_its_attempt() {
    let (app, receiver, go) = stalled("payment.processing");
    app.pay();
    let far = "2190-01-01T00:00:00Z";
    let advance = app
        .post("/_sandbox/clock/advance")
        .json(json!({"to": far}))
        .start();
    receiver.await_count(1);
    app.post("/_sandbox/reset").send().expect(200);
    go.set(()).unwrap();
    advance.finish().expect_error(409, "invalid_state");
    assert!(app.now().as_str() < far && app.deliveries().is_empty());
}

#[test]
fn an_advance_whose_business_is_deleted_does_not_go_on_in_a_new_one() {
    let (app, _receiver) = calling_back("payment.processing", |api, _| {
        api.delete("/_sandbox/business").send().expect(204);
    });
    app.pay();
    let advance = app.post("/_sandbox/clock/advance");
    let advance = advance.json(json!({"to": "2150-01-01T00:00:00Z"}));
    advance.send().expect_error(409, "invalid_state");
    assert!(app.read("/_sandbox/clock").string("now").as_str() < "2150");
}
