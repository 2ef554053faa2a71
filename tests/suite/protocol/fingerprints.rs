//! What makes a retry the same request, and what makes it another.

use serde_json::{Value, json};

use super::client::Write::{CleoMoney, CleoOther};
use super::client::{Client, KeyAnswer, WRITES, for_each_write, over_each_transport};
use crate::harness::{Reply, Server};

/// Sends two bodies to one route under one key, and returns the second answer.
fn second_answer(client: &Client, method: &str, path: &str, bodies: [Value; 2]) -> Reply {
    let request = client.request(method, path).keyed();
    let [first, second] = bodies.map(|body| client.send(&request.clone().json(body)));
    first.expect_ran();
    second
}

#[test]
fn another_body_under_a_used_key_is_refused_and_the_first_still_replays() {
    for_each_write(&WRITES, |client, write| {
        let first = client.send(&client.write(write).key("k"));
        let other = client.send(&client.write_of(write, 200).key("k"));
        other.expect_mismatch(write);
        let retry = client.send(&client.write(write).key("k"));
        retry.expect_replay_of(&first);
        assert_eq!(client.effects(write), 1);
    });
}

#[test]
fn another_id_in_the_path_is_another_request() {
    over_each_transport(|client| {
        let archive = |id: &str| client.post(&format!("/v1/contacts/{id}/archive")).key("k");
        client.send(&archive(&client.payee)).expect_ran();
        let other = client.send(&archive(&client.contact()));
        other.expect_mismatch(CleoOther);
    });
}

#[test]
fn a_mismatch_names_the_fields_that_differ_and_none_of_their_values() {
    over_each_transport(|client| {
        let account = |number| json!({"routingNumber": "110000000", "accountNumber": number});
        let bodies = [
            json!({"name": "Acme", "bankAccount": account("55550001111")}),
            json!({"name": "Acme", "bankAccount": account("55550002222"), "email": "a@b.example"}),
        ];
        let refusal = second_answer(client, "POST", "/v1/contacts", bodies);
        let details = refusal["error"]["details"].as_array().unwrap();
        let fields: Vec<_> = details.iter().map(|detail| &detail["field"]).collect();
        assert_eq!(fields, ["bankAccount.accountNumber", "email"]);
        assert!(!refusal.text.contains("5555"));
    });
}

#[test]
fn the_order_of_members_does_not_count_at_any_depth() {
    over_each_transport(|client| {
        let bodies = [
            json!({"name": "A", "bankAccount": {"routingNumber": "110000000", "accountNumber": "1234"}}),
            json!({"bankAccount": {"accountNumber": "1234", "routingNumber": "110000000"}, "name": "A"}),
        ];
        assert_ne!(bodies[0].to_string(), bodies[1].to_string());
        second_answer(client, "POST", "/v1/contacts", bodies).expect_replayed();
    });
}

#[test]
fn white_space_and_escapes_do_not_count() {
    let server = Server::start();
    let create = server.business().post("/v1/contacts").key("k");
    let first = create.clone().body(r#"{"name":"A"}"#).send();
    let retry = create.body("\n{ \"name\" :\t\"\\u0041\" }\n").send();
    retry.expect_replay_of(&first);
}

#[test]
fn no_body_is_the_same_as_an_empty_object() {
    over_each_transport(|client| {
        let archive = format!("/v1/contacts/{}/archive", client.payee);
        let archive = client.post(&archive).key("k");
        let first = client.send(&archive).expect_ran();
        let retry = client.send(&archive.json(json!({})));
        retry.expect_replay_of(&first);
    });
}

#[test]
fn the_order_of_an_array_counts() {
    over_each_transport(|client| {
        let line = |name| json!({"description": name, "quantity": 1, "unitPrice": 100});
        let bodies = [["a", "b"], ["b", "a"]]
            .map(|names| json!({"contactId": client.payee, "lineItems": names.map(line)}));
        second_answer(client, "POST", "/v1/invoices", bodies).expect_mismatch(CleoOther);
    });
}

#[test]
fn a_null_member_counts_as_left_out() {
    over_each_transport(|client| {
        let bodies = [json!({"amount": 1}), json!({"amount": 1, "memo": null})];
        second_answer(client, "POST", "/v1/balance/deposits", bodies).expect_replayed();
    });
}

#[test]
fn in_an_update_a_null_clears_the_field_and_so_counts() {
    over_each_transport(|client| {
        let path = format!("/v1/contacts/{}", client.payee);
        let bodies = [json!({"bankAccount": null}), json!({})];
        second_answer(client, "PATCH", &path, bodies).expect_mismatch(CleoOther);
        assert_eq!(client.read(&path)["bankAccount"], Value::Null);
    });
}

#[test]
fn spelling_out_a_default_is_another_request() {
    over_each_transport(|client| {
        let bodies = [
            json!({"contactId": client.payee, "amount": 1}),
            json!({"contactId": client.payee, "amount": 1, "speed": "standard"}),
        ];
        second_answer(client, "POST", "/v1/payments", bodies).expect_mismatch(CleoMoney);
    });
}
