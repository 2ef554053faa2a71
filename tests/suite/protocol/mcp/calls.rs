//! Calling tools: keys across transports, arguments, and errors that an agent can act on.

use serde_json::json;

use super::{ask, call};
use crate::harness::Server;
use crate::protocol::client::Write::{CleoMoney, CleoOther, Penny};
use crate::protocol::client::{Client, KeyAnswer, Transport, WRITES, answer_to};
use crate::protocol::tool_call;

#[test]
fn a_key_used_through_one_transport_conflicts_through_the_other() {
    let server = Server::start();
    for write in WRITES {
        let agent = Client::new(&server, Transport::Mcp);
        let [rest_first, tool_first] = ["rest", "tool"].map(|key| agent.write(write).key(key));
        rest_first.send().expect_ran();
        agent.send(&rest_first).expect_mismatch(write);
        agent.send(&tool_first).expect_ran();
        let refusal = tool_first.send().expect_mismatch(write);
        assert!(refusal.message().contains("MCP tool"));
        assert_eq!(agent.effects(write), 2);
    }
}

#[test]
fn a_cancellation_does_not_stop_a_write_that_has_started() {
    let server = Server::start();
    let agent = Client::new(&server, Transport::Mcp);
    let pay = agent.write(CleoMoney).key("k").fault("after_reserve:hold");
    let pay = tool_call::of_request(&pay);
    let sent: serde_json::Value = serde_json::from_slice(&pay.body).unwrap();
    let (pending, hold) = (pay.start(), agent.await_hold());
    let params = json!({"requestId": sent["id"]});
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params});
    agent.post("/mcp").json(cancel).send().expect(202);
    agent.release(&hold);
    answer_to(pending).expect_ran();
    assert_eq!(agent.effects(CleoMoney), 1);
}

#[test]
fn a_list_tool_takes_its_filters_limit_and_cursor() {
    let server = Server::start();
    let business = server.business();
    let [ours, theirs] = [(); 2].map(|()| business.contact());
    for (contact, cents) in [(&ours, 1), (&ours, 2), (&theirs, 3), (&ours, 4)] {
        business.payment(contact, cents).keyed().send().expect(201);
    }
    let mut arguments = json!({"contactId": ours, "limit": 2, "cursor": null});
    for expected in [&[4, 2][..], &[1]] {
        let page = call(&business, "list_payments", &arguments).expect(200);
        let amounts: Vec<_> = page.data().iter().map(|it| it["amount"].clone()).collect();
        assert_eq!(amounts, expected);
        arguments["cursor"] = page["nextCursor"].clone();
    }
    assert!(arguments["cursor"].is_null());
}

#[test]
fn an_argument_that_rest_has_in_its_path_or_a_header_is_checked_by_name() {
    let server = Server::start();
    let business = server.business();
    for (tool, arguments, field) in [
        ("get_payment", json!({}), "paymentId"),
        ("get_payment", json!({"paymentId": 7}), "paymentId"),
        (
            "create_deposit",
            json!({"amount": 1, "idempotencyKey": 7}),
            "idempotencyKey",
        ),
        (
            "create_deposit",
            json!({"amount": 1, "idempotencyKey": null}),
            "idempotencyKey",
        ),
        (
            "create_deposit",
            json!({"amount": 1, "idempotencyKey": "a\nb"}),
            "idempotencyKey",
        ),
    ] {
        call(&business, tool, &arguments).expect_invalid(field);
    }
}

#[test]
fn arguments_that_the_sdk_would_read_loosely_are_refused_as_over_rest() {
    let server = Server::start();
    let business = server.business();
    for amount in ["1.00000000000000000001", r#"1, "amount": 2"#] {
        let arguments = json!({"amount": "AMOUNT", "idempotencyKey": "k"});
        let params = json!({"name": "create_deposit", "arguments": arguments});
        let message = tool_call::message("tools/call", &params).to_string();
        let request = business
            .post("/mcp")
            .body(message.replace(r#""AMOUNT""#, amount));
        let refusal = tool_call::into_reply(request.send()).expect(400);
        assert!(refusal.message().contains("`amount`"), "{refusal:?}");
    }
}

#[test]
fn every_error_ends_by_saying_what_to_do_next() {
    let server = Server::start();
    let agent = Client::new(&server, Transport::Mcp);
    let pay = |key| agent.write(CleoMoney).key(key);
    agent.lose(&pay("died"), "after_reserve:die");
    let failing = |request: crate::harness::Request| request.fault("before_reserve:error");
    for (request, next) in [
        (
            pay("died"),
            "wait 1 s, then repeat this call with the same idempotencyKey",
        ),
        (pay("a").fault("before_reserve:error:429:9"), "wait 9 s"),
        (
            pay("b").fault("after_commit:error"),
            "look with list_payments",
        ),
        (pay("b"), "look with list_payments"),
        (
            pay("c").fault("after_commit:error:502:bank_down"),
            "repeat this call with the same",
        ),
        (
            agent.write(CleoOther).key("b"),
            "to retry, repeat the first call exactly",
        ),
        (
            agent.write_of(CleoMoney, -1).keyed(),
            "correct the arguments, then call again with a new",
        ),
        (
            agent.write_of(Penny, 9_999_999).keyed(),
            "once the cause is cured",
        ),
        (
            failing(agent.post("/cards/virtual")),
            "look before you repeat",
        ),
        (failing(agent.get("/v1/balance")), "repeat this call."),
    ] {
        let refusal = agent.send(&request);
        assert!(
            refusal.message().contains(&format!(" Next: {next}")),
            "{refusal:?}"
        );
    }
}

#[test]
fn a_fixture_is_loaded_from_the_argument_document() {
    let server = Server::start();
    let business = server.business();
    let load = |arguments| {
        let params = json!({"name": "sandbox_load_fixture", "arguments": arguments});
        tool_call::into_reply(ask(&business, "/mcp?tools=sandbox", "tools/call", &params))
    };
    load(json!({"document": "balance: 5"})).expect(200);
    load(json!({"document": "balance: 6", "seed": 1})).expect_invalid("seed");
    assert_eq!(business.available(), 5);
}
