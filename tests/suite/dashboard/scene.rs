//! A business that has one of everything.

use serde_json::{Value, json};

use crate::harness::{Business, OPERATING, Reply};

/// Fills `business`, with `text` wherever a client chooses the words.
pub fn fill(business: &Business, text: &str) {
    let create = |path: &str, body: Value| -> Reply {
        business.post(path).keyed().json(body).send().expect(201)
    };
    let act = |path: String| business.post(&path).send().expect(200);
    business.freeze_at("2030-03-04T09:00:00-05:00");
    business.configure(json!({"name": text, "approvalThreshold": 100_000}));

    let account = json!({"routingNumber": "110000000", "accountNumber": "000123456789"});
    let contact = create(
        "/v1/contacts",
        json!({"name": text, "bankAccount": account}),
    )
    .id();
    let payment = json!({"contactId": contact, "amount": 12_550, "memo": text});
    business
        .post("/v1/payments")
        .key(text)
        .json(payment.clone())
        .send()
        .expect(201);
    business.settle();
    let lost = business
        .post("/v1/payments")
        .keyed()
        .json(payment.clone())
        .fault("after_commit:drop");
    lost.try_send().unwrap_err();
    create("/v1/payments", payment);
    create(
        "/v1/balance/deposits",
        json!({"amount": 50_000, "memo": text}),
    );

    let lines = json!([{"description": text, "quantity": 2, "unitPrice": 75_000}]);
    let payable = create(
        "/v1/payables",
        json!({"contactId": contact, "lineItems": lines, "invoiceNumber": text}),
    );
    act(format!("/v1/payables/{}/submit", payable.id()));
    let invoice = create(
        "/v1/invoices",
        json!({"contactId": contact, "lineItems": lines}),
    );
    act(format!("/v1/invoices/{}/send", invoice.id()));

    create("/accounts", json!({"name": text, "currency": "JPY"}));
    let card = create(
        "/cards/virtual",
        json!({"account_id": OPERATING, "cardholder_name": text}),
    );
    let endpoint = json!({"url": "inbox:app", "events": ["transaction.*"]});
    business
        .post("/v1/webhook-endpoints")
        .json(endpoint)
        .send()
        .expect(201);
    create(
        "/transaction/card",
        json!({"card_id": card["card_id"], "amount": "42.10", "merchant_name": text}),
    );
    // An advance answers once the webhook has been attempted, so nothing changes after this.
    business.advance_seconds(1);

    business.add_rule(json!({
        "method": "POST", "path": "/v1/contacts", "match": {"name": text}, "phase": "after_commit", "action": "drop",
    }));
}
