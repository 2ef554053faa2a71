//! Token, rate limit, body size, the key's form, fingerprint, the key's state, validation.

use serde_json::json;

use super::client::Write::{CleoMoney, Penny};
use super::client::{Client, KeyAnswer, Transport, WRITES, for_each_write, over_each_transport};
use crate::harness::{Request, Server};

const OVER_THE_LIMIT: usize = (1 << 20) + 1;

/// Sends new requests, under a limit of one a second, until one is limited, and returns that one.
fn until_limited(client: &Client, request: impl Fn() -> Request) -> Request {
    client.configure(json!({"rateLimit": 1}));
    let mut sent = (0..100).map(|_| request()).map(|it| (client.send(&it), it));
    let (refusal, request) = sent.find(|(reply, _)| reply.status == 429).unwrap();
    assert_eq!(refusal.code(), "rate_limited");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    request
}

/// Announces an oversized body, which the server refuses unread.
fn oversized(request: Request) -> Request {
    request.header("Content-Length", &OVER_THE_LIMIT.to_string())
}

#[test]
fn the_token_is_checked_first() {
    let server = Server::start();
    let keyless = oversized(server.request("POST", "/v1/payments"));
    keyless.send().expect_error(401, "unauthorized");
}

#[test]
fn the_rate_limit_comes_before_the_bodys_size() {
    let server = Server::start();
    let client = Client::new(&server, Transport::Rest);
    let _ = until_limited(&client, || oversized(client.write(Penny)));
}

#[test]
fn the_rate_limit_comes_before_the_keys_form_and_before_a_replay() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        client.send(&pay).expect_ran();
        let _ = until_limited(client, || pay.clone());
        let _ = until_limited(client, || client.write(CleoMoney));
    });
}

#[test]
fn a_429_is_not_stored() {
    for_each_write(&WRITES, |client, write| {
        let limited = until_limited(client, || client.write(write).keyed());
        client.configure(json!({"rateLimit": null}));
        client.send(&limited).expect_ran();
    });
}

#[test]
fn controls_and_the_tests_own_calls_are_not_rate_limited() {
    over_each_transport(|client| {
        let limited = until_limited(client, || client.get("/v1/balance"));
        let own = limited.header("Playmoney-Role", "test");
        for reply in client.race([own.clone(), own, client.get("/_sandbox/clock")]) {
            reply.expect(200);
        }
    });
}

#[test]
fn the_bodys_size_comes_before_the_keys_form_and_uses_no_key() {
    let server = Server::start();
    let client = Client::new(&server, Transport::Rest);
    let pay = client.write(CleoMoney);
    for request in [pay.clone(), pay.clone().key("k")] {
        let refusal = oversized(request).send();
        refusal.expect_error(413, "payload_too_large");
    }
    pay.key("k").send().expect_ran();
}

#[test]
fn the_keys_form_comes_before_validation() {
    over_each_transport(|client| {
        let refusal = client.send(&client.write_of(CleoMoney, -1));
        refusal.expect_invalid(client.key_field());
    });
}

#[test]
fn the_fingerprint_comes_before_validation() {
    for_each_write(&WRITES, |client, write| {
        client.send(&client.write(write).key("k")).expect_ran();
        let invalid = client.write(write).key("k").json(json!({"unknown": 1}));
        client.send(&invalid).expect_mismatch(write);
    });
}

#[test]
fn the_keys_state_comes_before_the_state_refusals() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        let first = client.send(&pay);
        client.configure(json!({"paymentsLocked": true}));
        client.send(&pay).expect_replay_of(&first);
    });
}
