//! With no fault set, a client that keeps HTTP's rules loses no answer.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::harness::Server;

#[test]
fn an_offer_to_upgrade_is_answered_with_word_that_the_connection_closes() {
    let server = Server::start();
    let business = server.business();
    let deposit = business
        .post("/v1/balance/deposits")
        .json(json!({"amount": 1}));
    for protocol in ["h2c", "websocket", ""] {
        for (request, status) in [
            (deposit.clone().keyed(), 201),
            (business.get("/v1/balance"), 200),
            (business.get("/nowhere"), 404),
        ] {
            let offer = request.header("Connection", "Upgrade, HTTP2-Settings");
            let reply = offer.header("Upgrade", protocol).send().expect(status);
            assert_eq!(reply.header("connection"), Some("close"));
        }
    }
}

#[test]
fn a_connection_may_be_opened_long_before_its_first_request() {
    let server = Server::start();
    let early = TcpStream::connect(server.address()).unwrap();
    // No clock of ours times a connection. actix's own limit is 5 seconds.
    std::thread::sleep(Duration::from_secs(7));
    let request = server.business().get("/v1/balance");
    request.write_to(early).finish().expect(200);
}

#[test]
fn head_is_get_without_the_body() {
    let server = Server::start();
    let business = server.business();
    for path in [
        "/v1/balance",
        "/accounts",
        "/_sandbox/faults",
        "/openapi.yaml",
        "/docs",
        "/healthz",
        "/pay/1-a",
    ] {
        let mut connection = TcpStream::connect(server.address()).unwrap();
        let token = &business.token;
        write!(
            connection,
            "HEAD {path} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n"
        )
        .unwrap();
        let mut head = String::new();
        connection.read_to_string(&mut head).unwrap();

        let whole = business.get(path).send();
        assert!(
            head.starts_with(&format!("HTTP/1.0 {}", whole.status)),
            "{head}"
        );
        assert!(
            head.contains(&format!("content-length: {}\r\n", whole.text.len())),
            "{head}"
        );
        assert!(head.ends_with("\r\n\r\n"), "{head}");
    }
}

#[test]
fn two_slashes_are_one_even_to_a_key() {
    let server = Server::start();
    let business = server.business();
    for path in [
        "//v1/balance",
        "/v1//balance",
        "//healthz",
        "//_sandbox/clock",
        "//docs",
    ] {
        business.get(path).send().expect(200);
    }
    let deposit = |path| {
        business
            .post(path)
            .json(json!({"amount": 1}))
            .key("k")
            .send()
    };
    deposit("//v1/balance/deposits").expect(201);
    assert!(deposit("/v1/balance/deposits").is_replay());
}
