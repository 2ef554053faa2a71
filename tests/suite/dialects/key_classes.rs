//! Which writes take an `Idempotency-Key`, as the vendors' pages list them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::scene::{Scene, operations};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Required,
    Optional,
    Refused,
    Ignored,
}

const WRITES: [(Class, &[&str]); 4] = [
    (
        Class::Required,
        &[
            "POST /v1/payments",
            "POST /v1/payments/{paymentId}/cancel",
            "POST /v1/payables/{payableId}/retry-payment",
            "POST /v1/balance/deposits",
            "POST /v1/balance/withdrawals",
        ],
    ),
    (
        Class::Optional,
        &[
            "POST /v1/payables",
            "POST /v1/payables/{payableId}/submit",
            "PATCH /v1/payables/{payableId}",
            "POST /v1/payables/{payableId}/void",
            "POST /v1/payables/{payableId}/mark-paid",
            "PATCH /v1/invoices/{invoiceId}",
            "POST /v1/contacts",
            "PATCH /v1/contacts/{contactId}",
            "POST /v1/contacts/{contactId}/archive",
            "POST /v1/contacts/{contactId}/unarchive",
            "POST /v1/invoices",
            "POST /v1/invoices/{invoiceId}/send",
            "POST /v1/invoices/{invoiceId}/void",
            "POST /v1/invoices/{invoiceId}/mark-paid",
            "POST /v1/invoices/{invoiceId}/payment-link",
            "PATCH /v1/webhook-endpoints/{id}",
            "DELETE /v1/webhook-endpoints/{id}",
            "POST /v1/webhook-deliveries/{id}/redeliver",
            "POST /v1/bank-accounts",
            "DELETE /v1/bank-accounts/{bankAccountId}",
            "POST /accounts/capital/transfer",
            "POST /transaction/card",
            "POST /transaction/payment",
            "POST /transaction/update",
        ],
    ),
    (
        Class::Refused,
        &[
            "POST /v1/webhook-endpoints",
            "POST /v1/webhook-endpoints/{id}/rotate-secret",
        ],
    ),
    (
        Class::Ignored,
        &[
            "POST /accounts",
            "PATCH /accounts/{account_id}",
            "POST /cards/virtual",
            "PATCH /cards/{card_id}",
        ],
    ),
];

/// Tells the class from which keys the route objects to: none, a good one, an overlong one.
fn observed(scene: &Scene, method: &str, template: &str) -> Class {
    let request = scene.request(method, &template.replace(['{', '}'], ""));
    let overlong = request.clone().key(&"k".repeat(256));
    let objections = [request.clone(), request.keyed(), overlong].map(|request| {
        let reply = request.send();
        reply.status == 400 && reply["error"]["details"][0]["field"] == "Idempotency-Key"
    });
    match objections {
        [true, false, true] => Class::Required,
        [false, false, true] => Class::Optional,
        [false, true, true] => Class::Refused,
        [false, false, false] => Class::Ignored,
        other => panic!("{method} {template} objects to {other:?}"),
    }
}

/// Whether the spec requires the header, if it has it.
fn declared(operation: &Value) -> Option<bool> {
    let mut parameters = operation["parameters"].as_array()?.iter();
    parameters.find(|it| it["name"] == "Idempotency-Key")?["required"].as_bool()
}

#[test]
fn every_write_in_the_spec_has_the_class_that_its_vendor_documents() {
    let scene = Scene::new();
    let mut found = BTreeSet::new();
    for (method, path, operation) in operations(&scene.server) {
        if method != "GET" && !path.starts_with("/_sandbox") {
            let class = observed(&scene, &method, &path);
            let takes_key = matches!(class, Class::Required | Class::Optional);
            assert_eq!(
                declared(&operation),
                takes_key.then_some(class == Class::Required),
                "{path}"
            );
            found.insert((class, format!("{method} {path}")));
        }
    }
    let documented = WRITES
        .iter()
        .flat_map(|&(class, routes)| routes.iter().map(move |&it| (class, it.to_owned())));
    assert_eq!(found, documented.collect());
}
