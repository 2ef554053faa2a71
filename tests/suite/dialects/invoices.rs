//! `/v1/invoices`

use serde_json::{Value, json};

use super::scene::{MONDAY, OPENING, Scene, assert_has, column};
use crate::harness::Reply;

/// Midnight in New York, after the Friday when the scene's invoices are due.
const PAST_DUE: &str = "2030-03-09T05:00:00.000Z";

/// Each line is a quantity, exactly as it is to be sent, and a price.
fn invoice_of(scene: &Scene, lines: &[(&str, i64)]) -> Reply {
    let line = |(quantity, price): &(&str, i64)| {
        format!(r#"{{"description": "Work", "quantity": {quantity}, "unitPrice": {price}}}"#)
    };
    let lines = lines.iter().map(line).collect::<Vec<_>>().join(",");
    let body = format!(
        r#"{{"contactId": "{}", "lineItems": [{lines}]}}"#,
        scene.contact()
    );
    scene.post("/v1/invoices").body(body).send()
}

#[test]
fn each_line_is_rounded_half_up_with_no_float_on_the_way() {
    let scene = Scene::new();
    let lines = [
        ("1.005", 100),
        (r#""1.005""#, 100),
        ("2.5", 1),
        ("0.4999", 1),
        ("1e2", 3),
        ("7", 0),
    ];
    let invoice = scene.fetch(&invoice_of(&scene, &lines).expect(201).id());
    let amounts: Vec<_> = (0..6)
        .map(|line| invoice["lineItems"][line]["amount"].clone())
        .collect();
    assert_eq!(amounts, [101, 101, 3, 0, 300, 0]);
    assert_eq!(invoice["total"], 505);
    assert!(invoice.text.contains(r#""quantity":1.005,"#), "{invoice:?}");
}

#[test]
fn a_quantity_that_cannot_be_kept_exactly_is_refused() {
    let scene = Scene::new();
    for quantity in ["0", "-1", "1.00499999999999999999", "1e400", r#""many""#] {
        invoice_of(&scene, &[(quantity, 100)]).expect_error(400, "validation_error");
    }
    invoice_of(&scene, &[("1", 1), ("0", 1)]).expect_invalid("lineItems[1].quantity");
}

#[test]
fn an_invoice_has_1_to_500_lines_and_a_total_within_the_limit() {
    let scene = Scene::new();
    let huge = ("1000000000000", 1_000_000_000_000);
    for lines in [vec![], vec![("1", 1); 501], vec![("1", 0)], vec![huge; 2]] {
        invoice_of(&scene, &lines).expect_invalid("lineItems");
    }
    assert_eq!(invoice_of(&scene, &[("1", 1); 500])["total"], 500);
}

#[test]
fn numbers_have_no_gap_after_a_refusal_or_a_void() {
    let scene = Scene::new();
    scene.act(&scene.draft_invoice(), "void");
    scene
        .invoice("contact_none")
        .send()
        .expect_error(404, "not_found");
    scene
        .invoice(&scene.contact())
        .fault("after_reserve:error")
        .send()
        .expect(500);
    assert_eq!(scene.fetch(&scene.draft_invoice())["number"], 2);
}

#[test]
fn marking_it_paid_moves_no_money_and_is_final() {
    let scene = Scene::new();
    let id = scene.sent_invoice();
    assert_has(
        &scene.act(&id, "mark-paid").json,
        json!({"status": "paid", "paidAt": MONDAY}),
    );
    for action in ["send", "void", "mark-paid", "payment-link"] {
        scene
            .action(&id, action)
            .send()
            .expect_error(409, "invalid_state");
    }
    assert_eq!(scene.history(&id), ["created", "sent", "paid"]);
    assert_eq!(scene.available(), OPENING);
}

#[test]
fn a_draft_has_no_link_and_a_sent_invoice_has_one() {
    let scene = Scene::new();
    let id = scene.draft_invoice();
    for action in ["payment-link", "mark-paid"] {
        scene
            .action(&id, action)
            .send()
            .expect_error(409, "invalid_state");
    }
    scene.act(&id, "send");
    assert_eq!(scene.pay_page(&id), scene.pay_page(&id));
}

#[test]
fn only_a_sent_invoice_falls_overdue_when_its_due_date_ends_in_new_york() {
    let scene = Scene::new();
    let (sent, _draft) = (scene.sent_invoice(), scene.draft_invoice());
    scene.act(&scene.sent_invoice(), "void");
    let overdue = || column(&scene.list("/v1/invoices?overdue=true"), "id");
    scene.go_to("2030-03-09T04:59:59.999Z");
    assert!(overdue().is_empty());

    scene.go_to("2030-04-01T00:00:00Z");
    assert_eq!(overdue(), [sent.as_str()]);
    assert_has(
        &scene.fetch(&sent).json,
        json!({"status": "sent", "overdue": true, "updatedAt": PAST_DUE}),
    );
    assert_eq!(scene.act(&sent, "mark-paid")["overdue"], Value::Bool(false));
}

#[test]
fn an_invoice_that_is_sent_late_is_overdue_at_once() {
    let scene = Scene::new();
    scene.go_to(PAST_DUE);
    assert_eq!(
        scene.history(&scene.sent_invoice()),
        ["created", "sent", "overdue"]
    );
}
