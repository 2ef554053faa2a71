//! `POST /_sandbox/drain`, which ends a test before its audit.

use std::time::Duration;

use serde_json::{Value, json};

use super::receiver::{Receiver, hang};
use super::subscription::{INBOX, Subscription};
use crate::harness::Business;

const CREATED: &str = "contact.created";

fn drain(business: &Business, wait: u32) -> Value {
    let request = business.post("/_sandbox/drain").json(json!({"wait": wait}));
    serde_json::from_str(&request.send().expect(200).text).unwrap()
}

#[track_caller]
fn assert_clean(business: &Business) {
    let nothing = json!({"inFlight": [], "missedFaults": []});
    assert_eq!(drain(business, 60), nothing);
}

#[track_caller]
fn assert_missed(business: &Business, words: &[&str]) {
    let drained = drain(business, 60);
    let [missed] = drained["missedFaults"].as_array().unwrap().as_slice() else {
        panic!("{drained}");
    };
    let missed = missed.as_str().unwrap();
    assert!(words.iter().all(|it| missed.contains(it)), "{missed}");
}

/// An endpoint at `url`, after a contact was created under this fault.
fn faulted(url: &str, action: &str) -> Subscription {
    let app = Subscription::new(url, CREATED);
    app.add_rule(json!({"event": CREATED, "action": action}));
    app.contact();
    app
}

#[test]
fn the_audit_after_it_sees_a_forgery_that_a_slow_receiver_accepted() {
    let receiver = Receiver::answering(|_| {
        std::thread::sleep(Duration::from_millis(200));
        200
    });
    let app = faulted(&receiver.url(), "forge");
    assert_clean(&app);
    let audit = app.read("/_sandbox/audit");
    assert_eq!(audit["findings"][0]["code"], "forged_webhook_accepted");
}

#[test]
fn a_webhook_fault_that_nobody_answered_is_missed() {
    let receiver = Receiver::raw(|_, _| {});
    for action in ["forge", "duplicate", "early", "drop"] {
        let app = faulted(&receiver.url(), action);
        app.contact();
        let fault = format!("The {action} on {CREATED} reached no receiver");
        assert_missed(&app, &[&fault, &app.endpoint]);
    }
}

#[test]
fn a_fault_must_reach_each_endpoint() {
    let receiver = Receiver::raw(|_, _| {});
    let app = Subscription::on(
        Subscription::new(INBOX, CREATED).scene,
        &receiver.url(),
        "*",
    );
    app.add_rule(json!({"event": CREATED, "action": "forge"}));
    app.contact();
    assert_missed(&app, &[&app.endpoint]);
}

#[test]
fn a_404_is_a_refusal_only_from_a_receiver_that_takes_other_webhooks() {
    let wrong_path = Receiver::answering(|_| 404);
    assert_missed(&faulted(&wrong_path.url(), "forge"), &["answered 404"]);
    let discreet = Receiver::answering(|it| if it.place == 0 { 404 } else { 200 });
    assert_clean(&faulted(&discreet.url(), "forge"));
}

#[test]
fn a_drop_has_happened_although_nothing_was_sent() {
    let app = faulted(INBOX, "drop");
    assert_clean(&app);
    app.contact();
    assert_clean(&app);
}

#[test]
fn a_webhook_that_is_kept_back_is_missed_until_the_clock_lets_it_go() {
    for action in ["delay", "reorder"] {
        let app = faulted(INBOX, action);
        assert_missed(&app, &["Advance the clock"]);
        app.advance_seconds(7 * 86_400);
        assert_clean(&app);
    }
}

#[test]
fn a_short_delay_on_a_running_clock_is_waited_for() {
    let app = Subscription::new(INBOX, CREATED);
    let running = app.put("/_sandbox/clock").json(json!({"frozen": false}));
    running.send().expect(200);
    app.add_rule(json!({"event": CREATED, "action": "delay", "seconds": 0.5}));
    app.contact();
    assert_clean(&app);
}

#[test]
fn a_rule_that_never_fired_is_missed() {
    let app = Subscription::new(INBOX, CREATED);
    app.add_rule(json!({"event": "payment.*", "action": "drop"}));
    assert_missed(&app, &["The drop on payment.* never fired."]);
}

#[test]
fn a_receiver_that_outlasts_the_wait_is_in_flight() {
    let receiver = Receiver::raw(|_, connection| hang(connection));
    let app = Subscription::new(&receiver.url(), CREATED);
    app.contact();
    let endpoint = &app.endpoint;
    let sentence = format!("The {CREATED} webhook to {endpoint} has no answer yet.");
    assert_eq!(drain(&app, 1)["inFlight"], json!([sentence]));
}

#[test]
fn held_delayed_and_late_requests_run_and_their_webhooks_arrive() {
    let receiver = Receiver::answering(|_| 200);
    let app = Subscription::new(&receiver.url(), "payment.created");
    let contact = app.contact();
    let faults = [
        json!({"phase": "before_reserve", "action": "hold", "hangUp": true}),
        json!({"phase": "before_reserve", "action": "delay", "hangUp": true, "seconds": 600}),
        json!({"phase": "after_reserve", "action": "late", "seconds": 600}),
        json!({"phase": "after_reserve", "action": "late", "seconds": 0.5}),
    ];
    for (number, mut fault) in faults.into_iter().enumerate() {
        (fault["method"], fault["path"]) = (json!("POST"), json!("/v1/payments"));
        app.add_rule(fault);
        let payment = app.payment(&contact, 100).key(&format!("key-{number}"));
        payment.try_send().ok();
    }
    assert!(drain(&app, 0)["inFlight"].as_array().unwrap().len() >= 3);
    assert_clean(&app);
    assert_eq!(receiver.received().len(), 4);
}
