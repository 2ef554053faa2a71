//! `/v1/webhook-endpoints`

use serde_json::json;

use super::receiver::Receiver;
use super::subscription::{INBOX, Subscription, create_endpoint};
use crate::dialects::scene::{Scene, assert_has, path_of};

#[test]
fn an_endpoint_hears_everything_from_its_creation_on_by_default() {
    let scene = Scene::new();
    scene.contact();
    let created = create_endpoint(&scene, json!({"url": INBOX})).expect(201);
    let endpoint = scene.read(created.header("location").unwrap());
    assert_has(
        &endpoint.json,
        json!({"url": INBOX, "events": ["*"], "enabled": true, "version": 1}),
    );

    let app = Subscription {
        scene,
        endpoint: created.id(),
        secret: created.string("secret"),
    };
    app.purchase(&app.card(None), "1.00");
    app.server.business().contact();
    assert_eq!(app.inbox_kinds(), ["card.created", "transaction.created"]);
}

#[test]
fn filters_take_types_and_patterns_and_can_be_changed() {
    let app = Subscription::new(INBOX, "invoice.*");
    app.pay();
    let events = ["payment.completed", "contact.*", "contact.created"];
    app.change(&app.endpoint, json!({"events": events}))
        .expect(200);
    app.sent_invoice();
    app.settle();
    assert_eq!(app.inbox_kinds(), ["contact.created", "payment.completed"]);
}

#[test]
fn a_disabled_endpoint_misses_what_happens_meanwhile() {
    let app = Subscription::new(INBOX, "*");
    app.change(&app.endpoint, json!({"enabled": false}))
        .expect(200);
    let contact = app.contact();
    app.change(&app.endpoint, json!({"enabled": true}))
        .expect(200);
    app.act(&contact, "archive");
    assert_eq!(app.inbox_kinds(), ["contact.archived"]);
}

#[test]
fn disabling_or_deleting_it_fails_the_deliveries_that_wait() {
    for (method, body) in [("PATCH", json!({"enabled": false})), ("DELETE", json!({}))] {
        let receiver = Receiver::answering(|_| 500);
        let app = Subscription::new(&receiver.url(), "*");
        let delivery = app.deliver_one().id();
        assert!(
            app.request(method, &path_of(&app.endpoint))
                .json(body)
                .send()
                .status
                < 300
        );
        app.advance_seconds(3_600);
        assert_eq!(
            (app.status(&delivery).as_str(), receiver.received().len()),
            ("failed", 1)
        );
        app.action(&delivery, "redeliver")
            .send()
            .expect_error(409, "invalid_state");
    }
}

#[test]
fn a_retry_goes_to_the_mended_url() {
    let broken = Receiver::answering(|_| 404);
    let app = Subscription::new(&broken.url(), "*");
    app.deliver_one();
    app.change(&app.endpoint, json!({"url": INBOX})).expect(200);
    app.advance_seconds(5);
    assert_eq!(app.inbox_kinds(), ["contact.created"]);
}

#[test]
fn create_and_rotate_refuse_a_key_and_do_nothing() {
    let app = Subscription::new(INBOX, "*");
    let before = app.list("/v1/webhook-endpoints");
    for request in [
        app.write("/v1/webhook-endpoints", json!({"url": INBOX})),
        app.action(&app.endpoint, "rotate-secret"),
    ] {
        request.send().expect_invalid("Idempotency-Key");
    }
    assert_eq!(app.list("/v1/webhook-endpoints"), before);
}

#[test]
fn a_bad_url_or_a_pattern_that_matches_nothing_is_named() {
    let app = Subscription::new(INBOX, "*");
    for (field, body) in [
        ("url", json!({"url": "/hook"})),
        ("url", json!({"url": "outbox:app"})),
        ("url", json!({"url": "inbox:"})),
        ("url", json!({"url": "inbox:a/b"})),
        ("events", json!({"url": INBOX, "events": []})),
        (
            "events[1]",
            json!({"url": INBOX, "events": ["*", "payments.*"]}),
        ),
    ] {
        create_endpoint(&app, body.clone()).expect_invalid(field);
        app.change(&app.endpoint, body).expect_invalid(field);
    }
}

#[test]
fn a_business_has_twenty_at_most() {
    let app = Subscription::new(INBOX, "*");
    let another = || create_endpoint(&app, json!({"url": INBOX}));
    (1..20).for_each(|_| drop(another().expect(201)));
    assert!(
        another()
            .expect_error(400, "validation_error")
            .message()
            .contains("20")
    );
    app.delete(&path_of(&app.endpoint)).send().expect(204);
    another().expect(201);
    app.contact();
    assert_eq!(app.inbox().len(), 20);
}
