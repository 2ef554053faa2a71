//! A bad body gets a 400 that names the cause, and changes nothing.

use serde_json::json;

use super::client::over_each_transport;
use crate::harness::{Business, Reply, Server};

/// The 400 for a deposit with this body.
#[track_caller]
fn refusal(business: &Business, body: impl Into<Vec<u8>>) -> Reply {
    let deposit = business.post("/v1/balance/deposits").keyed().body(body);
    let refusal = deposit.send().expect_error(400, "validation_error");
    assert_eq!(business.read("/v1/balance")["incoming"], 0);
    refusal
}

#[test]
fn a_body_that_is_not_a_json_object_is_refused() {
    let server = Server::start();
    let business = server.business();
    for (body, cause) in [
        (&b"amount=100"[..], "not valid JSON"),
        (br#"{"amount": 100"#, "not valid JSON"),
        (br#"{"amount": 100} {}"#, "not valid JSON"),
        (b"{\"amount\": 100, \"memo\": \"\xff\"}", "not valid JSON"),
        (b"{\"amount\": 100, \"memo\": \"\0\"}", "not valid JSON"),
        (br#"{"amount": 100, "memo": "\ud800"}"#, "not valid JSON"),
        (br#"{"amount": 1e999}"#, "out of range"),
        (
            br#"{"$serde_json::private::RawValue": "{\"amount\": 1}"}"#,
            "reserved name",
        ),
        (b"[100]", "must be a JSON object"),
        (b"null", "must be a JSON object"),
    ] {
        let refusal = refusal(&business, body);
        assert!(refusal.message().contains(cause), "{refusal:?}");
    }
}

#[test]
fn a_deeply_nested_body_is_refused() {
    let server = Server::start();
    let business = server.business();
    for depth in [20, 100_000] {
        for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
            let nest = format!("{}1{}", open.repeat(depth), close.repeat(depth));
            let refusal = refusal(&business, format!(r#"{{"amount": 1, "memo": {nest}}}"#));
            assert!(refusal.message().contains("nested"), "{refusal:?}");
        }
    }
}

#[test]
fn a_number_that_parsing_would_round_is_refused() {
    let server = Server::start();
    let business = server.business();
    for amount in ["100.000000000000000001", "99999999999999999999999"] {
        refusal(&business, format!(r#"{{"amount": {amount}}}"#)).expect_invalid("amount");
    }
}

#[test]
fn a_member_that_is_given_twice_is_refused() {
    let server = Server::start();
    let refusal = refusal(&server.business(), r#"{"amount": 1, "amount": 2}"#);
    assert!(refusal.message().contains("`amount` twice"), "{refusal:?}");
}

#[test]
fn a_bad_field_is_refused_by_name() {
    over_each_transport(|client| {
        for (body, field, cause) in [
            (json!({}), "amount", "required"),
            (json!({"amount": 12.5}), "amount", "cents"),
            (json!({"amount": "100"}), "amount", "cents"),
            (json!({"amount": 0}), "amount", "more than zero"),
            (json!({"amount": 1_000_000_000_001_i64}), "amount", "000"),
            (json!({"amount": u64::MAX}), "amount", "000"),
            (json!({"amount": 1, "memo": "a\0b"}), "memo", "NUL"),
            (
                json!({"amount": 1, "memo": "é".repeat(2001)}),
                "memo",
                "2000",
            ),
            (json!({"amount": 1, "memo": 7}), "memo", "string"),
            (json!({"amount": 1, "meno": "a"}), "meno", "`memo`"),
            (json!({"amount": 1, "a\0": 1}), "a\0", "not a field"),
        ] {
            let deposit = client.post("/v1/balance/deposits").keyed().json(body);
            let refusal = client.send(&deposit).expect_invalid(field);
            assert!(refusal.message().contains(cause), "{refusal:?}");
        }
        assert_eq!(client.read("/v1/balance")["incoming"], 0);
    });
}

#[test]
fn text_of_2000_characters_comes_back_as_it_was_sent() {
    over_each_transport(|client| {
        let memo = "'\"\\<é💸\n;".repeat(250);
        let deposit = client.deposit(1).json(json!({"amount": 1, "memo": memo}));
        let created = client.send(&deposit.keyed()).expect(201);
        assert_eq!(
            client.read(created.header("location").unwrap())["memo"],
            memo
        );
    });
}

#[test]
fn a_body_may_have_1_mib_and_no_more_even_when_it_is_chunked() {
    let server = Server::start();
    let create = server.business().post("/v1/contacts");
    let padded = |length: usize| r#"{"name": "A"}"#.to_owned() + &" ".repeat(length - 13);
    create.clone().body(padded(1 << 20)).send().expect(201);

    let too_large = padded((1 << 20) + 1);
    let refusal = create.body(too_large.clone()).send();
    let refusal = refusal.expect_error(413, "payload_too_large");
    assert!(refusal.message().contains("1 MiB"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, too_large).unwrap();
    let chunked = std::process::Command::new("curl")
        .args([
            "-s",
            "--noproxy",
            "*",
            "-H",
            "Authorization: Bearer chunked",
        ])
        .args(["-H", "Transfer-Encoding: chunked", "--data-binary"])
        .arg(format!("@{}", file.path().display()))
        .arg(server.url() + "/v1/contacts")
        .output();
    assert_eq!(
        String::from_utf8(chunked.unwrap().stdout).unwrap(),
        refusal.text
    );
}
