//! Attempts, their order, the retry schedule and redelivery.

use serde_json::json;

use super::receiver::{Receiver, Webhook, respond};
use super::subscription::Subscription;
use crate::dialects::scene::{ARRIVAL, MONDAY, assert_has, column, oldest_first};
use crate::harness::race;

const YEAR: u64 = 365 * 24 * 60 * 60;

#[test]
fn first_attempts_come_in_event_order_with_no_advance() {
    let receiver = Receiver::answering(|webhook| if webhook.place % 3 == 0 { 500 } else { 200 });
    let app = Subscription::new(&receiver.url(), "*");
    race(vec![app.transfer("1.00"); 20]);
    let events: Vec<_> = receiver
        .await_count(40)
        .iter()
        .map(Webhook::event)
        .collect();
    assert_eq!(events, oldest_first(app.list("/v1/events")));
}

#[test]
fn a_running_clock_brings_events_and_retries_with_no_request() {
    let receiver = Receiver::answering(|webhook| if webhook.place == 0 { 500 } else { 200 });
    let app = Subscription::new(&receiver.url(), "payment.processing");
    app.pay();
    let run_from = |now| {
        app.put("/_sandbox/clock")
            .json(json!({"now": now, "frozen": false}))
            .send()
    };
    run_from("2030-03-04T21:59:59.500Z").expect(200);
    assert_eq!(receiver.await_count(2)[1].kind(), "payment.processing");
}

#[test]
fn an_attempt_records_the_status_and_the_start_of_the_answer() {
    let receiver = Receiver::raw(|_, connection| respond(connection, 503, "Back\0soon"));
    let delivery = Subscription::new(&receiver.url(), "*").deliver_one();
    assert_has(
        &delivery.json,
        json!({"status": "pending", "nextAttemptAt": "2030-03-04T14:00:05.000Z"}),
    );
    let attempt = &delivery["attempts"][0];
    assert_has(
        attempt,
        json!({"attemptedAt": MONDAY, "status": 503, "response": "Back\0soon", "error": null}),
    );
    assert!(attempt["durationMs"].is_u64());
}

#[test]
fn ten_attempts_follow_the_schedule_under_one_id_and_then_it_fails() {
    let receiver = Receiver::answering(|_| 500);
    let app = Subscription::new(&receiver.url(), "*");
    let delivery = app.deliver_one();
    app.advance_seconds(YEAR);

    let times = column(&app.attempts(&delivery.id()), "attemptedAt");
    let seconds: Vec<_> = times
        .iter()
        .map(|it| it.parse::<jiff::Timestamp>().unwrap().as_second())
        .collect();
    let waits: Vec<_> = seconds.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let hours = [2, 5, 10, 14, 20, 24].map(|hours| hours * 3_600);
    assert_eq!(waits, [&[5, 300, 1_800][..], &hours].concat());
    assert_has(
        &app.fetch(&delivery.id()).json,
        json!({"status": "failed", "nextAttemptAt": null}),
    );

    assert_eq!(receiver.received().len(), 10);
    for webhook in receiver.received() {
        assert_eq!(webhook.headers["webhook-id"], delivery.string("eventId"));
        assert!(webhook.verifies_with(&app.secret));
    }
}

#[test]
fn only_a_2xx_ends_the_retries() {
    let receiver = Receiver::answering(|webhook| [304, 400, 429, 299, 500][webhook.place]);
    let app = Subscription::new(&receiver.url(), "*");
    let delivery = app.deliver_one().id();
    app.advance_seconds(YEAR);
    assert_eq!(
        (app.status(&delivery).as_str(), receiver.received().len()),
        ("succeeded", 4)
    );
}

#[test]
fn a_410_disables_the_endpoint_and_fails_what_waited() {
    let receiver = Receiver::answering(|webhook| [500, 410][webhook.place]);
    let app = Subscription::new(&receiver.url(), "*");
    (0..3).for_each(|_| drop(app.deliver_one()));
    app.advance_seconds(YEAR);
    assert_eq!(app.fetch(&app.endpoint)["enabled"], false);
    assert_eq!(column(&app.deliveries(), "status"), ["failed"; 2]);
    assert_eq!(receiver.received().len(), 2);
}

#[test]
fn redeliver_makes_exactly_one_more_attempt_for_each_key() {
    let receiver = Receiver::answering(|webhook| [200, 500, 200][webhook.place]);
    let app = Subscription::new(&receiver.url(), "*");
    let delivery = app.deliver_one().id();
    for (attempts, status) in [(2, "failed"), (3, "succeeded")] {
        let redeliver = app.action(&delivery, "redeliver");
        assert_eq!(redeliver.send().expect(200)["status"], "pending");
        assert!(redeliver.send().is_replay());
        app.advance_seconds(YEAR);
        assert_eq!(
            (
                app.attempts(&delivery).len(),
                app.status(&delivery).as_str()
            ),
            (attempts, status)
        );
    }
}

#[test]
fn a_redelivery_that_succeeds_ends_the_retries() {
    let receiver = Receiver::answering(|webhook| if webhook.place == 0 { 500 } else { 200 });
    let app = Subscription::new(&receiver.url(), "*");
    app.act(&app.deliver_one().id(), "redeliver");
    app.advance_seconds(YEAR);
    assert_eq!(receiver.received().len(), 2);
}

#[test]
fn until_settled_does_not_wait_for_later_retries() {
    let receiver = Receiver::answering(|_| 500);
    let app = Subscription::new(&receiver.url(), "payment.completed");
    app.pay();
    app.settle();
    assert_eq!(
        (app.now().as_str(), receiver.received().len()),
        (ARRIVAL, 1)
    );
}
