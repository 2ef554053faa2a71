//! `/v1/balance`

use serde_json::json;

use super::scene::{ARRIVAL, LATE_RETURN, OPENING, Scene, assert_has, oldest_first};

fn scene_banking_at(number: &str) -> Scene {
    let scene = Scene::new();
    scene.unlink_banks();
    scene.link_bank(number);
    scene
}

#[test]
fn a_new_business_has_ten_thousand_dollars() {
    let expected = json!({"available": OPENING, "incoming": 0, "outgoing": 0, "currency": "USD"});
    assert_eq!(Scene::new().read("/v1/balance").json, expected);
}

#[test]
fn a_deposit_is_available_once_it_completes() {
    let scene = Scene::new();
    let deposit = scene.create(
        "/v1/balance/deposits",
        json!({"amount": 500, "memo": "Top-up"}),
    );
    assert_has(
        &deposit.json,
        json!({
            "type": "deposit", "amount": 500, "status": "pending", "memo": "Top-up", "expectedArrival": ARRIVAL,
        }),
    );
    scene.go_to("2030-03-06T13:29:59.999Z");
    assert_eq!(scene.balance(), [OPENING, 500, 0]);
    scene.go_to(ARRIVAL);
    assert_eq!(scene.balance(), [OPENING + 500, 0, 0]);
    assert_eq!(scene.history(&deposit.id()), ["created", "completed"]);
}

#[test]
fn a_withdrawal_leaves_available_at_once() {
    let scene = Scene::new();
    let withdrawal = scene.withdrawal(500).send().expect(201);
    assert_has(
        &withdrawal.json,
        json!({"type": "withdrawal", "amount": -500}),
    );
    assert_eq!(scene.balance(), [OPENING - 500, 0, 500]);
    scene.settle();
    assert_eq!(scene.balance(), [OPENING - 500, 0, 0]);
}

#[test]
fn an_account_ending_in_0001_fails_deposits_only() {
    let scene = scene_banking_at("99990001");
    let [deposit, withdrawal] = [scene.deposit(500), scene.withdrawal(70)].map(|it| it.send().id());
    scene.settle();
    assert_has(
        &scene.fetch(&deposit).json,
        json!({"status": "failed", "returnCode": "R01", "updatedAt": ARRIVAL}),
    );
    assert_eq!(scene.status(&withdrawal), "completed");
    assert_eq!(scene.balance(), [OPENING - 70, 0, 0]);
}

#[test]
fn a_withdrawal_that_fails_or_is_returned_comes_back() {
    for (number, status, code, when) in [
        ("99990002", "failed", "R02", ARRIVAL),
        ("99990023", "completed", "R23", LATE_RETURN),
    ] {
        let scene = scene_banking_at(number);
        let id = scene.withdrawal(500).send().id();
        scene.settle();
        assert_has(
            &scene.fetch(&id).json,
            json!({"status": status, "returnCode": code, "updatedAt": when}),
        );
        assert_eq!(scene.balance(), [OPENING, 0, 0]);
    }
}

#[test]
fn the_statement_has_a_signed_line_for_every_movement() {
    let scene = Scene::new();
    scene.deposit(500).send().expect(201);
    scene.withdrawal(70).send().expect(201);
    let (payment, invoice) = (scene.pay(), scene.sent_invoice());
    scene.force(&payment, "return");
    scene.force(&invoice, "pay");
    scene.settle();

    let lines = oldest_first(scene.list("/v1/balance/transactions"));
    let shown: Vec<_> = lines
        .iter()
        .map(|it| json!([it["type"], it["amount"], it["sourceId"]]))
        .collect();
    assert_eq!(
        shown,
        [
            json!(["opening", OPENING, null]),
            json!(["deposit", 500, null]),
            json!(["withdrawal", -70, null]),
            json!(["payment", -2_500, payment]),
            json!(["payment_return", 2_500, payment]),
            json!(["invoice_payment", 30_000, invoice]),
        ]
    );
    assert!(lines.iter().all(|line| line["status"] == "completed"));
    assert_eq!(scene.available(), OPENING + 30_430);
}

#[test]
fn a_payments_line_follows_it_and_emits_no_event() {
    let scene = Scene::new();
    let payment = scene.pay();
    let line = scene
        .list(&format!("/v1/balance/transactions?sourceId={payment}"))
        .remove(0);
    assert_eq!(line["status"], "pending");
    scene.act(&payment, "cancel");
    let id = line["id"].as_str().unwrap();
    assert_eq!(scene.status(id), "cancelled");
    assert!(scene.events_of(id).is_empty());
}
