//! `/v1/payments`

use serde_json::{Value, json};

use super::scene::{
    ARRIVAL, CUTOFF, LATE_RETURN, MONDAY, OPENING, Scene, assert_has, column, with,
};
use crate::harness::Reply;

/// Pays $25 to a new contact, with these fields changed.
fn pay_with(scene: &Scene, changes: &Value) -> Reply {
    let usual = json!({"contactId": scene.contact(), "amount": 2_500});
    let changes = changes.as_object().unwrap().iter();
    let body = changes.fold(usual, |body, (name, value)| with(body, name, value.clone()));
    scene.write("/v1/payments", body).send()
}

fn times(scene: &Scene, id: &str) -> Vec<String> {
    column(&scene.events_of(id), "timestamp")
}

#[test]
fn a_payment_takes_its_money_at_once_and_arrives_two_banking_days_after_the_cutoff() {
    let scene = Scene::new();
    let payment = pay_with(&scene, &json!({"memo": "Rent"})).expect(201);
    assert_has(
        &payment.json,
        json!({
            "status": "pending", "amount": 2_500, "currency": "USD", "speed": "standard", "memo": "Rent",
            "expectedArrival": ARRIVAL, "returnCode": null, "payableId": null, "version": 1,
        }),
    );
    assert_eq!(scene.balance(), [OPENING - 2_500, 0, 2_500]);

    scene.settle();
    assert_eq!(
        scene.history(&payment.id()),
        ["created", "processing", "completed"]
    );
    assert_eq!(times(&scene, &payment.id()), [MONDAY, CUTOFF, ARRIVAL]);
    assert_eq!(scene.balance(), [OPENING - 2_500, 0, 0]);
}

#[test]
fn a_same_day_payment_arrives_that_afternoon() {
    let scene = Scene::new();
    let id = pay_with(&scene, &json!({"speed": "same_day"})).id();
    scene.settle();
    assert_eq!(
        times(&scene, &id),
        [
            MONDAY,
            "2030-03-04T15:30:00.000Z",
            "2030-03-04T18:00:00.000Z"
        ]
    );
}

#[test]
fn same_day_carries_a_million_dollars_and_not_a_cent_more() {
    let scene = Scene::new();
    scene.force(&scene.deposit(200_000_000).send().id(), "settle");
    let same_day = |cents: i64| pay_with(&scene, &json!({"speed": "same_day", "amount": cents}));
    same_day(100_000_001).expect_invalid("speed");
    same_day(100_000_000).expect(201);
}

#[test]
fn a_payment_scheduled_for_a_saturday_sets_its_money_aside_and_leaves_on_monday() {
    let scene = Scene::new();
    let payment = pay_with(&scene, &json!({"scheduledDate": "2030-03-09"}));
    // The clocks go forward that Sunday.
    let (leaves, arrives) = ("2030-03-11T21:00:00.000Z", "2030-03-13T12:30:00.000Z");
    assert_has(
        &payment.json,
        json!({"status": "scheduled", "expectedArrival": arrives}),
    );
    assert_eq!(scene.available(), OPENING - 2_500);

    scene.settle();
    assert_eq!(
        scene.history(&payment.id()),
        ["created", "pending", "processing", "completed"]
    );
    assert_eq!(
        times(&scene, &payment.id()),
        [MONDAY, "2030-03-09T05:00:00.000Z", leaves, arrives]
    );
}

#[test]
fn today_is_the_day_in_new_york_and_needs_no_scheduling() {
    let scene = Scene::new();
    scene.go_to("2030-03-05T04:00:00Z");
    assert_eq!(
        pay_with(&scene, &json!({"scheduledDate": "2030-03-04"}))["status"],
        "pending"
    );
}

#[test]
fn a_cancelled_payment_gives_its_money_back_and_goes_no_further() {
    let scene = Scene::new();
    let scheduled = pay_with(&scene, &json!({"scheduledDate": "2030-03-20"})).id();
    for id in [scheduled, scene.pay()] {
        assert_eq!(scene.act(&id, "cancel")["status"], "cancelled");
        scene
            .action(&id, "cancel")
            .send()
            .expect_error(409, "invalid_state");
    }
    scene.go_to("2030-04-01T00:00:00Z");
    assert_eq!(
        column(&scene.list("/v1/payments"), "status"),
        ["cancelled"; 2]
    );
    assert_eq!(scene.balance(), [OPENING, 0, 0]);
}

#[test]
fn a_payment_can_be_cancelled_until_its_cutoff() {
    let scene = Scene::new();
    let (early, late) = (scene.pay(), scene.pay());
    scene.go_to("2030-03-04T21:59:59.999Z");
    scene.act(&early, "cancel");
    scene.go_to(CUTOFF);
    scene
        .action(&late, "cancel")
        .send()
        .expect_error(409, "invalid_state");
}

#[test]
fn the_test_accounts_fail_when_they_would_have_completed() {
    let scene = Scene::new();
    let codes = ["02", "03", "04", "16"];
    let payments = codes.map(|code| scene.pay_account(&format!("999900{code}")));
    scene.settle();
    for (id, code) in payments.iter().zip(codes) {
        assert_has(
            &scene.fetch(id).json,
            json!({"status": "failed", "returnCode": format!("R{code}"), "updatedAt": ARRIVAL}),
        );
    }
    assert_eq!(scene.balance(), [OPENING, 0, 0]);
}

#[test]
fn a_payment_to_0023_completes_and_comes_back_two_banking_days_later() {
    let scene = Scene::new();
    let id = scene.pay_account("99990023");
    scene.go_to(ARRIVAL);
    assert_has(
        &scene.fetch(&id).json,
        json!({"status": "completed", "returnCode": null}),
    );
    assert_eq!(scene.available(), OPENING - 2_500);
    scene.settle();
    assert_has(
        &scene.fetch(&id).json,
        json!({"status": "returned", "returnCode": "R23", "updatedAt": LATE_RETURN}),
    );
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn a_payment_keeps_the_account_that_it_was_made_to() {
    let scene = Scene::new();
    let id = scene.pay();
    let contact = scene.fetch(&id).string("contactId");
    scene
        .change(&contact, json!({"bankAccount": null}))
        .expect(200);
    scene.settle();
    assert_has(
        &scene.fetch(&id).json,
        json!({"status": "completed", "last4": "6789"}),
    );
}

#[test]
fn dollars_are_refused_with_a_message_that_asks_for_cents() {
    let refused = pay_with(&Scene::new(), &json!({"amount": 12.50})).expect_invalid("amount");
    assert!(
        refused.message().contains("whole number of cents"),
        "{refused:?}"
    );
}

#[test]
fn a_bad_field_is_named_and_moves_nothing() {
    let scene = Scene::new();
    for (field, value) in [
        ("amount", json!(0)),
        ("amount", json!(-1)),
        ("amount", json!("2500")),
        ("amount", json!(1_000_000_000_001_i64)),
        ("amount", Value::Null),
        ("contactId", Value::Null),
        ("speed", json!("instant")),
        ("scheduledDate", json!("2030-03-03")),
        ("scheduledDate", json!("2031-02-29")),
        ("currency", json!("USD")),
    ] {
        pay_with(&scene, &json!({field: value})).expect_invalid(field);
    }
    pay_with(&scene, &json!({"payableId": "payable_too"})).expect_invalid("contactId");
    assert_eq!(scene.balance(), [OPENING, 0, 0]);
    assert!(scene.list("/v1/payments").is_empty());
}
