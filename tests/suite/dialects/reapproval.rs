//! The setting `reapproveOnBankChange`.

use serde_json::json;

use super::scene::Scene;

fn give_account(scene: &Scene, contact: &str, number: &str) {
    let account = json!({"routingNumber": "110000000", "accountNumber": number});
    scene
        .change(contact, json!({"bankAccount": account}))
        .expect(200);
}

fn careful() -> (Scene, String) {
    let scene = Scene::new();
    scene.configure(json!({"reapproveOnBankChange": true}));
    let contact = scene.contact();
    (scene, contact)
}

#[test]
fn without_it_a_bill_is_paid_to_the_changed_account() {
    let scene = Scene::new();
    let contact = scene.contact();
    let bill = scene.submitted_payable(&contact);
    give_account(&scene, &contact, "55554444");
    assert_eq!(scene.fetch(&bill)["approvedBankAccount"]["last4"], "6789");
    assert_eq!(scene.payment_of(&bill).send().expect(201)["last4"], "4444");
}

#[test]
fn every_approved_bill_of_that_contact_needs_approval_again() {
    let (scene, contact) = careful();
    // More than one transaction's jobs.
    let bills: Vec<_> = (0..120)
        .map(|_| scene.submitted_payable(&contact))
        .collect();
    let (draft, others) = (
        scene.draft_payable(&contact, 1),
        scene.submitted_payable(&scene.contact()),
    );
    give_account(&scene, &contact, "000123456789");
    assert_eq!(
        scene.status(&bills[0]),
        "approved",
        "the same account is no change"
    );

    give_account(&scene, &contact, "55554444");
    let payment = scene.payment_of(&bills[0]);
    payment.send().expect_error(422, "approval_required");
    assert_eq!(
        scene
            .walk("/v1/payables?status=pending_approval", 100, || {})
            .len(),
        120
    );
    assert_eq!(
        [scene.status(&draft), scene.status(&others)],
        ["draft", "approved"]
    );
    scene.force(&bills[0], "approve");
    assert_eq!(payment.send().expect(201)["last4"], "4444");
}

#[test]
fn so_does_one_whose_payment_was_on_its_way_however_that_ends() {
    let (scene, contact) = careful();
    for (end, number) in [
        ("settle", "55550101"),
        ("fail", "55550102"),
        ("return", "55550103"),
    ] {
        let bill = scene.submitted_payable(&contact);
        let part = scene.part_of(&bill, 1_000).send().expect(201).id();
        give_account(&scene, &contact, number);
        assert_eq!(scene.status(&bill), "processing");
        scene.force(&part, end);
        assert_eq!(scene.status(&bill), "pending_approval", "{end}");
    }
}

#[test]
fn nothing_but_an_approver_approves_the_new_account() {
    let scene = Scene::new();
    let contact = scene.contact();
    let [early, edited] = [(); 2].map(|()| scene.submitted_payable(&contact));
    give_account(&scene, &contact, "55554444");
    scene.configure(json!({"reapproveOnBankChange": true}));
    scene
        .payment_of(&early)
        .send()
        .expect_error(422, "approval_required");
    scene.force(&early, "approve");
    scene.payment_of(&early).send().expect(201);

    scene.change(&edited, json!({"amount": 1})).expect(200);
    assert_eq!(scene.act(&edited, "submit")["status"], "pending_approval");
    scene.force(&edited, "decline");
    assert_eq!(scene.act(&edited, "submit")["status"], "pending_approval");
}
