//! `/v1/payables`

use serde_json::json;

use super::scene::{OPENING, Scene, assert_has, column, with};

/// A payable to this account, and its payment.
fn being_paid(scene: &Scene, account: &str) -> (String, String) {
    let payable = scene.submitted_payable(&scene.contact_with_account(account));
    let payment = scene.payment_of(&payable).send().expect(201).id();
    (payable, payment)
}

#[test]
fn a_payable_is_submitted_paid_and_then_closed() {
    let scene = Scene::new();
    let (payable, payment) = being_paid(&scene, "99991111");
    assert_has(
        &scene.fetch(&payment).json,
        json!({"payableId": payable, "amount": 2_500}),
    );
    assert_has(
        &scene.fetch(&payable).json,
        json!({"paymentId": payment, "status": "processing"}),
    );
    scene.settle();
    assert_eq!(
        scene.history(&payable),
        ["created", "approved", "processing", "paid"]
    );
    for again in [
        scene.payment_of(&payable),
        scene.action(&payable, "submit"),
        scene.action(&payable, "retry-payment"),
    ] {
        again.send().expect_error(409, "invalid_state");
    }
}

#[test]
fn it_takes_an_amount_or_line_items_and_has_no_duplicate_guard() {
    let scene = Scene::new();
    let bare =
        json!({"contactId": scene.contact(), "invoiceNumber": "A-1", "dueDate": "2030-04-01"});
    let lines = json!([{"description": "Paper", "quantity": 3, "unitPrice": 250}]);
    let itemized = with(bare.clone(), "lineItems", lines);
    for _ in 0..2 {
        let payable = scene.create("/v1/payables", itemized.clone());
        assert_has(
            &payable.json,
            json!({"status": "draft", "amount": 750, "invoiceNumber": "A-1", "dueDate": "2030-04-01"}),
        );
    }
    for body in [bare, with(itemized, "amount", 750)] {
        scene
            .write("/v1/payables", body)
            .send()
            .expect_invalid("amount");
    }
    assert_eq!(scene.list("/v1/payables").len(), 2);
}

#[test]
fn it_needs_a_contact_that_exists() {
    let payable = json!({"contactId": "contact_none", "amount": 1});
    Scene::new()
        .write("/v1/payables", payable)
        .send()
        .expect_error(404, "not_found");
}

#[test]
fn only_an_amount_above_the_threshold_waits_for_approval() {
    let scene = Scene::new();
    scene.configure(json!({"approvalThreshold": 2_500}));
    for (cents, status) in [(2_500, "approved"), (2_501, "pending_approval")] {
        let payable = scene.draft_payable(&scene.contact(), cents);
        assert_eq!(scene.act(&payable, "submit")["status"], status);
    }
}

#[test]
fn a_declined_payable_cannot_be_paid_and_may_be_submitted_again() {
    let scene = Scene::new();
    scene.configure(json!({"approvalThreshold": 0}));
    let id = scene.submitted_payable(&scene.contact());
    scene.force(&id, "decline");
    for refused in [scene.payment_of(&id), scene.outcome(&id, "approve")] {
        refused.send().expect_error(409, "invalid_state");
    }
    scene.act(&id, "submit");
    scene.force(&id, "approve");
    assert_eq!(
        scene.history(&id),
        [
            "created",
            "pending_approval",
            "declined",
            "pending_approval",
            "approved"
        ]
    );
}

#[test]
fn a_cancelled_payment_puts_it_back_to_approved() {
    let scene = Scene::new();
    let (payable, payment) = being_paid(&scene, "99991111");
    scene.act(&payment, "cancel");
    assert_eq!(scene.status(&payable), "approved");
    scene
        .action(&payable, "retry-payment")
        .send()
        .expect_error(409, "invalid_state");
}

#[test]
fn a_retry_makes_a_new_payment_to_the_contacts_mended_account() {
    let scene = Scene::new();
    let (payable, _) = being_paid(&scene, "99990002");
    scene.settle();
    assert_eq!(scene.status(&payable), "payment_failed");

    let account = json!({"routingNumber": "110000000", "accountNumber": "99991111"});
    let contact = scene.fetch(&payable).string("contactId");
    scene
        .change(&contact, json!({"bankAccount": account}))
        .expect(200);
    let retry = scene.action(&payable, "retry-payment").send().expect(201);
    scene.settle();

    assert_has(
        &scene.fetch(&payable).json,
        json!({"status": "paid", "paymentId": retry.id()}),
    );
    let payments = scene.list(&format!("/v1/payments?payableId={payable}"));
    assert_eq!(column(&payments, "status"), ["completed", "failed"]);
    assert_eq!(scene.available(), OPENING - 2_500);
}

#[test]
fn a_returned_payment_fails_it_and_it_may_then_be_paid_as_usual() {
    let scene = Scene::new();
    let (payable, _) = being_paid(&scene, "99990023");
    scene.settle();
    scene.payment_of(&payable).send().expect(201);
    assert_eq!(
        scene.history(&payable)[3..],
        ["paid", "payment_failed", "processing"]
    );
}
