//! What is MCP's alone. The rules that it shares with REST are tested over both, beside this.

mod calls;
mod messages;
mod stdio;
mod tools;

use serde_json::{Value, json};

use super::tool_call::{into_reply, message};
use crate::harness::{Business, Reply};

/// Sends one JSON-RPC request to `endpoint`.
fn ask(business: &Business, endpoint: &str, method: &str, params: &Value) -> Reply {
    business.post(endpoint).json(message(method, params)).send()
}

/// Calls one of the tools that a client gets by default.
fn call(business: &Business, name: &str, arguments: &Value) -> Reply {
    let params = json!({"name": name, "arguments": arguments});
    into_reply(ask(business, "/mcp", "tools/call", &params))
}
