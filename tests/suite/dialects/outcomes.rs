//! The controls that force an outcome.

use serde_json::json;

use super::scene::{LATE_RETURN, MONDAY, OPENING, Scene, assert_has};

#[test]
fn a_payment_is_forced_through_the_statuses_between_and_the_clock_stays() {
    let scene = Scene::new();
    let scheduled =
        json!({"contactId": scene.contact(), "amount": 100, "scheduledDate": "2030-04-01"});
    let bystander = scene.pay();
    for (outcome, ending, code) in [
        ("settle", &["completed"][..], None),
        ("fail", &["failed"], Some("R03")),
        ("return", &["completed", "returned"], Some("R23")),
    ] {
        let id = scene.create("/v1/payments", scheduled.clone()).id();
        assert_has(
            &scene.force(&id, outcome).json,
            json!({"status": ending.last(), "returnCode": code, "updatedAt": MONDAY}),
        );
        assert_eq!(
            scene.history(&id),
            [&["created", "pending", "processing"], ending].concat()
        );
    }
    assert_eq!([scene.now(), scene.status(&bystander)], [MONDAY, "pending"]);
    assert_eq!(scene.balance(), [OPENING - 2_600, 0, 2_500]);
}

#[test]
fn a_forced_outcome_wins_over_a_test_account_and_the_clock_does_not_repeat_it() {
    let scene = Scene::new();
    let (settled, returned) = (scene.pay_account("99990002"), scene.pay_account("99990023"));
    let deposit = scene.deposit(100).send().id();
    let forced = [
        (settled, "settle"),
        (returned, "return"),
        (deposit, "settle"),
    ]
    .map(|(id, outcome)| scene.force(&id, outcome));
    scene.go_to(LATE_RETURN);
    for resource in forced {
        assert_eq!(scene.fetch(&resource.id()).json, resource.json);
    }
    assert_eq!(scene.balance(), [OPENING - 2_400, 0, 0]);
}

#[test]
fn a_return_code_may_be_chosen() {
    let scene = Scene::new();
    for (id, outcome) in [
        (scene.pay(), "fail"),
        (scene.pay(), "return"),
        (scene.deposit(1).send().id(), "fail"),
    ] {
        let force = |code| {
            scene
                .outcome(&id, outcome)
                .json(json!({"returnCode": code}))
                .send()
        };
        force("closed").expect_invalid("returnCode");
        assert_eq!(force("R29").expect(200)["returnCode"], "R29");
    }
}

#[test]
fn deposits_and_withdrawals_settle_or_fail_now() {
    let scene = Scene::new();
    for (request, outcome, status, available) in [
        (scene.deposit(100), "fail", "failed", OPENING),
        (scene.deposit(100), "settle", "completed", OPENING + 100),
        (scene.withdrawal(30), "fail", "failed", OPENING + 100),
        (scene.withdrawal(30), "settle", "completed", OPENING + 70),
    ] {
        assert_eq!(scene.force(&request.send().id(), outcome)["status"], status);
        assert_eq!(scene.balance(), [available, 0, 0]);
    }
}

#[test]
fn what_has_ended_cannot_be_forced() {
    let scene = Scene::new();
    let completed = scene.force(&scene.pay(), "settle").id();
    let cancelled = scene.act(&scene.pay(), "cancel").id();
    let failed = scene.force(&scene.deposit(1).send().id(), "fail").id();
    for (id, outcome) in [
        (&completed, "settle"),
        (&completed, "fail"),
        (&cancelled, "return"),
        (&failed, "settle"),
    ] {
        scene
            .outcome(id, outcome)
            .send()
            .expect_error(409, "invalid_state");
    }
    scene
        .outcome("payment_none", "settle")
        .send()
        .expect_error(404, "not_found");
}

#[test]
fn a_payments_line_is_forced_only_through_its_payment() {
    let scene = Scene::new();
    scene.pay();
    let line = &scene.list("/v1/balance/transactions?type=payment")[0];
    let refused = scene.outcome(line["id"].as_str().unwrap(), "settle").send();
    assert!(
        refused
            .expect_error(409, "invalid_state")
            .message()
            .contains("/_sandbox/payments/")
    );
}

#[test]
fn a_forced_failure_has_a_code_that_fits_its_direction() {
    let server = crate::harness::Server::start();
    let business = server.business();
    for (kind, code) in [("deposits", "R01"), ("withdrawals", "R03")] {
        let transfer = business
            .post(&format!("/v1/balance/{kind}"))
            .json(json!({"amount": 1}));
        let id = transfer.keyed().send().id();
        let failed = business
            .post(&format!("/_sandbox/balance-transactions/{id}/fail"))
            .send();
        assert_eq!(failed["returnCode"], code);
    }
}
