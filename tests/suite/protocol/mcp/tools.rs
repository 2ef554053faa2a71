//! Which tools a client sees, and what it is told about them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{ask, call};
use crate::harness::{Business, Server};
use crate::protocol::routes::ROUTES;

fn tools(business: &Business, endpoint: &str) -> Vec<Value> {
    let reply = ask(business, endpoint, "tools/list", &json!({})).expect(200);
    reply["result"]["tools"].as_array().unwrap().clone()
}

fn every_tool() -> Vec<Value> {
    let server = Server::start();
    tools(&server.business(), "/mcp?tools=cleo,penny,sandbox")
}

fn named<'a>(tools: &'a [Value], name: &str) -> &'a Value {
    tools.iter().find(|tool| tool["name"] == name).unwrap()
}

#[test]
fn every_operation_is_a_tool_and_the_query_chooses_among_them() {
    let server = Server::start();
    let business = server.business();
    let dialect = |template: &str| match template.split('/').nth(1) {
        Some("v1") => "cleo",
        Some("_sandbox") => "sandbox",
        _ => "penny",
    };
    for (query, chosen) in [
        ("", "cleo"),
        ("?tools=penny", "penny"),
        ("?tools=sandbox&tools=cleo", "cleo sandbox"),
        ("?tools=cleo,penny,sandbox", "cleo penny sandbox"),
    ] {
        let tools = tools(&business, &format!("/mcp{query}"));
        let listed: BTreeSet<_> = tools
            .iter()
            .map(|it| it["name"].as_str().unwrap())
            .collect();
        let routes = ROUTES
            .iter()
            .filter(|it| chosen.contains(dialect(&it.template)));
        assert_eq!(listed, routes.map(|it| it.name.as_str()).collect());
    }
}

#[test]
fn a_choice_of_tools_that_is_misspelled_is_refused() {
    let server = Server::start();
    for (query, field) in [("tools=pennny", "tools"), ("tool=cleo", "tool")] {
        let list = ask(
            &server.business(),
            &format!("/mcp?{query}"),
            "tools/list",
            &json!({}),
        );
        list.expect_invalid(field);
    }
}

#[test]
fn a_hidden_control_cannot_be_called_by_name() {
    let server = Server::start();
    let business = server.business();
    business.contact();
    let refusal = call(&business, "sandbox_reset", &json!({}));
    assert_eq!(refusal["error"]["code"], -32602);
    assert_eq!(business.list("/v1/contacts").len(), 1);
}

#[test]
fn every_tool_has_a_description_and_object_schemas_that_stand_alone() {
    for tool in every_tool() {
        let name = &tool["name"];
        assert!(
            tool["description"].as_str().unwrap().ends_with('.'),
            "{name}"
        );
        assert_eq!(tool["inputSchema"]["type"], "object", "{name}");
        assert!(tool["inputSchema"]["properties"].is_object(), "{name}");
        assert!(!tool.to_string().contains("$ref"), "{name}");
        let route = ROUTES.iter().find(|route| *name == route.name).unwrap();
        if route.method != "DELETE" {
            assert_eq!(tool["outputSchema"]["type"], "object", "{name}");
        }
    }
}

#[test]
fn a_tools_schema_says_whether_it_takes_a_key_and_how_long() {
    let tools = every_tool();
    for (name, longest, is_required) in [
        ("create_payment", json!(64), true),
        ("cancel_payment", json!(64), true),
        ("create_contact", json!(64), false),
        ("penny_transfer", json!(255), false),
        ("penny_create_card", Value::Null, false),
        ("create_webhook_endpoint", Value::Null, false),
        ("list_payments", Value::Null, false),
    ] {
        let input = &named(&tools, name)["inputSchema"];
        assert_eq!(
            input["properties"]["idempotencyKey"]["maxLength"], longest,
            "{name}"
        );
        let required = input["required"].to_string();
        assert_eq!(required.contains("idempotencyKey"), is_required, "{name}");
    }
}

#[test]
fn hints_say_what_only_reads_what_cannot_be_undone_and_what_is_safe_to_repeat() {
    let tools = every_tool();
    for (name, expected) in [
        ("list_payments", [true, false, true]),
        ("create_contact", [false, false, false]),
        ("create_payment", [false, true, true]),
        ("penny_transfer", [false, true, false]),
        ("void_invoice", [false, true, false]),
        ("delete_bank_account", [false, true, true]),
    ] {
        let hints = &named(&tools, name)["annotations"];
        let told = ["readOnlyHint", "destructiveHint", "idempotentHint"].map(|it| &hints[it]);
        assert_eq!(told, expected, "{name}");
    }
}
