//! The eight state refusals: each is refused, cured, and then succeeds under the same key.

use serde_json::{Value, json};

use super::scene::{OPENING, Scene};
use crate::harness::Request;

/// Returns once `request`, under its one key, has been refused and has then run.
#[track_caller]
fn assert_cured<T>(
    scene: &Scene,
    request: &Request,
    refusal: (u16, &str),
    cure: impl FnOnce() -> T,
) {
    let state = || (scene.balance(), scene.list("/v1/events"));
    let before = state();
    for _ in 0..2 {
        assert!(
            !request
                .send()
                .expect_error(refusal.0, refusal.1)
                .is_replay()
        );
    }
    assert_eq!(state(), before);
    cure();
    let answer = request.send();
    assert!(answer.status < 300 && !answer.is_replay(), "{answer:?}");
    assert!(request.send().is_replay());
}

#[track_caller]
fn assert_setting_refuses(scene: &Scene, request: &Request, code: &str, [cause, cure]: [Value; 2]) {
    scene.configure(cause);
    assert_cured(scene, request, (403, code), || scene.configure(cure));
}

fn failed_payable(scene: &Scene) -> String {
    let payable = scene.submitted_payable(&scene.contact());
    scene.force(&scene.payment_of(&payable).send().id(), "fail");
    payable
}

fn money_writes_but_cancel(scene: &Scene) -> [Request; 4] {
    [
        scene.payment(&scene.contact(), 100).keyed(),
        scene.action(&failed_payable(scene), "retry-payment"),
        scene.deposit(100),
        scene.withdrawal(100),
    ]
}

#[test]
fn setup_incomplete_lasts_until_the_business_is_verified() {
    let scene = Scene::new();
    for request in money_writes_but_cancel(&scene) {
        let settings = [false, true].map(|it| json!({"verified": it}));
        assert_setting_refuses(&scene, &request, "setup_incomplete", settings);
    }
}

#[test]
fn payments_locked_lasts_until_they_are_unlocked() {
    let scene = Scene::new();
    for request in money_writes_but_cancel(&scene) {
        let settings = [true, false].map(|it| json!({"paymentsLocked": it}));
        assert_setting_refuses(&scene, &request, "payments_locked", settings);
    }
}

#[test]
fn neither_stops_a_cancel_or_a_write_that_moves_no_cleo_money() {
    let scene = Scene::new();
    let payment = scene.pay();
    scene.configure(json!({"verified": false, "paymentsLocked": true}));
    scene.act(&payment, "cancel");
    scene.submitted_payable(&scene.contact());
    scene.transfer("1.00").send().expect(201);
}

#[test]
fn feature_unavailable_lasts_until_that_feature_is_enabled() {
    let scene = Scene::new();
    let same_day = json!({"contactId": scene.contact(), "amount": 100, "speed": "same_day"});
    for (feature, request) in [
        ("balance", scene.deposit(100)),
        ("balance", scene.withdrawal(100)),
        ("invoices", scene.invoice(&scene.contact())),
        ("invoices", scene.action(&scene.draft_invoice(), "send")),
        (
            "payment_links",
            scene.action(&scene.sent_invoice(), "payment-link"),
        ),
        ("same_day", scene.write("/v1/payments", same_day)),
    ] {
        let settings = [vec![feature], vec![]].map(|it| json!({"disabledFeatures": it}));
        assert_setting_refuses(&scene, &request, "feature_unavailable", settings);
    }
}

#[test]
fn a_standard_payment_needs_no_feature() {
    let scene = Scene::new();
    scene.configure(
        json!({"disabledFeatures": ["balance", "invoices", "payment_links", "same_day"]}),
    );
    assert_eq!(scene.status(&scene.pay()), "pending");
}

#[test]
fn setup_required_lasts_until_a_bank_account_is_linked() {
    let scene = Scene::new();
    for request in [scene.deposit(100), scene.withdrawal(100)] {
        scene.unlink_banks();
        assert_cured(&scene, &request, (403, "setup_required"), || {
            scene.link_bank("99991111")
        });
    }
}

#[test]
fn payment_in_progress_lasts_until_that_payment_is_cancelled_or_fails() {
    let scene = Scene::new();
    let payable = scene.submitted_payable(&scene.contact());
    let latest = || scene.fetch(&payable).string("paymentId");
    let refusal = (422, "payment_in_progress");
    scene.payment_of(&payable).send().expect(201);
    assert_cured(&scene, &scene.payment_of(&payable), refusal, || {
        scene.act(&latest(), "cancel")
    });
    let retry = scene.action(&payable, "retry-payment");
    assert_cured(&scene, &retry, refusal, || scene.force(&latest(), "fail"));
}

#[test]
fn approval_required_lasts_until_approval_or_a_higher_threshold() {
    let scene = Scene::new();
    let (contact, refusal) = (scene.contact(), (422, "approval_required"));
    let draft = scene.draft_payable(&contact, 100);
    assert_cured(&scene, &scene.payment_of(&draft), refusal, || {
        scene.act(&draft, "submit")
    });

    scene.configure(json!({"approvalThreshold": 100}));
    let waiting = scene.submitted_payable(&contact);
    assert_cured(&scene, &scene.payment_of(&waiting), refusal, || {
        scene.force(&waiting, "approve")
    });
    let raise = || scene.configure(json!({"approvalThreshold": 101}));
    assert_cured(
        &scene,
        &scene.payment(&contact, 101).keyed(),
        refusal,
        raise,
    );
}

#[test]
fn contact_not_payable_lasts_until_it_is_active_and_has_an_account() {
    let scene = Scene::new();
    let id = scene.create("/v1/contacts", json!({"name": "Acme"})).id();
    let (payment, refusal) = (
        || scene.payment(&id, 100).keyed(),
        (422, "contact_not_payable"),
    );
    let account = json!({"routingNumber": "110000000", "accountNumber": "99991111"});
    assert_cured(&scene, &payment(), refusal, || {
        scene.change(&id, json!({"bankAccount": account}))
    });
    scene.act(&id, "archive");
    assert_cured(&scene, &payment(), refusal, || scene.act(&id, "unarchive"));
}

#[test]
fn insufficient_balance_lasts_until_a_deposit_has_completed() {
    let scene = Scene::new();
    for request in [
        scene.payment(&scene.contact(), OPENING + 1).keyed(),
        scene.withdrawal(1),
    ] {
        scene.deposit(1).send().expect(201);
        assert_cured(&scene, &request, (422, "insufficient_balance"), || {
            scene.settle();
        });
        assert_eq!(scene.available(), 0);
    }
}

/// With every cause present, each cure in turn uncovers the next refusal.
#[track_caller]
fn assert_order(scene: &Scene, request: &Request, later: &[(&str, &dyn Fn())]) {
    let features = ["balance", "same_day"];
    scene.configure(
        json!({"verified": false, "paymentsLocked": true, "disabledFeatures": features}),
    );
    for (code, cure) in [
        ("setup_incomplete", json!({"verified": true})),
        ("payments_locked", json!({"paymentsLocked": false})),
        ("feature_unavailable", json!({"disabledFeatures": []})),
    ] {
        assert_eq!(request.send().code(), code);
        scene.configure(cure);
    }
    for (code, cure) in later {
        assert_eq!(request.send().code(), *code);
        cure();
    }
    assert_eq!(request.send().code(), "insufficient_balance");
}

#[test]
fn a_payments_refusals_come_in_order() {
    let scene = Scene::new();
    let contact = scene.contact();
    scene.act(&contact, "archive");
    scene.configure(json!({"approvalThreshold": 0}));
    let payment = json!({"contactId": contact, "amount": OPENING + 1, "speed": "same_day"});
    assert_order(
        &scene,
        &scene.write("/v1/payments", payment),
        &[
            ("approval_required", &|| {
                scene.configure(json!({"approvalThreshold": null}));
            }),
            ("contact_not_payable", &|| {
                drop(scene.act(&contact, "unarchive"));
            }),
        ],
    );
}

#[test]
fn a_payables_refusals_come_in_order() {
    let scene = Scene::new();
    let contact = scene.contact();
    let payable = scene.submitted_payable(&contact);
    let first = scene.payment_of(&payable).send().id();
    scene.act(&contact, "archive");
    let cancel_and_empty = || {
        scene.act(&first, "cancel");
        scene.withdrawal(OPENING).send().expect(201);
    };
    let payment = scene.write(
        "/v1/payments",
        json!({"payableId": payable, "speed": "same_day"}),
    );
    assert_order(
        &scene,
        &payment,
        &[
            ("payment_in_progress", &cancel_and_empty),
            ("contact_not_payable", &|| {
                drop(scene.act(&contact, "unarchive"));
            }),
        ],
    );
}

#[test]
fn a_withdrawals_refusals_come_in_order() {
    let scene = Scene::new();
    scene.unlink_banks();
    let link = || drop(scene.link_bank("99991111"));
    assert_order(
        &scene,
        &scene.withdrawal(OPENING + 1),
        &[("setup_required", &link)],
    );
}

#[test]
fn validation_and_look_ups_come_before_any_refusal() {
    let scene = Scene::new();
    scene.configure(json!({"verified": false}));
    scene
        .payment(&scene.contact(), 0)
        .keyed()
        .send()
        .expect_invalid("amount");
    scene
        .payment("contact_none", 1)
        .keyed()
        .send()
        .expect_error(404, "not_found");
}
