//! What emits an event, and what an event holds.

use std::collections::BTreeSet;

use serde_json::json;

use super::receiver::Webhook;
use super::subscription::{INBOX, Subscription};
use crate::dialects::scene::{MONDAY, OPENING, Scene, assert_has, column, served_spec};

fn exercise_cleo(scene: &Scene) {
    let contact = scene.contact();
    scene.change(&contact, json!({"name": "Acme Two"}));
    scene.act(&contact, "archive");
    scene.act(&contact, "unarchive");

    let scheduled = json!({"contactId": contact, "amount": 1, "scheduledDate": "2030-03-05"});
    scene.create("/v1/payments", scheduled);
    scene.force(&scene.pay(), "fail");
    scene.act(&scene.pay(), "cancel");

    scene.unlink_banks();
    scene.link_bank("99990023");
    scene.withdrawal(1).send();
    scene.force(&scene.deposit(1).send().id(), "fail");

    scene.pay_page(&scene.sent_invoice());
    scene.act(&scene.sent_invoice(), "mark-paid");
    scene.act(&scene.draft_invoice(), "void");

    scene
        .invoice_part(&scene.sent_invoice(), 1)
        .send()
        .expect(200);
    let statement = scene.list("/v1/balance/transactions");
    scene.force(statement[0]["id"].as_str().unwrap(), "return");
    scene.pay_part(&scene.submitted_payable(&contact), 1);

    let wrong = scene.draft_payable(&contact, 1);
    scene.change(&wrong, json!({"amount": 2}));
    scene.act(&wrong, "void");

    scene.configure(json!({"approvalThreshold": 0}));
    scene.force(&scene.submitted_payable(&contact), "decline");
    let payable = scene
        .force(&scene.submitted_payable(&contact), "approve")
        .id();
    scene.force(&scene.payment_of(&payable).send().id(), "return");
}

fn exercise_penny(scene: &Scene) {
    let card = scene.card(None);
    let [first, second, _] = [(); 3].map(|()| scene.purchase(&card, "1").string("transaction_id"));
    for (id, status) in [
        (&first, "settled"),
        (&first, "refunded"),
        (&second, "reversed"),
    ] {
        scene.update_transaction(id, json!({"status": status}));
    }
    for status in ["active", "frozen", "active", "closed"] {
        scene.change(&card, json!({"status": status}));
    }
}

/// `tests/stripe` does the same for Stripe's.
#[test]
fn the_types_that_are_delivered_are_those_of_the_spec() {
    let app = Subscription::new(INBOX, "*");
    exercise_cleo(&app);
    exercise_penny(&app);
    app.go_to("2030-04-01T00:00:00Z");
    let deliveries = app.walk("/v1/webhook-deliveries", 100, || ());
    assert!(deliveries.iter().all(|it| it["status"] == "succeeded"));
    let delivered = BTreeSet::from_iter(column(&deliveries, "eventType"));

    let mut in_spec = BTreeSet::new();
    for family in served_spec(&app.server)["webhooks"]
        .as_object()
        .unwrap()
        .values()
        .filter(|it| !it.to_string().contains("stripe-signature"))
    {
        let event = &family["post"]["requestBody"]["content"]["application/json"]["schema"];
        let types = event["properties"]["type"]["enum"].as_array().unwrap();
        in_spec.extend(types.iter().map(|it| it.as_str().unwrap().to_owned()));
    }
    assert_eq!(delivered, in_spec);
}

#[test]
fn the_body_is_the_event_and_holds_the_resource_as_it_then_was() {
    let app = Subscription::new(INBOX, "payment.*");
    let id = app.pay();
    let at_first = app.fetch(&id).json;
    app.settle();

    let events: Vec<_> = app.inbox().iter().map(Webhook::event).collect();
    assert_eq!(events, app.events_of(&id));
    assert_has(
        &events[0],
        json!({"type": "payment.created", "timestamp": MONDAY, "data": at_first}),
    );
    assert_eq!(
        app.fetch(events[2]["id"].as_str().unwrap())["data"],
        app.fetch(&id).json
    );
    let versions: Vec<_> = events
        .iter()
        .map(|it| it["data"]["version"].clone())
        .collect();
    assert_eq!(versions, [1, 2, 3]);
}

#[test]
fn a_replayed_refused_or_failed_request_emits_nothing() {
    let app = Subscription::new(INBOX, "*");
    let contact = app.contact();
    let payment = app.payment(&contact, 1).keyed();
    payment.send().expect(201);
    assert!(payment.send().is_replay());
    app.payment(&contact, OPENING).keyed().send().expect(422);
    app.payment(&contact, 1)
        .keyed()
        .fault("after_reserve:error")
        .send()
        .expect(500);

    assert_eq!(app.inbox_kinds(), ["contact.created", "payment.created"]);
    assert_eq!(app.list("/v1/events").len(), 2);
}

#[test]
fn a_write_that_is_rolled_back_after_its_event_emits_nothing() {
    let app = Subscription::new(INBOX, "payment.*");
    let payable = app.submitted_payable(&app.contact());
    // Paying stores `payment.created` first, and only then updates the payable.
    let database = &app.server.database;
    database.execute("CREATE UNIQUE INDEX one_in_each_status ON payables (status)");
    let other = app.draft_payable(&app.contact(), 1);
    app.payment_of(&payable).send().expect(201);
    app.act(&other, "submit");
    assert!(app.payment_of(&other).send().status >= 500);

    assert_eq!(app.inbox_kinds(), ["payment.created"]);
    assert_eq!(app.list("/v1/events?type=payment.created").len(), 1);
}

#[test]
fn a_write_whose_answer_is_lost_still_emits() {
    let app = Subscription::new(INBOX, "transaction.*");
    app.transfer("1.00")
        .fault("after_commit:drop")
        .try_send()
        .unwrap_err();
    assert_eq!(app.inbox_kinds(), ["transaction.created"; 2]);
}
