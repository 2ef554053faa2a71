//! Which requests a rule fires on, and what its options do.

use serde_json::{Value, json};

use super::client::Write::{CleoMoney, Penny};
use super::client::{Client, KeyAnswer, over_each_transport};
use crate::harness::{Request, Server};

/// Adds a rule that fails this request's route before it runs, with these options.
fn fail(client: &Client, request: &Request, mut options: Value) -> String {
    options["phase"] = "before_reserve".into();
    options["action"] = "error".into();
    client.add_rule_for(request, options)
}

/// Under a rule with these options, an `x` for each read that failed and a dot for each other.
fn firings(client: &Client, options: Value, reads: usize) -> String {
    client.delete("/_sandbox/faults").send().expect(204);
    let read = client.get("/v1/balance");
    fail(client, &read, options);
    let mark = |_| {
        if client.send(&read).status == 500 {
            'x'
        } else {
            '.'
        }
    };
    (0..reads).map(mark).collect()
}

fn fired(client: &Client, rule: &str) -> Value {
    client.read(&format!("/_sandbox/faults/{rule}"))["fired"].clone()
}

#[test]
fn a_rule_fires_once_unless_times_says_otherwise() {
    over_each_transport(|client| {
        assert_eq!(firings(client, json!({}), 4), "x...");
        assert_eq!(firings(client, json!({"times": 3}), 4), "xxx.");
        assert_eq!(firings(client, json!({"times": null}), 4), "xxxx");
        assert_eq!(client.read("/_sandbox/faults")["data"][0]["fired"], 4);
    });
}

#[test]
fn skip_lets_the_first_matches_pass() {
    over_each_transport(|client| {
        assert_eq!(firings(client, json!({"skip": 2, "times": 2}), 5), "..xx.");
    });
}

#[test]
fn a_seed_makes_a_probability_fire_on_the_same_requests() {
    over_each_transport(|client| {
        let draw = |probability, seed| {
            let options = json!({"times": null, "probability": probability, "seed": seed});
            firings(client, options, 24)
        };
        let drawn = draw(0.5, 1);
        assert!((6..=18).contains(&drawn.matches('x').count()), "{drawn}");
        assert_eq!(draw(0.5, 1), drawn);
        assert_ne!(draw(0.5, 2), drawn);
        assert!(!draw(0.0, 1).contains('x') && !draw(1.0, 1).contains('.'));
    });
}

#[test]
fn a_rule_with_no_seed_shows_the_one_that_repeats_it() {
    over_each_transport(|client| {
        let drawn = firings(client, json!({"times": null, "probability": 0.5}), 16);
        let seed = &client.read("/_sandbox/faults")["data"][0]["seed"];
        let again = json!({"times": null, "probability": 0.5, "seed": seed});
        assert_eq!(firings(client, again, 16), drawn);
    });
}

#[test]
fn match_picks_requests_by_a_subset_of_their_body() {
    over_each_transport(|client| {
        let create = |number| {
            let account = json!({"routingNumber": "110000000", "accountNumber": number});
            (client.post("/v1/contacts")).json(json!({"name": "Acme", "bankAccount": account}))
        };
        let wanted = json!({"name": "Acme", "bankAccount": {"accountNumber": "2222"}});
        fail(client, &create("2222"), json!({"match": wanted}));
        client.send(&create("1111")).expect(201);
        client.send(&create("2222")).expect(500);
    });
}

#[test]
fn a_concrete_path_covers_one_id_and_a_template_covers_all() {
    over_each_transport(|client| {
        let get = |id: &str| client.get(&format!("/v1/contacts/{id}"));
        let (one, other) = (get(&client.payee), get(&client.contact()));
        let statuses = || [&one, &other].map(|read| client.send(read).status);
        fail(client, &one, json!({"times": null}));
        assert_eq!(statuses(), [500, 200]);
        fail(client, &get("{id}"), json!({"times": null}));
        assert_eq!(statuses(), [500, 500]);
        client.send(&client.get("/v1/contacts")).expect(200);
        let update = client.patch(&one.path).json(json!({"name": "New"}));
        client.send(&update).expect(200);
    });
}

#[test]
fn a_template_does_not_cover_another_route_that_happens_to_fit_it() {
    over_each_transport(|client| {
        fail(
            client,
            &client.get("/transactions/{transaction_id}"),
            json!({}),
        );
        let find = client.get("/transactions/by-client-reference?client_reference=a");
        client.send(&find).expect(200);
    });
}

#[test]
fn rules_for_one_route_take_turns_from_the_oldest() {
    over_each_transport(|client| {
        let transfer = client.write(Penny).key("k");
        for status in [502, 503] {
            fail(client, &transfer, json!({"status": status}));
        }
        assert_eq!(
            [(); 3].map(|()| client.send(&transfer).status),
            [502, 503, 201]
        );
    });
}

#[test]
fn a_later_phase_spends_no_rule_on_a_request_that_does_not_reach_it() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        client.send(&pay).expect_ran();
        let rule = |phase| client.add_rule_for(&pay, json!({"phase": phase, "action": "die"}));

        let after_commit = rule("after_commit");
        let too_much = client.write_of(CleoMoney, 2_000_000).keyed();
        client.send(&too_much).expect(422);
        let after_reserve = rule("after_reserve");
        client.send(&pay).expect_replayed();
        client
            .send(&client.write_of(CleoMoney, 200).key("k"))
            .expect(409);
        client.send(&client.write(CleoMoney)).expect(400);
        assert_eq!(
            [after_reserve, after_commit].map(|id| fired(client, &id)),
            [0, 0]
        );
    });
}

#[test]
fn a_call_in_the_tests_role_neither_meets_nor_spends_a_rule() {
    over_each_transport(|client| {
        let rule = fail(client, &client.write(Penny), json!({}));
        let acting_as = |name| client.write(Penny).header("Playmoney-Role", name);
        client.send(&acting_as("test")).expect_ran();
        client
            .send(&acting_as("tester"))
            .expect_invalid("Playmoney-Role");
        assert_eq!(fired(client, &rule), 0);
    });
}

#[test]
fn a_429_says_how_long_to_wait() {
    over_each_transport(|client| {
        let transfer = client.write(Penny);
        fail(client, &transfer, json!({"status": 429}));
        fail(client, &transfer, json!({"status": 429, "seconds": 7}));
        let by_header = transfer.clone().fault("before_reserve:error:429:3");
        for (request, seconds) in [(&by_header, "3"), (&transfer, "1"), (&transfer, "7")] {
            let refusal = client.send(request).expect_error(429, "rate_limited");
            assert_eq!(refusal.header("retry-after"), Some(seconds));
        }
    });
}

#[test]
fn a_code_changes_what_the_client_hears_and_not_what_becomes_of_the_key() {
    over_each_transport(|client| {
        let pay = client.write(CleoMoney).key("k");
        let rule = json!({"phase": "after_commit", "action": "error", "code": "bank_down"});
        client.add_rule_for(&pay, rule);
        client.send(&pay).expect_error(500, "bank_down");
        client.send(&pay).expect_unconfirmed();
    });
}

#[test]
fn a_deleted_rule_fires_no_more() {
    over_each_transport(|client| {
        let rule = fail(client, &client.write(Penny), json!({}));
        let delete = client.delete(&format!("/_sandbox/faults/{rule}"));
        client.send(&delete).expect(204);
        client.send(&delete).expect(404);
        client.send(&client.write(Penny)).expect_ran();
    });
}

#[test]
fn controls_are_never_faulted() {
    over_each_transport(|client| {
        let clock = client.get("/_sandbox/clock").fault("before_reserve:drop");
        client.send(&clock).expect(200);
    });
}

#[test]
fn a_business_has_100_rules_and_a_spent_one_makes_room() {
    let server = Server::start();
    let business = server.business();
    let rule = json!({"method": "GET", "path": "/v1/balance", "phase": "before_reserve", "action": "error"});
    let add = business.post("/_sandbox/faults").json(rule);
    for _ in 0..100 {
        add.send().expect(201);
    }
    assert!(add.send().expect(400).message().contains("100"));
    business.get("/v1/balance").send().expect(500);
    add.send().expect(201);
}

#[test]
fn the_rules_are_listed_whole_unless_a_limit_asks_for_pages() {
    let server = Server::start();
    let business = server.business();
    for _ in 0..21 {
        business.add_rule(json!({"event": "*", "action": "drop"}));
    }
    let first = business.read("/_sandbox/faults?limit=20");
    let cursor = first.string("nextCursor");
    let last = business.read(&format!("/_sandbox/faults?limit=20&cursor={cursor}"));
    assert_eq!((last.data().len(), &last["nextCursor"]), (1, &json!(null)));
    let whole = business.read("/_sandbox/faults").data();
    assert_eq!([first.data(), last.data()].concat(), whole);
}
