//! Money that was received, and that its bank takes back.

use serde_json::json;

use super::scene::{ARRIVAL, LATE_RETURN, OPENING, Scene, assert_has};

#[test]
fn a_deposit_that_was_spent_leaves_the_balance_negative_until_more_arrives() {
    let scene = Scene::new();
    let deposit = scene.write(
        "/v1/balance/deposits",
        json!({"amount": 700, "externalId": "top-up"}),
    );
    let deposit = deposit.send().expect(201).id();
    scene
        .outcome(&deposit, "return")
        .send()
        .expect_error(409, "invalid_state");
    scene.settle();
    scene.withdrawal(OPENING + 500).send().expect(201);

    let returned = scene
        .outcome(&deposit, "return")
        .json(json!({"returnCode": "R07"}))
        .send();
    assert_has(
        &returned.expect(200).json,
        json!({"status": "completed", "returnCode": "R07"}),
    );
    assert_has(
        &scene.list("/v1/balance/transactions")[0],
        json!({
            "type": "deposit_return", "amount": -700, "balanceAfter": -500, "sourceId": deposit,
            "externalId": "top-up", "returnCode": "R07",
        }),
    );
    assert_eq!(scene.available(), -500);
    assert_eq!(scene.read("/_sandbox/ledger")["balanced"], true);
    assert_eq!(scene.history(&deposit), ["created", "completed", "updated"]);
    scene
        .withdrawal(1)
        .send()
        .expect_error(422, "insufficient_balance");
    scene.deposit(501).send().expect(201);
    scene.settle();
    scene.withdrawal(1).send().expect(201);
}

#[test]
fn an_invoice_opens_again_and_is_overdue_if_its_day_has_passed() {
    let scene = Scene::new();
    let invoice = scene.sent_invoice();
    scene.invoice_part(&invoice, 10_000).send().expect(200);
    let line = scene.list("/v1/balance/transactions")[0]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    scene.force(&invoice, "pay");
    scene.go_to("2030-04-01T14:00:00Z");

    assert_eq!(scene.force(&line, "return")["returnCode"], "R10");
    scene.assert_progress(&invoice, "sent", 20_000, 10_000);
    assert_has(
        &scene.fetch(&invoice).json,
        json!({"overdue": true, "paidAt": null}),
    );
    assert_eq!(
        scene.history(&invoice)[2..],
        ["partially_paid", "paid", "payment_returned", "overdue"]
    );
    assert_eq!(scene.available(), OPENING + 20_000);
    scene.force(&invoice, "pay");
    assert_eq!(scene.available(), OPENING + 30_000);
}

#[test]
fn money_from_an_account_that_ends_in_0010_comes_back_by_itself() {
    let scene = Scene::new();
    let deposit = json!({"amount": 700, "bankAccountId": scene.link_bank("99990010")});
    let deposit = scene.create("/v1/balance/deposits", deposit).id();
    let invoice = scene
        .invoice(&scene.contact_with_account("99990010"))
        .send()
        .id();
    scene.act(&invoice, "send");
    scene.go_to(ARRIVAL);
    scene.force(&invoice, "pay");
    assert_eq!(scene.available(), OPENING + 30_700);

    scene.settle();
    assert_eq!(
        (scene.now().as_str(), scene.available()),
        (LATE_RETURN, OPENING)
    );
    assert_eq!(scene.fetch(&deposit)["returnCode"], "R10");
    scene.assert_progress(&invoice, "sent", 0, 30_000);
}

#[test]
fn a_return_for_later_outlasts_a_forced_settlement() {
    let scene = Scene::new();
    let deposit = scene.deposit(700).send().expect(201).id();
    let later = scene
        .outcome(&deposit, "return")
        .json(json!({"later": true}));
    assert_eq!(later.send().expect(200)["status"], "pending");
    scene.force(&deposit, "settle");
    assert_eq!(scene.available(), OPENING + 700);
    scene.settle();
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn no_other_line_can_be_returned() {
    let scene = Scene::new();
    scene.force(&scene.pay(), "return");
    let failed = scene.deposit(1).send().id();
    scene.force(&failed, "fail");
    for line in scene.list("/v1/balance/transactions") {
        let refusal = scene.outcome(line["id"].as_str().unwrap(), "return").send();
        refusal.expect_error(409, "invalid_state");
    }
    assert_eq!(scene.available(), OPENING);
}
