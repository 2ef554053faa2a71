//! Penny's `/transaction/…` routes: holds, settlement, reversal, refund and expiry.

use serde_json::json;

use super::scene::{Scene, assert_has};
use crate::harness::{OPERATING, RESERVE, Reply};

const WEEK: u64 = 7 * 24 * 60 * 60;

/// A card purchase of 100.00.
fn hold(scene: &Scene) -> String {
    scene
        .purchase(&scene.card(None), "100.00")
        .string("transaction_id")
}

fn payment(scene: &Scene, account: &str, direction: &str) -> String {
    let payment = scene.outside_payment(account, direction, "100.00").send();
    payment.expect(201).string("transaction_id")
}

fn mark(scene: &Scene, id: &str, status: &str) -> Reply {
    scene.update_transaction(id, json!({"status": status}))
}

#[test]
fn a_debit_is_held_settles_for_less_and_refunds_what_settled() {
    let scene = Scene::new();
    let debits: [&dyn Fn() -> String; 2] =
        [&|| hold(&scene), &|| payment(&scene, OPERATING, "debit")];
    for debit in debits {
        let id = debit();
        assert_eq!(scene.funds(OPERATING), ["10000.00", "9900.00"]);
        let settled = scene.update_transaction(&id, json!({"status": "settled", "amount": "60.5"}));
        assert_has(
            &settled.expect(200).json,
            json!({"amount": "60.50", "original_amount": "100.00", "version": 2}),
        );
        assert_eq!(scene.funds(OPERATING), ["9939.50"; 2]);
        mark(&scene, &id, "refunded").expect(200);
        assert_eq!(scene.funds(OPERATING), ["10000.00"; 2]);
        assert_eq!(scene.history(&id), ["created", "settled", "refunded"]);
    }
}

#[test]
fn a_reversal_leaves_the_account_as_it_was_and_is_final() {
    let scene = Scene::new();
    for id in [
        hold(&scene),
        payment(&scene, OPERATING, "debit"),
        payment(&scene, OPERATING, "credit"),
    ] {
        mark(&scene, &id, "refunded").expect_error(409, "invalid_state");
        mark(&scene, &id, "reversed").expect(200);
        mark(&scene, &id, "settled").expect_error(409, "invalid_state");
    }
    assert_eq!(scene.funds(OPERATING), ["10000.00"; 2]);
}

#[test]
fn only_an_open_card_hold_expires_after_seven_days() {
    let scene = Scene::new();
    let ids = [
        hold(&scene),
        hold(&scene),
        payment(&scene, OPERATING, "debit"),
    ];
    let statuses = || ids.each_ref().map(|id| scene.status(id));
    mark(&scene, &ids[1], "settled").expect(200);
    scene.advance_seconds(WEEK - 1);
    assert_eq!(statuses(), ["pending", "settled", "pending"]);
    scene.advance_seconds(1);
    assert_eq!(statuses(), ["expired", "settled", "pending"]);
    assert_eq!(scene.funds(OPERATING), ["9900.00", "9800.00"]);
}

#[test]
fn a_credit_counts_once_settled_and_is_refunded_only_while_it_is_there() {
    let scene = Scene::new();
    let credit = payment(&scene, RESERVE, "credit");
    assert_eq!(scene.funds(RESERVE), ["0.00"; 2]);
    mark(&scene, &credit, "settled").expect(200);
    assert_eq!(scene.funds(RESERVE), ["100.00"; 2]);

    let debit = payment(&scene, RESERVE, "debit");
    mark(&scene, &credit, "refunded").expect_error(422, "insufficient_funds");
    mark(&scene, &debit, "reversed").expect(200);
    mark(&scene, &credit, "refunded").expect(200);
    assert_eq!(scene.funds(RESERVE), ["0.00"; 2]);
}

#[test]
fn held_money_cannot_be_spent_again() {
    let scene = Scene::new();
    hold(&scene);
    for request in [
        scene.transfer("9900.01"),
        scene.outside_payment(OPERATING, "debit", "9900.01"),
    ] {
        request.send().expect_error(422, "insufficient_funds");
    }
}

#[test]
fn a_refused_update_changes_nothing() {
    let scene = Scene::new();
    let id = hold(&scene);
    let update = |changes| scene.update_transaction(&id, changes);
    update(json!({"status": "expired"})).expect_invalid("status");
    update(json!({"status": "settled", "amount": "100.01"})).expect_invalid("amount");
    update(json!({"status": "reversed", "amount": "1.00"})).expect_invalid("amount");
    update(json!({"status": "settled", "version": 2})).expect_error(409, "version_conflict");
    assert_eq!(
        update(json!({"status": "settled", "version": 1})).expect(200)["amount"],
        "100.00"
    );
}

#[test]
fn a_transfer_cannot_be_updated() {
    let scene = Scene::new();
    let transfer = scene.transfer("1.00").send();
    let id = transfer["source_transaction"]["transaction_id"]
        .as_str()
        .unwrap();
    mark(&scene, id, "refunded").expect_error(409, "invalid_state");
}
