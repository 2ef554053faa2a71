//! Tokens, and the businesses that they keep apart.

use serde_json::json;

use super::client::Write::{CleoMoney, Penny};
use super::client::{Client, KeyAnswer, TRANSPORTS, Transport, over_each_transport};
use crate::harness::{Database, OPERATING, RESERVE, Request, Server, playmoney};

#[test]
fn a_missing_invalid_or_live_token_is_refused_with_the_reason() {
    over_each_transport(|client| {
        let anonymous = Request::new(client.get("/").address, "GET", "/v1/balance");
        let with = |value| anonymous.clone().header("Authorization", value);
        for (request, reason) in [
            (anonymous.clone(), "Authorization: Bearer"),
            (with("Bearer "), "Authorization: Bearer"),
            (with("Basic YTpi"), "Authorization: Bearer"),
            (with("Bearer invalid-1"), "`invalid`"),
            (with("Bearer sk_live_1"), "`_live_`"),
        ] {
            let refusal = client.send(&request).expect_error(401, "unauthorized");
            assert!(refusal.message().contains(reason), "{refusal:?}");
            assert_eq!(refusal.header("www-authenticate"), Some("Bearer"));
        }
    });
}

#[test]
fn a_new_token_opens_a_funded_business() {
    let server = Server::start();
    let business = server.business();
    assert_eq!(business.available(), 1_000_000);
    assert_eq!(business.list("/v1/bank-accounts").len(), 1);
    for (id, expected) in [
        (OPERATING, ["Operating", "USD", "10000.00"]),
        (RESERVE, ["Reserve", "USD", "0.00"]),
    ] {
        let account = business.read(&format!("/accounts/{id}"));
        assert_eq!(
            ["name", "currency", "balance"].map(|it| &account[it]),
            expected
        );
    }
}

#[test]
fn data_keys_clock_faults_holds_and_journal_never_cross_businesses() {
    let server = Server::start();
    for transport in TRANSPORTS {
        let [ours, theirs] = [(); 2].map(|()| Client::new(&server, transport));
        let clock = ours.read("/_sandbox/clock").text;
        let payment = theirs.send(&theirs.write(CleoMoney).key("k")).id();
        let (_held, hold) = theirs.hold(&theirs.write(Penny).key("k"), "after_reserve");
        let rule = json!({"phase": "before_reserve", "action": "error"});
        theirs.add_rule_for(&theirs.write(Penny), rule);
        theirs.advance_seconds(60);

        assert_eq!(ours.read("/_sandbox/clock").text, clock);
        for list in [
            "/v1/payments",
            "/_sandbox/requests?key=k",
            "/_sandbox/holds",
            "/_sandbox/faults",
        ] {
            assert!(ours.read(list).data().is_empty(), "{list}");
        }
        for foreign in [
            ours.get(&format!("/v1/payments/{payment}")),
            ours.payment(&theirs.payee, 1).keyed(),
            ours.get("/_sandbox/idempotency-keys/k"),
            ours.post(&format!("/_sandbox/holds/{hold}/release")),
        ] {
            ours.send(&foreign).expect_error(404, "not_found");
        }
        for write in [CleoMoney, Penny] {
            ours.send(&ours.write(write).key("k")).expect_ran();
        }
        ours.post("/_sandbox/reset").send().expect(200);
        assert_eq!(theirs.effects(CleoMoney), 1);
    }
}

#[test]
fn a_second_token_shares_the_business_and_its_keys_even_after_a_reset() {
    let server = Server::start();
    let business = server.business();
    let issued = business.post("/_sandbox/tokens").send().expect(201);
    let second = server.business_of(&issued.string("token"));
    business.post("/_sandbox/reset").send().expect(200);
    let first = business.transfer("1").key("k").send();
    second
        .transfer("1")
        .key("k")
        .send()
        .expect_replay_of(&first);
}

#[test]
fn a_reset_brings_back_a_new_businesss_state() {
    let server = Server::start();
    let client = Client::new(&server, Transport::Rest);
    let pay = client.write(CleoMoney).key("k");
    pay.send().expect_ran();
    client.add_rule_for(&pay, json!({"phase": "after_commit", "action": "drop"}));
    client.configure(json!({"paymentsLocked": true}));

    let settings = client.post("/_sandbox/reset").send().expect(200);
    assert_eq!(settings["paymentsLocked"], false);
    for list in [
        "/_sandbox/requests",
        "/_sandbox/faults",
        "/v1/contacts",
        "/v1/payments",
    ] {
        assert!(client.read(list).data().is_empty(), "{list}");
    }
    assert_eq!(client.available(), 1_000_000);
    assert_eq!(client.read("/_sandbox/clock")["frozen"], false);
}

#[test]
fn a_token_reaches_neither_the_database_file_nor_the_log() {
    let mut serve = playmoney();
    let mut server = Server::on(&Database::sqlite(), serve.arg("serve"));
    let business = server.business();
    business
        .transfer("1")
        .key("a-key-to-find")
        .send()
        .expect(201);
    server.stop();
    let file = std::fs::read(server.database.file().unwrap()).unwrap();
    for written in [String::from_utf8_lossy(&file), server.log().into()] {
        assert!(written.contains("a-key-to-find") && !written.contains(&business.token));
    }
}

#[test]
fn a_second_token_may_be_chosen_unless_it_is_taken_or_unusable() {
    let server = Server::start();
    let (business, other) = (server.business(), server.business());
    let add = |token: &str| {
        business
            .post("/_sandbox/tokens")
            .json(json!({"token": token}))
    };
    let chosen = format!("{}-too", business.token);
    assert_eq!(add(&chosen).send().expect(201)["token"], chosen);
    let id_of = |token| server.business_of(token).read("/_sandbox/business")["id"].clone();
    assert_eq!(id_of(&chosen), id_of(&business.token));

    other.available();
    assert_eq!(add(&other.token).send().expect(409).code(), "invalid_state");
    for unusable in ["", "two words", "sk_live_1"] {
        add(unusable).send().expect_invalid("token");
    }
}
