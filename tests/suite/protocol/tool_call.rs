//! A REST request as the call of its tool, and the tool's result as a REST reply.

use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use super::routes::ROUTES;
use crate::harness::{Reply, Request};

/// A JSON-RPC request. No two have the same id.
pub fn message(method: &str, params: &Value) -> Value {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

pub fn of_request(rest: &Request) -> Request {
    let (path, query) = rest.path.split_once('?').unwrap_or((&rest.path, ""));
    let (route, in_path) = (ROUTES.iter().filter(|route| route.method == rest.method))
        .find_map(|route| Some((route, route.parameters(path)?)))
        .expect("no route fits");
    let mut arguments = match rest.body.as_slice() {
        [] => json!({}),
        body => serde_json::from_slice(body).unwrap(),
    };
    for (name, value) in in_path {
        arguments[name] = value.into();
    }
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        arguments[&*name] = value.into();
    }
    let mut call =
        Request::new(rest.address, "POST", "/mcp?tools=cleo,penny,sandbox").over_tls(rest.is_tls);
    for (name, value) in &rest.headers {
        match name.as_str() {
            "Idempotency-Key" => arguments["idempotencyKey"] = value.as_str().into(),
            _ => call = call.header(name, value),
        }
    }
    let params = json!({"name": route.name, "arguments": arguments});
    call.json(message("tools/call", &params))
}

/// Anything but a tool's result stays as it is.
pub fn into_reply(mut reply: Reply) -> Reply {
    let result = reply["result"].clone();
    let Some(status) = result["_meta"]["playmoney/status"].as_u64() else {
        return reply;
    };
    assert_eq!(reply.status, 200);
    reply.status = status.try_into().unwrap();
    reply.text = result["content"][0]["text"].as_str().unwrap().into();
    reply.json = serde_json::from_str(&reply.text).unwrap();
    assert_eq!(result["isError"], status >= 400);
    let structured = (status < 400).then_some(&reply.json);
    assert_eq!(result.get("structuredContent"), structured);

    for (header, member) in [
        ("location", "playmoney/location"),
        ("retry-after", "playmoney/retryAfter"),
        ("idempotent-replayed", "playmoney/replayed"),
    ] {
        if let Some(value) = result["_meta"].get(member).filter(|&it| *it != false) {
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            reply.headers.push((header.to_owned(), text));
        }
    }
    reply
}
