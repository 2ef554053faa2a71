//! `GET /_sandbox/requests`

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::steps::{column, lose};
use crate::harness::Server;

#[test]
fn it_tells_what_each_call_did_and_whether_the_client_heard() {
    let server = Server::start();
    let business = server.business();
    let transfer = business.transfer("1.00").key("k");
    lose(transfer.clone(), "before_reserve:drop");
    lose(transfer.clone(), "after_commit:truncate");
    let replay = transfer.send();
    business.transfer("0").send().expect(400);

    let calls = business.list("/_sandbox/requests");
    let told = |it: &serde_json::Value| json!([it["outcome"], it["fault"], it["answerSent"]]);
    assert_eq!(
        calls.iter().rev().map(told).collect::<Vec<_>>(),
        [
            json!(["not_run", "before_reserve:drop", false]),
            json!(["executed", "after_commit:truncate", false]),
            json!(["replayed", null, true]),
            json!(["refused", null, true]),
        ]
    );
    assert_eq!(calls[1]["id"].as_str(), replay.header("request-id"));
    assert_eq!(calls[1]["requestBody"]["amount"], "1.00");
    assert_eq!(calls[1]["responseBody"], replay.json);
}

#[test]
fn filters_narrow_it_and_pages_walk_it() {
    let server = Server::start();
    let business = server.business();
    business.transfer("1.00").key("a").send().expect(201);
    business.transfer("0").key("b").send().expect(400);
    business.look_at("/v1/balance");
    server.business().look_at("/v1/balance");

    for (filter, total) in [
        ("", 3),
        ("method=post", 2),
        ("path=/v1/balance", 1),
        ("key=a", 1),
        ("status=400", 1),
        ("key=a&status=400", 0),
    ] {
        let page = business.read(&format!("/_sandbox/requests?{filter}"));
        assert_eq!(page["total"], total, "{filter}");
        assert_eq!(page.data().len(), total, "{filter}");
    }
    let cursor = business
        .read("/_sandbox/requests?limit=2")
        .string("nextCursor");
    let rest = business.read(&format!("/_sandbox/requests?cursor={cursor}"));
    assert_eq!(column(&rest["data"], "key"), ["a"]);
}

#[test]
fn wait_blocks_until_enough_calls_have_arrived_and_a_held_one_counts() {
    let server = Server::start();
    let business = server.business();
    let waiting = business.get("/_sandbox/requests?count=2&wait=100").start();
    business.look_at("/v1/balance");
    let held = business
        .transfer("1.00")
        .fault("before_reserve:hold")
        .start();
    assert_eq!(
        column(&waiting.finish()["data"], "outcome"),
        ["running", "executed"]
    );

    business.release(&business.await_hold());
    held.finish().expect(201);
    let journal = business.read("/_sandbox/requests?count=3&wait=0.05");
    assert_eq!(
        column(&journal["data"], "outcome"),
        ["executed", "executed"]
    );
}

#[test]
fn account_numbers_and_secrets_are_masked_however_they_are_sent() {
    const NUMBER: &str = "987654321012";
    let server = Server::start();
    let business = server.business();
    business.contact_with_account(NUMBER);
    let endpoint = business
        .post("/v1/webhook-endpoints")
        .json(json!({"url": "inbox:app"}));
    let secret = endpoint.send().expect(201).string("secret");
    let misnamed = json!({"accounts": [{"Account_Number": NUMBER}], "note": secret});
    let oversized = json!({"accountNumber": NUMBER, "padding": "x".repeat(100_000)});
    for body in [
        misnamed.to_string(),
        oversized.to_string(),
        json!(misnamed.to_string()).to_string(),
        format!("accountNumber={NUMBER}&secret={secret}"),
    ] {
        business.post("/v1/contacts").body(body).send().expect(400);
    }

    let journal = business.read("/_sandbox/requests");
    assert_eq!(journal["total"], 6);
    assert!(
        !journal.text.contains(NUMBER) && !journal.text.contains("whsec_"),
        "{journal:?}"
    );
    assert!(journal.text.len() < 20_000, "a large body is abridged");
}

#[test]
fn it_keeps_the_newest_ten_thousand_and_the_audit_admits_what_it_missed() {
    let server = Server::with_flags(&["--quiet"]);
    let business = server.business();
    let call = format!(
        "GET /v1/balance HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n",
        business.token
    );
    let send_a_hundred = || {
        let mut connection = TcpStream::connect(server.address()).unwrap();
        let all_but_last = format!("{call}\r\n").repeat(99);
        write!(connection, "{all_but_last}{call}Connection: close\r\n\r\n").unwrap();
        connection.read_to_end(&mut Vec::new()).unwrap();
    };
    std::thread::scope(|threads| {
        for _ in 0..17 {
            threads.spawn(|| (0..6).for_each(|_| send_a_hundred()));
        }
    });

    let journal = business.read("/_sandbox/requests");
    assert_eq!(journal["data"][0]["sequence"], 10_200);
    assert_eq!(
        (&journal["total"], &journal["truncated"]),
        (&json!(10_000), &json!(true))
    );
    business.expect_findings(["journal_truncated"]);
    assert_eq!(business.read("/_sandbox/audit?since=200")["passed"], true);
}

#[test]
fn a_tool_call_is_journaled_and_a_query_is_masked() {
    let server = Server::start();
    let business = server.business();
    let params =
        json!({"name": "create_deposit", "arguments": {"amount": 1, "idempotencyKey": "k"}});
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    business.post("/mcp").json(call).send().expect(200);
    business
        .get("/v1/contacts?limit=1&accountNumber=987654321")
        .send()
        .expect(400);

    let journal = business.list("/_sandbox/requests");
    assert_eq!(journal[0]["query"], "limit=1&accountNumber=****");
    let seen = ["transport", "path", "key", "outcome"].map(|name| &journal[1][name]);
    assert_eq!(seen, ["mcp", "/v1/balance/deposits", "k", "executed"]);
}

#[test]
fn a_deep_body_leaves_the_journal_readable() {
    let server = Server::start();
    let business = server.business();
    let deep = format!(r#"{{"name": {}{}}}"#, "[".repeat(126), "]".repeat(126));
    business.post("/v1/contacts").body(deep).send().expect(400);
    assert_eq!(business.list("/_sandbox/requests")[0]["status"], 400);
}

#[test]
fn a_path_filter_that_could_match_nothing_is_refused() {
    let server = Server::start();
    let template = server
        .business()
        .get("/_sandbox/requests?path=/v1/payments/%7Bid%7D");
    template.send().expect_invalid("path");
}
