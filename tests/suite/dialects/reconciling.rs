//! Finding records by their times, by a pattern of events, and by the client's own id.

use serde_json::{Value, json};

use super::scene::{ARRIVAL, MONDAY, Scene, column, with};

/// The demo, and a day more, so that it has webhook deliveries too.
fn with_history() -> Scene {
    let scene = Scene::new();
    scene
        .put("/_sandbox/fixture")
        .json(json!({"builtin": "demo"}))
        .send()
        .expect(200);
    let endpoint = scene
        .post("/v1/webhook-endpoints")
        .json(json!({"url": "inbox:app"}));
    endpoint.send().expect(201);
    scene.settle();
    scene
}

#[test]
fn every_list_of_both_dialects_filters_by_time() {
    let scene = with_history();
    let cleo = "contacts bank-accounts payables payments payments?status=completed balance/transactions \
                invoices events events?type=payment.* webhook-endpoints webhook-deliveries";
    let cleo = cleo.split_whitespace().map(|it| format!("/v1/{it}"));
    for path in cleo.chain(["/accounts", "/cards", "/transactions"].map(String::from)) {
        let [since, before, updated_since, created, updated] = match &path {
            path if path.contains("events") => [
                "createdSince",
                "createdBefore",
                "updatedSince",
                "timestamp",
                "timestamp",
            ],
            path if path.starts_with("/v1") => [
                "createdSince",
                "createdBefore",
                "updatedSince",
                "createdAt",
                "updatedAt",
            ],
            _ => [
                "created_since",
                "created_before",
                "updated_since",
                "created_at",
                "updated_at",
            ],
        };
        let all = scene.walk(&path, 100, || {});
        let check = |query: String, is_wanted: &dyn Fn(&str, &str) -> bool| {
            let path = format!(
                "{path}{}{query}",
                if path.contains('?') { '&' } else { '?' }
            );
            let is_wanted = |it: &&Value| {
                is_wanted(it[created].as_str().unwrap(), it[updated].as_str().unwrap())
            };
            let wanted: Vec<_> = all.iter().filter(is_wanted).cloned().collect();
            assert!(scene.walk(&path, 70, || {}) == wanted, "{path}");
        };
        for item in [&all[0], &all[all.len() / 2]] {
            let [made, changed] = [created, updated].map(|it| item[it].as_str().unwrap());
            check(format!("{since}={made}"), &|it, _| it >= made);
            check(format!("{before}={made}"), &|it, _| it < made);
            check(format!("{updated_since}={changed}"), &|_, it| it >= changed);
            let both = format!("{before}={changed}&{updated_since}={changed}");
            check(both, &|created, updated| {
                created < changed && updated >= changed
            });
        }
        scene
            .get(&format!(
                "{}?{since}=yesterday",
                path.split('?').next().unwrap()
            ))
            .send()
            .expect_invalid(since);
    }
}

#[test]
fn many_old_records_that_were_updated_are_found_behind_many_that_were_not() {
    let scene = Scene::new();
    let series = |at| json!({"contact": "acme", "amount": 1, "at": at, "every": "1h"});
    let mut fixture = json!({
        "clock": {"now": MONDAY, "frozen": true},
        "contacts": {"acme": {"name": "Acme"}},
        "payables": {"bill": series("-599h")},
    });
    fixture["payables"]["last"] = json!({"contact": "acme", "amount": 1});
    scene
        .put("/_sandbox/fixture")
        .json(fixture)
        .send()
        .expect(200);
    scene.go_to(ARRIVAL);
    let mut changed: Vec<_> = (1..=270)
        .rev()
        .map(|it| format!("payable_bill_{it}"))
        .collect();
    changed.insert(0, "payable_last".to_owned());
    for id in &changed {
        scene
            .post(&format!("/v1/payables/{id}/submit"))
            .send()
            .expect(200);
    }
    for filter in ["", "&status=approved", "&contactId=contact_acme"] {
        let found = scene.walk(
            &format!("/v1/payables?updatedSince={ARRIVAL}{filter}"),
            100,
            || {},
        );
        assert_eq!(column(&found, "id"), changed, "{filter}");
    }
}

#[test]
fn events_filter_by_a_pattern() {
    let scene = with_history();
    let all = scene.walk("/v1/events", 100, || {});
    for (pattern, start) in [
        ("*", ""),
        ("payable.*", "payable."),
        ("invoice.paid", "invoice.paid"),
    ] {
        let is_wanted = |it: &&Value| it["type"].as_str().unwrap().starts_with(start);
        let wanted: Vec<_> = all.iter().filter(is_wanted).cloned().collect();
        assert!(
            scene.walk(&format!("/v1/events?type={pattern}"), 37, || {}) == wanted
                && !wanted.is_empty()
        );
    }
    for pattern in ["pay*", "paymnt.*", "*.paid"] {
        scene
            .get(&format!("/v1/events?type={pattern}"))
            .send()
            .expect_invalid("type");
    }
}

#[test]
fn an_external_id_finds_what_was_made_with_it_and_stops_no_duplicate() {
    let scene = Scene::new();
    let contact = scene.contact();
    let lines = json!([{"description": "Design", "quantity": 1, "unitPrice": 5}]);
    let (transfer, statement) = (json!({"amount": 5}), "/v1/balance/transactions");
    for (path, list, body) in [
        ("/v1/contacts", "/v1/contacts", json!({"name": "Acme"})),
        (
            "/v1/payables",
            "/v1/payables",
            json!({"contactId": contact, "amount": 5}),
        ),
        (
            "/v1/payments",
            "/v1/payments",
            json!({"contactId": contact, "amount": 5}),
        ),
        (
            "/v1/invoices",
            "/v1/invoices",
            json!({"contactId": contact, "lineItems": lines}),
        ),
        ("/v1/balance/deposits", statement, transfer.clone()),
        ("/v1/balance/withdrawals", statement, transfer),
    ] {
        let make = |id: &str| scene.create(path, with(body.clone(), "externalId", id));
        let (first, _, second) = (make(path), make(&"😀".repeat(2000)), make(path));
        assert_eq!(first["externalId"], path);
        assert_eq!(
            scene.create(path, body.clone()).json.get("externalId"),
            Some(&Value::Null)
        );
        let status = first.string("status");
        let found = scene.list(&format!("{list}?externalId={path}&status={status}"));
        assert_eq!(column(&found, "id"), [second.id(), first.id()]);
        assert!(
            scene
                .list(&format!("{list}?externalId={}", path.to_uppercase()))
                .is_empty()
        );
        scene
            .write(path, with(body, "externalId", " "))
            .send()
            .expect_invalid("externalId");
    }

    scene
        .change(&contact, json!({"externalId": "crm-7"}))
        .expect(200);
    assert_eq!(
        column(&scene.list("/v1/contacts?externalId=crm-7"), "id"),
        [&*contact]
    );
    scene
        .change(&contact, json!({"externalId": null}))
        .expect(200);
    assert!(scene.list("/v1/contacts?externalId=crm-7").is_empty());
}

#[test]
fn a_fixture_gives_external_ids_and_void_payables() {
    let scene = Scene::new();
    let fixture = "
        contacts: {acme: {name: Acme, externalId: 1007}}
        payables: {a: {contact: acme, amount: 5, externalId: x, status: void}}
        payments: {a: {contact: acme, amount: 5, externalId: x}}
        invoices: {a: {contact: acme, lineItems: [{description: A, unitPrice: 5}], externalId: x}}
        deposits: {a: {amount: 5, externalId: x}}
        withdrawals: {b: {amount: 5, externalId: x}}";
    scene
        .put("/_sandbox/fixture")
        .body(fixture)
        .send()
        .expect(200);
    let lists = ["payables", "payments", "invoices", "balance/transactions"];
    let found = lists.map(|it| scene.list(&format!("/v1/{it}?externalId=x")).len());
    assert_eq!(found, [1, 1, 1, 3]);
    assert_eq!(scene.list("/v1/contacts?externalId=1007").len(), 1);
    assert_eq!(scene.status("payable_a"), "void");
}
