//! Which writes take a key, what a key may look like, and how far it reaches.

use serde_json::json;

use super::client::Write::{CleoMoney, CleoOther, Penny};
use super::client::{KeyAnswer, WRITES, for_each_write, over_each_transport};
use super::routes::ROUTES;
use crate::harness::{OPERATING, Server};

#[test]
fn each_of_the_five_money_writes_needs_a_key() {
    over_each_transport(|client| {
        for write in client.money_writes() {
            client.send(&write).expect_invalid(client.key_field());
            client.send(&write.keyed()).expect_ran();
        }
    });
}

#[test]
fn every_other_cleo_write_may_have_a_key_but_the_two_that_return_a_secret() {
    const OTHERWISE: [&str; 7] = [
        "create_payment",
        "cancel_payment",
        "retry_payment",
        "create_deposit",
        "create_withdrawal",
        "create_webhook_endpoint",
        "rotate_webhook_secret",
    ];
    over_each_transport(|client| {
        let writes = ROUTES.iter().filter(|route| {
            route.template.starts_with("/v1/")
                && route.method != "GET"
                && !OTHERWISE.contains(&route.name.as_str())
        });
        assert_eq!(writes.clone().count(), 20);
        for route in writes {
            let keyless = client.request(&route.method, &route.path_to_nothing());
            let keyed = keyless.clone().key(&route.name);
            let first = client.send(&keyed);
            assert_eq!(client.send(&keyless).text, first.text);
            client.send(&keyed).expect_replay_of(&first);
        }
    });
}

#[test]
fn the_two_writes_that_return_a_secret_refuse_a_key() {
    over_each_transport(|client| {
        let create = client.post("/v1/webhook-endpoints");
        let create = create.json(json!({"url": "inbox:app"}));
        let endpoint = client.send(&create).expect(201).id();
        let rotate = client.post(&format!("/v1/webhook-endpoints/{endpoint}/rotate-secret"));
        client.send(&rotate).expect(200);
        for write in [create, rotate] {
            let refusal = client.send(&write.keyed());
            refusal.expect_invalid(client.key_field());
        }
        assert_eq!(client.list("/v1/webhook-endpoints").len(), 1);
    });
}

#[test]
fn without_a_key_a_retry_runs_again() {
    for_each_write(&[CleoOther, Penny], |client, write| {
        client.send(&client.write(write)).expect_ran();
        client.send(&client.write(write)).expect_ran();
        assert_eq!(client.effects(write), 2);
    });
}

#[test]
fn penny_ignores_a_key_on_its_other_routes() {
    over_each_transport(|client| {
        let card = json!({"account_id": OPERATING, "cardholder_name": "Ada"});
        for key in ["k", &"k".repeat(256)] {
            let create = client.post("/cards/virtual").json(card.clone()).key(key);
            client.send(&create).expect_ran();
            client.send(&create).expect_ran();
        }
        assert_eq!(client.list("/cards").len(), 4);
    });
}

#[test]
fn a_read_ignores_a_key() {
    over_each_transport(|client| {
        client.send(&client.get("/v1/balance").key("k")).expect(200);
        client.send(&client.write(CleoMoney).key("k")).expect_ran();
    });
}

#[test]
fn a_key_has_up_to_64_characters_for_cleo_and_255_for_penny() {
    for_each_write(&WRITES, |client, write| {
        let longest = if write == Penny { 255 } else { 64 };
        for letter in ["k", "é"] {
            let send = |length| client.send(&client.write(write).key(&letter.repeat(length)));
            send(longest).expect_ran();
            let refusal = send(longest + 1).expect_invalid(client.key_field());
            assert!(refusal.message().contains(&longest.to_string()));
        }
    });
}

#[test]
fn a_key_in_double_quotes_is_the_bare_key() {
    for_each_write(&WRITES, |client, write| {
        let first = client.send(&client.write(write).key(r#""pay-1""#));
        let retry = client.send(&client.write(write).key("pay-1"));
        retry.expect_replay_of(&first);
    });
}

#[test]
fn letter_case_tells_keys_apart() {
    for_each_write(&WRITES, |client, write| {
        for key in ["pay-a", "PAY-A"] {
            client.send(&client.write(write).key(key)).expect_ran();
        }
    });
}

#[test]
fn an_empty_key_is_refused() {
    for_each_write(&WRITES, |client, write| {
        for key in ["", r#""""#] {
            let refusal = client.send(&client.write(write).key(key));
            refusal.expect_invalid(client.key_field());
        }
        assert_eq!(client.effects(write), 0);
    });
}

#[test]
fn a_repeated_key_header_is_refused() {
    let server = Server::start();
    let twice = server.business().transfer("1.00").key("k").key("k");
    twice.send().expect_invalid("Idempotency-Key");
}

#[test]
fn a_cleo_key_covers_every_route_of_the_business() {
    over_each_transport(|client| {
        client.send(&client.write(CleoOther).key("k")).expect_ran();
        let refusal = client.send(&client.write(CleoMoney).key("k"));
        let refusal = refusal.expect_mismatch(CleoMoney);
        assert!(refusal.message().contains("/v1/payables"));
        assert_eq!(client.effects(CleoMoney), 0);
    });
}

#[test]
fn a_penny_key_is_separate_on_each_of_its_four_routes_and_from_cleos() {
    over_each_transport(|client| {
        let card = json!({"account_id": OPERATING, "cardholder_name": "Ada"});
        let card = client.post("/cards/virtual").json(card).send();
        let purchase = json!({"card_id": card["card_id"], "amount": "1", "merchant_name": "Shop"});
        let credit = json!({"account_id": OPERATING, "amount": "1", "direction": "credit"});
        let credit = client.post("/transaction/payment").json(credit);
        let update =
            json!({"transaction_id": credit.send()["transaction_id"], "status": "settled"});
        for write in [
            client.write(CleoMoney),
            client.write(Penny),
            client.post("/transaction/card").json(purchase),
            credit,
            client.post("/transaction/update").json(update),
        ] {
            let write = write.key("k");
            let first = client.send(&write).expect_ran();
            client.send(&write).expect_replay_of(&first);
        }
    });
}
