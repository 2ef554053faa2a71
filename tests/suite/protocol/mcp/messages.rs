//! The answers that the MCP specification sets.

use serde_json::json;

use super::{ask, call};
use crate::harness::Server;
use crate::protocol::tool_call::message;

#[test]
fn an_earlier_revision_starts_with_initialize_and_gets_no_session() {
    let server = Server::start();
    let business = server.business();
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let client = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
        let reply = ask(&business, "/mcp", "initialize", &hello).expect(200);
        assert_eq!(reply["result"]["protocolVersion"], version);
        assert_eq!(reply["result"]["serverInfo"]["name"], "playmoney");
        assert!(reply["result"]["capabilities"]["tools"].is_object());
        assert_eq!(reply.header("mcp-session-id"), None);
    }
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    business.post("/mcp").json(ready).send().expect(202);
}

#[test]
fn revision_2026_07_28_needs_no_handshake_and_its_headers_must_fit_the_message() {
    let server = Server::start();
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let request = (server.business().post("/mcp"))
        .header("MCP-Protocol-Version", "2026-07-28")
        .header("Mcp-Method", "tools/call")
        .json(message(
            "tools/call",
            &json!({"name": "get_balance", "_meta": meta}),
        ));
    let naming = |tool| request.clone().header("Mcp-Name", tool).send();
    let result = &naming("get_balance").expect(200)["result"];
    assert_eq!(result["resultType"], "complete");
    assert_eq!(result["structuredContent"]["available"], 1_000_000);
    naming("list_payments").expect(400);
}

#[test]
fn an_unknown_revision_is_a_400() {
    let server = Server::start();
    let list = server.business().post("/mcp");
    let list = list.json(message("tools/list", &json!({})));
    let refusal = list.header("MCP-Protocol-Version", "1999-01-01").send();
    assert!(refusal.expect(400).text.contains("1999-01-01"));
}

#[test]
fn a_get_for_an_event_stream_is_a_405() {
    let server = Server::start();
    let business = server.business();
    let stream = business.get("/mcp").header("Accept", "text/event-stream");
    for request in [
        stream,
        business.delete("/mcp"),
        server.request("GET", "/mcp"),
    ] {
        let refusal = request.send().expect_error(405, "method_not_allowed");
        assert_eq!(refusal.header("allow"), Some("POST"));
    }
}

#[test]
fn a_malformed_message_gets_its_json_rpc_error() {
    let server = Server::start();
    let business = server.business();
    let tool = |params| message("tools/call", &params).to_string();
    for (body, status, code) in [
        ("{".to_owned(), 400, -32700),
        ("[".repeat(100_000), 400, -32700),
        (r#"{"id": 1}"#.to_owned(), 400, -32600),
        (message("no/such", &json!({})).to_string(), 200, -32601),
        (tool(json!({})), 200, -32602),
        (
            tool(json!({"name": "get_balance", "arguments": []})),
            200,
            -32602,
        ),
        (tool(json!({"name": "no_such_tool"})), 200, -32602),
    ] {
        let reply = business.post("/mcp").body(body).send().expect(status);
        assert_eq!(reply["error"]["code"], code, "{reply:?}");
    }
}

#[test]
fn a_hosted_server_lists_tools_only_for_a_token_that_it_knows() {
    let server = Server::with_flags(&["--admin-token", "the-admin-token-of-this-test"]);
    let list = |business| ask(&business, "/mcp", "tools/list", &json!({}));
    let refusal = list(server.business()).expect_error(401, "unauthorized");
    assert_eq!(refusal.header("www-authenticate"), Some("Bearer"));

    let admin = server.business_of("the-admin-token-of-this-test");
    let open = json!({"name": "sandbox_create_business"});
    let opened = ask(&admin, "/mcp?tools=sandbox", "tools/call", &open);
    let token = opened["result"]["structuredContent"]["token"].as_str();
    list(server.business_of(token.unwrap())).expect(200);
}

#[test]
fn a_page_from_another_origin_is_a_403() {
    let server = Server::start();
    let request = server.business().post("/mcp");
    let foreign = request.header("Origin", "https://elsewhere.example");
    foreign.send().expect_error(403, "forbidden");
}

#[test]
fn arguments_over_1_mib_are_refused() {
    let server = Server::start();
    let business = server.business();
    let large = json!({"name": "a".repeat(1 << 20)});
    call(&business, "create_contact", &large).expect_error(413, "payload_too_large");
    let huge = business.post("/mcp").header("Content-Length", "2000000");
    huge.send().expect_error(413, "payload_too_large");
}
