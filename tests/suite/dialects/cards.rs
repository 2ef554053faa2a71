//! Penny's virtual cards, and what declines a purchase.

use serde_json::json;

use super::scene::{Scene, assert_has};
use crate::harness::OPERATING;

#[test]
fn a_card_is_frozen_unfrozen_and_closed_for_good() {
    let scene = Scene::new();
    let id = scene.card(Some("500"));
    let card = scene.fetch(&id);
    assert_has(
        &card.json,
        json!({"status": "active", "spend_limit": "500.00", "version": 1}),
    );
    assert_eq!(card.string("last4").matches(char::is_numeric).count(), 4);

    assert!(scene.change(&id, json!({"spend_limit": null})).expect(200)["spend_limit"].is_null());
    scene
        .change(&id, json!({"status": "frozen", "version": 1}))
        .expect_error(409, "version_conflict");
    for status in ["frozen", "active", "closed"] {
        scene.change(&id, json!({"status": status})).expect(200);
    }
    scene
        .change(&id, json!({"status": "active"}))
        .expect_error(409, "invalid_state");
    assert_eq!(
        scene.history(&id),
        ["created", "updated", "frozen", "active", "closed"]
    );
}

#[test]
fn a_card_needs_an_account_and_a_limit_in_its_currency() {
    let scene = Scene::new();
    let issue = |account: &str| {
        let card = json!({"account_id": account, "cardholder_name": "Ada", "spend_limit": "0.50"});
        scene.write("/cards/virtual", card).send()
    };
    issue("account_none").expect_error(404, "not_found");
    issue(&scene.open_account("JPY")).expect_invalid("spend_limit");
}

#[test]
fn a_declined_purchase_is_a_201_that_says_why_and_holds_nothing() {
    let scene = Scene::new();
    for (status, amount, reason) in [
        ("frozen", "10000.01", "card_frozen"),
        ("closed", "1.00", "card_closed"),
        ("active", "10000.01", "insufficient_funds"),
        ("active", "50.01", "spend_limit_exceeded"),
    ] {
        let card = scene.card(Some("50.00"));
        scene.change(&card, json!({"status": status})).expect(200);
        assert_has(
            &scene.purchase(&card, amount).json,
            json!({"status": "declined", "decline_reason": reason}),
        );
    }
    assert_eq!(scene.funds(OPERATING), ["10000.00"; 2]);
}

#[test]
fn the_limit_counts_what_is_pending_or_settled() {
    let scene = Scene::new();
    let card = scene.card(Some("50.00"));
    let first = scene.purchase(&card, "50.00").string("transaction_id");
    assert_eq!(scene.purchase(&card, "0.01")["status"], "declined");
    for (update, spent) in [
        (json!({"status": "settled", "amount": "40.00"}), "40.00"),
        (json!({"status": "refunded"}), "0.00"),
    ] {
        scene.update_transaction(&first, update).expect(200);
        assert_eq!(scene.fetch(&card)["spent"], spent);
    }
    assert_eq!(scene.purchase(&card, "50.00")["status"], "pending");
}
