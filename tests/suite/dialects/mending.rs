//! Changing and voiding a payable, and changing a draft invoice.

use serde_json::json;

use super::scene::{Scene, assert_has};
use crate::harness::{Reply, race};

fn approved_payable(scene: &Scene, contact: &str) -> String {
    let payable = scene.create(
        "/v1/payables",
        json!({"contactId": contact, "amount": 500, "memo": "Rent"}),
    );
    scene.act(&payable.id(), "submit").id()
}

fn pay(scene: &Scene, payable: &str) -> Reply {
    scene
        .write("/v1/payments", json!({"payableId": payable}))
        .send()
}

#[test]
fn a_new_amount_or_payee_needs_approval_again_and_nothing_else_does() {
    let scene = Scene::new();
    let (contact, other) = (scene.contact(), scene.contact());
    let lines = |cents: i64| json!([{"description": "Rent", "quantity": 2, "unitPrice": cents}]);
    let payable = approved_payable(&scene, &contact);
    let same_terms = json!({"contactId": contact, "lineItems": lines(250), "memo": null, "dueDate": "2030-04-01"});
    let changed = scene.change(&payable, same_terms).expect(200);
    assert_has(
        &changed.json,
        json!({"status": "approved", "memo": null, "dueDate": "2030-04-01", "version": 3}),
    );

    for (changes, expected) in [
        (json!({"lineItems": lines(300)}), json!({"amount": 600})),
        (
            json!({"amount": 700}),
            json!({"amount": 700, "lineItems": []}),
        ),
        (json!({"contactId": other}), json!({"contactId": other})),
    ] {
        assert_has(&scene.change(&payable, changes).expect(200).json, expected);
        pay(&scene, &payable).expect_error(422, "approval_required");
        scene.act(&payable, "submit");
    }
    assert_eq!(
        scene.list(&format!("/v1/payables?contactId={other}")).len(),
        1
    );
    assert_has(
        &pay(&scene, &payable).expect(201).json,
        json!({"amount": 700, "contactId": other}),
    );
}

#[test]
fn a_payable_is_changed_or_voided_only_while_no_payment_is_on_its_way() {
    let scene = Scene::new();
    let payable = approved_payable(&scene, &scene.contact());
    let expect_fixed = || {
        scene
            .change(&payable, json!({"memo": "Late"}))
            .expect_error(409, "invalid_state");
        scene
            .action(&payable, "void")
            .send()
            .expect_error(409, "invalid_state");
    };
    let payment = pay(&scene, &payable).expect(201).id();
    expect_fixed();
    scene.force(&payment, "settle");
    expect_fixed();
    scene.force(&payment, "return");

    assert_eq!(
        scene.change(&payable, json!({"memo": "Again"}))["status"],
        "payment_failed"
    );
    scene.act(&payable, "void");
    expect_fixed();
    pay(&scene, &payable).expect_error(409, "invalid_state");
    for action in ["submit", "retry-payment"] {
        scene
            .action(&payable, action)
            .send()
            .expect_error(409, "invalid_state");
    }
    assert!(
        scene
            .history(&payable)
            .ends_with(&["updated".into(), "void".into()])
    );
}

#[test]
fn of_a_void_and_a_payment_that_race_exactly_one_acts() {
    let scene = Scene::new();
    let payable = approved_payable(&scene, &scene.contact());
    let payment = scene.write("/v1/payments", json!({"payableId": payable}));
    let replies = race([payment, scene.action(&payable, "void")]);
    assert_eq!(replies.iter().filter(|it| it.status == 409).count(), 1);
}

#[test]
fn a_bad_change_is_refused_by_name_and_changes_nothing() {
    let scene = Scene::new();
    let payable = approved_payable(&scene, &scene.contact());
    let lines = json!([{"description": "Rent", "quantity": 1, "unitPrice": 1}]);
    for (changes, field) in [
        (json!({"amount": 0}), "amount"),
        (json!({"amount": null}), "amount"),
        (json!({"amount": 1, "lineItems": lines}), "amount"),
        (json!({"lineItems": []}), "lineItems"),
        (json!({"status": "paid"}), "status"),
    ] {
        scene.change(&payable, changes).expect_invalid(field);
    }
    scene
        .change(&payable, json!({"contactId": "contact_nobody"}))
        .expect(404);
    assert_eq!(scene.fetch(&payable)["version"], 2);
}

#[test]
fn an_invoice_is_changed_only_as_a_draft() {
    let scene = Scene::new();
    let lines =
        |cents: i64| json!([{"description": "Design", "quantity": 1.5, "unitPrice": cents}]);
    let draft = json!({"contactId": scene.contact(), "lineItems": lines(100), "memo": "Net 30"});
    let (invoice, other) = (scene.create("/v1/invoices", draft).id(), scene.contact());
    let changed = scene.change(
        &invoice,
        json!({"contactId": other, "lineItems": lines(200), "dueDate": "2030-03-01"}),
    );
    assert_has(
        &changed.expect(200).json,
        json!({"contactId": other, "total": 300, "memo": "Net 30", "number": 1, "overdue": false}),
    );
    scene
        .change(&invoice, json!({"contactId": "contact_nobody"}))
        .expect(404);

    scene.act(&invoice, "send");
    scene
        .change(&invoice, json!({"memo": null}))
        .expect_error(409, "invalid_state");
    assert_eq!(
        scene.history(&invoice),
        ["created", "updated", "sent", "overdue"]
    );
}
