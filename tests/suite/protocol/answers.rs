//! What every answer has, the framework's own included.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value, json};

use super::client::over_each_transport;
use crate::harness::{OPERATING, RESERVE, Server};

#[test]
fn every_error_has_one_shape_and_a_request_id_of_its_own() {
    let server = Server::start();
    let business = server.business();
    let mut ids = HashSet::new();
    for (request, status, code) in [
        (business.post("/v1/contacts"), 400, "validation_error"),
        (server.request("GET", "/v1/balance"), 401, "unauthorized"),
        (
            server.request("GET", "/_sandbox/clock"),
            401,
            "unauthorized",
        ),
        (business.get("/v1/nothing"), 404, "not_found"),
        (
            business.get("/v1/contacts/contact_nobody"),
            404,
            "not_found",
        ),
        (business.put("/v1/payments"), 405, "method_not_allowed"),
        (business.post("/healthz"), 405, "method_not_allowed"),
        (business.transfer("99999"), 422, "insufficient_funds"),
        (
            business.transfer("1").fault("before_reserve:error"),
            500,
            "internal_error",
        ),
    ] {
        let reply = request.send().expect_error(status, code);
        assert_eq!(reply.header("content-type"), Some("application/json"));
        let details = reply["error"]["details"].as_array().unwrap();
        let shape =
            json!({"error": {"code": code, "message": reply.message(), "details": details}});
        assert_eq!(reply.json, shape);
        assert!(reply.message().ends_with('.'), "{reply:?}");
        assert!(ids.insert(reply.header("request-id").unwrap().to_owned()));
    }
}

#[test]
fn a_405_names_the_methods_that_the_path_takes() {
    let server = Server::start();
    let refusal = server.business().delete("/v1/payments").send().expect(405);
    assert_eq!(refusal.header("allow"), Some("POST, GET"));
}

#[test]
fn the_request_id_is_that_of_the_call_in_the_journal() {
    over_each_transport(|client| {
        let reply = client.send(&client.deposit(1).key("k"));
        let entry = client.await_arrivals("k", 1);
        assert_eq!(reply.header("request-id"), entry["id"].as_str());
        assert_eq!(
            entry["transport"],
            format!("{:?}", client.transport).to_lowercase()
        );
    });
}

#[test]
fn a_json_body_is_read_whatever_its_content_type() {
    let server = Server::start();
    let create = server
        .business()
        .post("/v1/contacts")
        .body(r#"{"name": "A"}"#);
    create.send().expect(201);
    let form = create.header("Content-Type", "application/x-www-form-urlencoded");
    form.send().expect(201);
}

#[test]
fn a_field_in_the_wrong_place_is_refused_by_name() {
    let server = Server::start();
    let business = server.business();
    let archive = business.post(&format!("/v1/contacts/{}/archive", business.contact()));
    for (request, field) in [
        (business.get("/v1/payments?state=pending"), "state"),
        (business.get("/v1/payments?limit=1&limit=2"), "limit"),
        (
            business.get("/v1/payments").json(json!({"limit": 1})),
            "limit",
        ),
        (business.get("/v1/payments/payment_%00"), "paymentId"),
        (business.post("/v1/contacts?name=A"), "name"),
        (
            archive.json(json!({"contactId": "contact_other"})),
            "contactId",
        ),
    ] {
        request.send().expect_invalid(field);
    }
}

#[test]
fn pennys_own_curl_example_runs_with_only_its_base_url_changed() {
    const EXAMPLE: &str = r#"curl -X POST https://sandbox.api.thepennyinc.com/accounts/capital/transfer \
      -H "Authorization: Bearer YOUR_ACCESS_TOKEN" \
      -H "Idempotency-Key: 3f29c1a2-8b7e-4e51-9a2e-2b6a1c9d7e10" \
      -H "Content-Type: application/json" \
      -d '{
        "from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21",
        "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
        "amount": "100.00",
        "currency": "USD",
        "description": "Weekly operating float",
        "client_reference": "float-run-2026-09-09-00042"
      }'"#;
    let server = Server::start();
    let command = EXAMPLE.replace("https://sandbox.api.thepennyinc.com", &server.url());
    assert!(!command.contains("https:"));
    let run = || {
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &command]).env("no_proxy", "*").output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()
    };
    let first = run();
    assert_eq!(run(), first);

    let business = server.business_of("YOUR_ACCESS_TOKEN");
    let sides = "/transactions/by-client-reference?client_reference=float-run-2026-09-09-00042";
    let made = ["destination_transaction", "source_transaction"].map(|side| first[side].clone());
    assert_eq!(business.list(sides), made);
    let balance = |id| business.read(&format!("/accounts/{id}")).string("balance");
    assert_eq!([OPERATING, RESERVE].map(balance), ["9900.00", "100.00"]);
}

#[test]
fn a_wrong_path_is_told_the_route_that_it_most_likely_meant() {
    let server = Server::start();
    let business = server.business();
    for (tried, meant) in [
        ("/payables", "POST /v1/payables,"),
        ("/v1/payment", "POST /v1/payments,"),
        (
            "/v1/payables/payable_rent/approve",
            "POST /_sandbox/payables/{id}/approve",
        ),
        (
            "/v1/payables/payable_rent/retry",
            "POST /v1/payables/{payableId}/retry-payment",
        ),
        ("/capital/transfer", "POST /accounts/capital/transfer"),
    ] {
        let refusal = business.post(tried).send().expect_error(404, "not_found");
        assert!(refusal.text.contains(meant), "{}", refusal.text);
    }
}
