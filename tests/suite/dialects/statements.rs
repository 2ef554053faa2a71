//! Closing a month: the statement's balances and references, and finding one's own documents.

use serde_json::{Value, json};

use super::scene::{OPENING, Scene, assert_has, column, oldest_first, with};

fn balances(scene: &Scene) -> Vec<i64> {
    let lines = oldest_first(scene.walk("/v1/balance/transactions", 2, || {}));
    for line in &lines {
        assert_eq!(scene.fetch(line["id"].as_str().unwrap()).json, *line);
    }
    let past_opening = |line: &Value| line["balanceAfter"].as_i64().unwrap() - OPENING;
    lines.iter().map(past_opening).collect()
}

#[test]
fn each_balance_follows_from_the_one_before_as_lines_complete_and_fail() {
    let scene = Scene::new();
    scene.deposit(700).send().expect(201);
    scene.pay_account("99990002");
    scene.withdrawal(30).send().expect(201);
    assert_eq!(balances(&scene), [0, 0, -2_500, -2_530]);
    scene.settle();
    scene.pay();
    assert_eq!(balances(&scene), [0, 700, 700, 670, -1_830]);
    assert_eq!(scene.available(), OPENING - 1_830);
    assert_eq!(
        scene.list("/v1/balance/transactions?type=withdrawal")[0]["balanceAfter"],
        OPENING + 670
    );
}

#[test]
fn a_payments_reference_finds_its_lines_with_their_code() {
    let scene = Scene::new();
    let payment = json!({"contactId": scene.contact(), "amount": 5, "externalId": "erp-7"});
    scene.force(&scene.create("/v1/payments", payment).id(), "return");
    scene.pay();
    let lines = scene.list("/v1/balance/transactions?externalId=erp-7");
    assert_eq!(column(&lines, "type"), ["payment_return", "payment"]);
    assert_eq!(column(&lines, "returnCode"), ["R23", "R23"]);
}

#[test]
fn a_refund_in_may_is_in_mays_list_and_in_no_sum_of_what_settled() {
    let scene = Scene::new();
    let card = scene.card(None);
    let purchase = scene.purchase(&card, "42.50").string("transaction_id");
    scene
        .update_transaction(&purchase, json!({"status": "settled", "amount": "40.00"}))
        .expect(200);
    scene.go_to("2030-05-06T14:00:00Z");
    scene
        .update_transaction(&purchase, json!({"status": "refunded"}))
        .expect(200);

    let may = scene.list("/transactions?created_since=2030-05-01T00:00:00Z");
    assert_eq!(may.len(), 1);
    assert_has(
        &may[0],
        json!({"type": "refund", "direction": "credit", "amount": "40.00", "refund_of": purchase, "card_id": card}),
    );
    assert!(scene.list("/transactions?status=settled").is_empty());
    let again = scene.update_transaction(
        may[0]["transaction_id"].as_str().unwrap(),
        json!({"status": "refunded"}),
    );
    again.expect_error(409, "invalid_state");
}

#[test]
fn an_invoice_keeps_its_own_reference_and_shows_it_as_text() {
    let scene = Scene::new();
    let (invoice, _other) = (scene.draft_invoice(), scene.draft_invoice());
    scene
        .change(&invoice, json!({"reference": "INV-<b>"}))
        .expect(200);
    assert_eq!(
        column(&scene.list("/v1/invoices?reference=INV-%3Cb%3E"), "id"),
        [&*invoice]
    );
    scene.act(&invoice, "send");
    let page = scene
        .server
        .request("GET", &scene.pay_page(&invoice))
        .send();
    assert!(page.text.contains("No. INV-&lt;b&gt;"), "{page:?}");
}

#[test]
fn bills_are_found_by_their_number_and_their_due_date() {
    let scene = Scene::new();
    let bill = json!({"contactId": scene.contact(), "amount": 1});
    scene.create("/v1/payables", bill.clone());
    // Enough that few are due by one date, and many by another.
    for number in 0..150 {
        let due = if number % 50 == 0 {
            "2030-03-09"
        } else {
            "2030-03-10"
        };
        let numbered = with(bill.clone(), "invoiceNumber", format!("A-{number}"));
        scene.create("/v1/payables", with(numbered, "dueDate", due));
    }
    let found = |query: &str| {
        column(
            &scene.walk(&format!("/v1/payables?{query}"), 40, || {}),
            "invoiceNumber",
        )
    };
    assert_eq!(found("invoiceNumber=A-7"), ["A-7"]);
    assert_eq!(found("dueBefore=2030-03-10"), ["A-100", "A-50", "A-0"]);
    assert_eq!(found("dueBefore=2030-03-11&status=draft").len(), 150);
    assert_eq!(
        found("dueBefore=2030-03-10&updatedSince=2030-01-01T00:00:00Z").len(),
        3
    );
    assert!(found("dueBefore=2030-03-10&invoiceNumber=A-7").is_empty());
}
