//! Bodies as tools send them.

use serde_json::json;

use super::tool_call;
use crate::harness::Server;

const DEPOSITS: &str = "/v1/balance/deposits";

#[test]
fn a_byte_order_mark_or_a_whole_float_makes_the_same_request() {
    let server = Server::start();
    let deposit = server.business().post(DEPOSITS).key("k");
    let first = deposit
        .clone()
        .body("\u{feff}{\"amount\": 100.0}")
        .send()
        .expect(201);
    assert_eq!(first["amount"], 100);
    for body in [
        r#"{"amount": 100}"#,
        r#"{"amount": 1e2}"#,
        r#"{"amount": 100.00}"#,
    ] {
        assert!(deposit.clone().body(body).send().is_replay(), "{body}");
    }
    let fraction = server
        .business()
        .post(DEPOSITS)
        .keyed()
        .body(r#"{"amount": 100.5}"#);
    fraction.send().expect_invalid("amount");
}

#[test]
fn controls_and_tools_read_them_too() {
    let server = Server::start();
    let business = server.business();
    let rule = json!({"method": "GET", "path": "/accounts", "phase": "before_reserve", "action": "error", "status": 503.0, "times": 2.0});
    assert_eq!(
        business
            .post("/_sandbox/faults")
            .json(rule)
            .send()
            .expect(201)["times"],
        2
    );

    let deposit = business
        .post(DEPOSITS)
        .keyed()
        .json(json!({"amount": 100.0}));
    let mut call = tool_call::of_request(&deposit);
    call.body.splice(..0, "\u{feff}".bytes());
    assert_eq!(
        tool_call::into_reply(call.send()).expect(201)["amount"],
        100
    );

    let list = json!({"name": "list_payments", "arguments": {"limit": 5.0, "cursor": ""}});
    let call = business
        .post("/mcp?tools=")
        .json(tool_call::message("tools/call", &list));
    tool_call::into_reply(call.send()).expect(200);
}

#[test]
fn another_format_is_refused_by_name_and_leaves_the_key_unused() {
    let server = Server::start();
    let business = server.business();
    for (header, value, body, name) in [
        ("Content-Encoding", "gzip", &b"\x1f\x8b\x08\0"[..], "gzip"),
        ("Content-Encoding", "br", b"\x0b\x02\x80{}\x03", "br"),
        (
            "Content-Type",
            "application/x-www-form-urlencoded; charset=UTF-8",
            b"amount=100",
            "a form",
        ),
        (
            "Content-Type",
            "multipart/form-data; boundary=x",
            b"--x\r\n",
            "multipart",
        ),
        ("Content-Type", "text/xml", b"<amount>100</amount>", "XML"),
    ] {
        for path in [
            DEPOSITS,
            "/accounts/capital/transfer",
            "/_sandbox/faults",
            "/mcp",
        ] {
            let refusal = business
                .post(path)
                .key("k")
                .header(header, value)
                .body(body)
                .send();
            assert!(
                refusal
                    .expect_error(415, "unsupported_media_type")
                    .message()
                    .contains(name)
            );
        }
    }
    // What `curl -d` sends.
    let deposit = business
        .post(DEPOSITS)
        .header("Content-Type", "application/x-www-form-urlencoded");
    let reply = deposit
        .key("k")
        .body(r#"{"amount": 100, "memo": "a=b"}"#)
        .send();
    assert!(!reply.expect(201).is_replay());
}
