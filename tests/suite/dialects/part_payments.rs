//! Bills and invoices that are paid in parts, or elsewhere.

use serde_json::json;

use super::scene::{OPENING, Scene, assert_has};
use crate::harness::Request;

impl Scene {
    pub fn part_of(&self, payable: &str, cents: i64) -> Request {
        self.write(
            "/v1/payments",
            json!({"payableId": payable, "amount": cents}),
        )
    }

    /// Returns the payment's id.
    pub fn pay_part(&self, payable: &str, cents: i64) -> String {
        let payment = self.part_of(payable, cents).send().expect(201).id();
        self.force(&payment, "settle").id()
    }

    pub fn invoice_part(&self, invoice: &str, cents: i64) -> Request {
        self.outcome(invoice, "pay").json(json!({"amount": cents}))
    }

    #[track_caller]
    pub fn assert_progress(&self, id: &str, status: &str, paid: i64, remaining: i64) {
        let expected = json!({"status": status, "amountPaid": paid, "amountRemaining": remaining});
        assert_has(&self.fetch(id).json, expected);
    }
}

#[test]
fn a_bill_is_approved_again_after_a_part_and_paid_after_the_rest() {
    let scene = Scene::new();
    let bill = scene.submitted_payable(&scene.contact());
    scene.part_of(&bill, 1_000).send().expect(201);
    scene.assert_progress(&bill, "processing", 0, 2_500);
    scene
        .part_of(&bill, 1)
        .send()
        .expect_error(422, "payment_in_progress");
    scene.settle();
    scene.assert_progress(&bill, "approved", 1_000, 1_500);

    let refusal = scene
        .part_of(&bill, 1_501)
        .send()
        .expect_error(409, "invalid_state");
    assert!(refusal.message().contains("only $15.00"), "{refusal:?}");
    assert_eq!(scene.payment_of(&bill).send().expect(201)["amount"], 1_500);
    scene.settle();
    scene.assert_progress(&bill, "paid", 2_500, 0);
    scene
        .part_of(&bill, 1)
        .send()
        .expect_error(409, "invalid_state");
    assert_eq!(scene.available(), OPENING - 2_500);
    assert_eq!(
        scene.history(&bill)[2..],
        ["processing", "partially_paid", "processing", "paid"]
    );
}

#[test]
fn a_retry_pays_the_part_that_came_back_and_not_all_that_remains() {
    let scene = Scene::new();
    let bill = scene.submitted_payable(&scene.contact());
    let first = scene.pay_part(&bill, 400);
    let second = scene.part_of(&bill, 600).send().expect(201).id();
    scene.force(&first, "return");
    scene.assert_progress(&bill, "processing", 0, 2_500);
    scene.force(&second, "settle");
    scene.assert_progress(&bill, "payment_failed", 600, 1_900);

    let retry = scene.action(&bill, "retry-payment").send().expect(201);
    assert_eq!(retry["amount"], 400);
    scene.settle();
    scene.assert_progress(&bill, "approved", 1_000, 1_500);
}

#[test]
fn no_edit_takes_a_bill_below_what_is_paid_or_to_another_contact() {
    let scene = Scene::new();
    let bill = scene.submitted_payable(&scene.contact());
    let payment = scene.pay_part(&bill, 1_000);
    for changes in [
        json!({"amount": 1_000}),
        json!({"contactId": scene.contact()}),
    ] {
        scene
            .change(&bill, changes)
            .expect_error(409, "invalid_state");
    }
    scene.change(&bill, json!({"amount": 1_001})).expect(200);
    scene.assert_progress(&bill, "draft", 1_000, 1);
    scene.act(&bill, "void");
    scene.force(&payment, "return");
    scene.assert_progress(&bill, "void", 0, 1_001);
}

#[test]
fn a_bill_that_is_paid_elsewhere_moves_no_money_and_takes_no_payment() {
    let scene = Scene::new();
    let bill = scene.submitted_payable(&scene.contact());
    let payment = scene.part_of(&bill, 1_000).send().expect(201).id();
    scene
        .action(&bill, "mark-paid")
        .send()
        .expect_error(409, "invalid_state");
    scene.settle();
    scene.act(&bill, "mark-paid");
    scene.assert_progress(&bill, "paid", 2_500, 0);
    scene
        .payment_of(&bill)
        .send()
        .expect_error(409, "invalid_state");
    assert_eq!(scene.available(), OPENING - 1_000);
    scene.force(&payment, "return");
    scene.assert_progress(&bill, "payment_failed", 1_500, 1_000);
}

#[test]
fn an_invoices_page_takes_what_remains_after_a_part() {
    let scene = Scene::new();
    let invoice = scene.sent_invoice();
    scene
        .invoice_part(&invoice, 30_001)
        .send()
        .expect_error(409, "invalid_state");
    scene.invoice_part(&invoice, 10_000).send().expect(200);
    scene.assert_progress(&invoice, "sent", 10_000, 20_000);

    let page = scene.pay_page(&invoice);
    assert!(
        scene
            .server
            .request("GET", &page)
            .send()
            .text
            .contains("Pay $200.00")
    );
    scene.server.request("POST", &page).send().expect(200);
    scene.assert_progress(&invoice, "paid", 30_000, 0);
    assert_eq!(scene.available(), OPENING + 30_000);
}
