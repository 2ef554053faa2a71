//! What a retry of a finished request gets.

use serde_json::json;

use super::client::Write::CleoMoney;
use super::client::{KeyAnswer, WRITES, for_each_write, over_each_transport};

#[test]
fn a_retry_gets_the_first_status_bytes_and_location_and_does_not_run() {
    for_each_write(&WRITES, |client, write| {
        let request = client.write(write).key("k");
        let first = client.send(&request).expect(201);
        assert!(first.header("location").is_some());
        let retry = client.send(&request);
        assert_ne!(retry.header("request-id"), first.header("request-id"));
        retry.expect_replay_of(&first);
        assert_eq!(client.effects(write), 1);
    });
}

#[test]
fn no_replay_of_a_money_write_touches_the_ledger_or_emits_an_event() {
    over_each_transport(|client| {
        let history = || ["/_sandbox/ledger/entries", "/v1/events"].map(|list| client.list(list));
        for write in client.money_writes() {
            let write = write.keyed();
            let first = client.send(&write).expect_ran();
            let before = history();
            client.send(&write).expect_replay_of(&first);
            assert_eq!(history(), before);
        }
    });
}

#[test]
fn a_replay_shows_the_resource_as_it_was() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        let first = client.send(&pay);
        client.settle();
        let now = client.read(first.header("location").unwrap());
        assert_eq!([&first["status"], &now["status"]], ["pending", "completed"]);
        client.send(&pay).expect_replay_of(&first);
    });
}

#[test]
fn a_delete_replays_its_204() {
    over_each_transport(|client| {
        let endpoint = client.post("/v1/webhook-endpoints");
        let endpoint = endpoint.json(json!({"url": "inbox:app"})).send();
        let delete = client.delete(endpoint.header("location").unwrap());
        let keyed = delete.clone().key("k");
        let first = client.send(&keyed).expect(204);
        client.send(&keyed).expect_replay_of(&first);
        client.send(&delete).expect(404);
    });
}

#[test]
fn a_keys_timeline_gives_the_reason_for_every_answer() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        let (pending, hold) = client.hold(&pay, "after_reserve");
        client.send(&pay);
        client.release(&hold);
        pending.finish();
        client.send(&pay);
        client.send(&client.write_of(CleoMoney, 200).key("k"));

        let timeline = client.read("/_sandbox/idempotency-keys/k");
        assert_eq!(timeline["state"], "stored");
        let attempts = timeline["attempts"].as_array().unwrap().iter();
        let told: Vec<_> = attempts.map(|it| [&it["outcome"], &it["reason"]]).collect();
        let expected = [
            ["executed", "new_key"],
            ["refused", "still_running"],
            ["replayed", "replay"],
            ["refused", "mismatch"],
        ];
        assert_eq!(told, expected);
    });
}
