//! The journal is bounded in bytes, and waiting on it costs nothing.

use serde_json::json;

use super::{eventually, load, payments};
use crate::harness::Server;

#[test]
fn of_a_long_read_the_journal_keeps_which_resources_it_showed() {
    let server = Server::start();
    let business = server.business();
    load(&business, payments(40));
    let journaled = |path: &str| {
        let answer = business.get(path).send().expect(200);
        let call = business.read("/_sandbox/requests?limit=1").data().remove(0);
        (answer, call["responseBody"].clone())
    };
    let (short, kept) = journaled("/v1/payments?limit=5");
    assert_eq!(kept, short.json);

    let (events, kept) = journaled("/v1/events?limit=40");
    let outline = |it: serde_json::Value| json!({"id": it["id"], "data": {"id": it["data"]["id"]}});
    let outlines: Vec<_> = events.data().into_iter().map(outline).collect();
    assert_eq!(
        (&kept["data"], &kept["abridged"]),
        (&json!(outlines), &json!(true))
    );

    for _ in 0..15 {
        business.transfer("1.00").send().expect(201);
    }
    let (transactions, kept) = journaled("/transactions?limit=30");
    assert_eq!(kept["abridged"], true);
    for member in [
        "transaction_id",
        "type",
        "direction",
        "account_id",
        "amount",
        "created_at",
    ] {
        assert_eq!(
            kept["data"][29][member].as_str().unwrap(),
            transactions["data"][29][member]
        );
    }
}

#[test]
fn the_journal_drops_its_oldest_calls_at_48_mib_and_says_so() {
    let server = Server::with_flags(&["--quiet"]);
    let business = server.business();
    let call = business
        .post("/v1/contacts")
        .json(json!({"name": "x".repeat(60_000)}));
    for _ in 0..900 {
        call.send().expect(400);
    }
    let journal = business.read("/_sandbox/requests?limit=1");
    assert_eq!(
        (&journal["truncated"], &journal["data"][0]["sequence"]),
        (&json!(true), &json!(900))
    );
    let bytes = server
        .database
        .number("SELECT SUM(length(document)) FROM journal");
    assert!((43 << 20..49 << 20).contains(&bytes), "{bytes}");
    assert_eq!(
        business.read("/_sandbox/audit")["checked"]["requests"],
        journal["total"]
    );
}

#[test]
fn a_wait_ends_with_its_client() {
    let server = Server::start();
    let business = server.business();
    for path in ["requests", "holds", "inbox/app"] {
        business
            .get(&format!("/_sandbox/{path}?wait=600"))
            .start()
            .hang_up();
        eventually("its end", || {
            server.log().contains(&format!("GET /_sandbox/{path} 200"))
        });
    }
}

#[test]
fn a_wait_is_woken_by_the_call_that_completes_its_count() {
    let server = Server::start();
    let business = server.business();
    let waiting = business
        .get("/_sandbox/requests?wait=600&count=3&status=201")
        .start();
    for _ in 0..3 {
        business.read("/v1/balance");
        business.transfer("1.00").send().expect(201);
    }
    assert_eq!(waiting.finish()["total"], 3);
}
