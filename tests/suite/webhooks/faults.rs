//! Webhooks that misbehave on request.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::receiver::Receiver;
use super::subscription::{INBOX, Subscription};
use crate::dialects::scene::{column, with};

const CREATED: &str = "payment.created";
const PROCESSING: &str = "payment.processing";
const COMPLETED: &str = "payment.completed";

fn rule(event: &str, action: &str) -> Value {
    json!({"event": event, "action": action})
}

/// An inbox for payments' events, after one payment has been made under this rule.
fn paid_under(rule: Value) -> Subscription {
    let app = Subscription::new(INBOX, "payment.*");
    app.add_rule(rule);
    app.pay();
    app
}

#[test]
fn duplicate_sends_one_event_twice_and_is_then_spent() {
    let app = paid_under(rule("payment.*", "duplicate"));
    app.settle();
    assert_eq!(app.inbox_kinds(), [CREATED, CREATED, PROCESSING, COMPLETED]);
    let inbox = app.inbox();
    assert_eq!(
        inbox[0].headers["webhook-id"],
        inbox[1].headers["webhook-id"]
    );
    assert!(inbox.iter().all(|it| it.verifies_with(&app.secret)));
    assert_eq!(app.read("/_sandbox/faults").data()[0]["fired"], 1);
}

#[test]
fn a_dropped_event_is_not_retried_but_can_be_redelivered() {
    let app = paid_under(rule(CREATED, "drop"));
    app.settle();
    assert_eq!(app.inbox_kinds(), [PROCESSING, COMPLETED]);
    let dropped = app.deliveries().remove(0);
    assert_eq!([&dropped["status"], &dropped["fault"]], ["failed", "drop"]);
    app.act(dropped["id"].as_str().unwrap(), "redeliver");
    assert_eq!(app.inbox_kinds(), [PROCESSING, COMPLETED, CREATED]);
}

#[test]
fn delay_keeps_one_event_back_on_the_businesss_clock_while_others_pass() {
    let app = paid_under(with(rule(CREATED, "delay"), "seconds", 36_000));
    app.advance_seconds(35_999);
    assert_eq!(app.inbox_kinds(), [PROCESSING]);
    app.advance_seconds(1);
    assert_eq!(app.inbox_kinds(), [PROCESSING, CREATED]);
}

#[test]
fn reorder_sends_an_event_after_the_next_one_even_days_later() {
    for (event, order) in [
        (CREATED, [PROCESSING, CREATED, COMPLETED]),
        (PROCESSING, [CREATED, COMPLETED, PROCESSING]),
    ] {
        let app = paid_under(rule(event, "reorder"));
        app.settle();
        assert_eq!(app.inbox_kinds(), order);
    }
}

#[test]
fn reorder_works_among_the_events_of_one_forced_outcome() {
    let app = paid_under(rule(PROCESSING, "reorder"));
    app.force(&column(&app.list("/v1/payments"), "id")[0], "settle");
    assert_eq!(app.inbox_kinds(), [CREATED, COMPLETED, PROCESSING]);
}

#[test]
fn reorder_waits_for_its_seconds_at_most() {
    let app = paid_under(with(rule(CREATED, "reorder"), "seconds", 30));
    app.advance_seconds(29);
    assert!(app.inbox().is_empty());
    app.advance_seconds(1);
    assert_eq!(app.inbox_kinds(), [CREATED]);
}

#[test]
fn early_has_the_event_handled_before_its_write_answers() {
    let go = Arc::new(OnceLock::new());
    let awaited = Arc::clone(&go);
    let receiver = Receiver::answering(move |_| *awaited.wait());
    let app = Subscription::new(&receiver.url(), CREATED);
    app.add_rule(rule(CREATED, "early"));
    let payment = app.payment(&app.contact(), 100).keyed();

    std::thread::scope(|threads| {
        let client = threads.spawn(|| payment.send());
        let event = receiver.await_count(1)[0].event();
        // The payment is there for the receiver to read, and its maker has not heard of it.
        assert_eq!(app.status(event["data"]["id"].as_str().unwrap()), "pending");
        let has_answered = client.is_finished();
        go.set(200).unwrap();
        assert!(!has_answered);
        assert_eq!(client.join().unwrap().json, event["data"]);
    });
    assert_eq!(app.deliveries()[0]["status"], "succeeded");
}

#[test]
fn forge_sends_a_copy_with_a_wrong_signature_first() {
    let app = paid_under(rule(CREATED, "forge"));
    let inbox = app.inbox();
    let verdicts: Vec<_> = inbox
        .iter()
        .map(|it| it.verifies_with(&app.secret))
        .collect();
    assert_eq!(verdicts, [false, true]);
    assert_eq!(inbox[0].body, inbox[1].body);
}

#[test]
fn a_rejected_forgery_is_not_retried_and_disables_nothing() {
    let receiver = Receiver::answering(|webhook| [410, 200][webhook.place]);
    let app = Subscription::new(&receiver.url(), "*");
    app.add_rule(rule("*", "forge"));
    app.contact();
    app.advance_seconds(3_600);
    assert_eq!(column(&app.deliveries(), "status"), ["failed", "succeeded"]);
    assert_eq!(receiver.received().len(), 2);
}

#[test]
fn a_rule_is_spent_only_on_an_event_that_it_matches_and_an_endpoint_wants() {
    let app = paid_under(with(rule("*", "drop"), "match", json!({"version": 2})));
    app.act(&app.contact(), "archive");
    app.settle();
    assert_eq!(app.inbox_kinds(), [CREATED, COMPLETED]);
}

#[test]
fn a_rule_that_could_never_fire_is_refused() {
    let app = Subscription::new(INBOX, "*");
    for (field, rule) in [
        ("event", rule("payment.lost", "drop")),
        ("action", rule("*", "hold")),
        ("seconds", with(rule("*", "drop"), "seconds", 1)),
        ("seconds", with(rule("*", "delay"), "seconds", 1_i64 << 53)),
        ("event", with(rule("*", "drop"), "phase", "after_commit")),
    ] {
        app.post("/_sandbox/faults")
            .json(rule)
            .send()
            .expect_invalid(field);
    }
}
