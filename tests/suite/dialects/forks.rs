//! A fork starts as a copy of its business, and goes its own way.

use serde_json::{Value, json};

use super::scene::{MONDAY, OPENING, Scene};
use crate::harness::{Business, Server};

#[track_caller]
fn fork(server: &Server, business: &Business) -> Business {
    let forked = business.post("/_sandbox/forks").send().expect(201);
    let fork = server.business_of(&forked.string("token"));
    assert_eq!(fork.read("/_sandbox/business").id(), forked.id());
    fork
}

fn everything(business: &Business) -> Vec<Value> {
    let paths = "/v1/contacts /v1/bank-accounts /v1/payables /v1/payments /v1/balance/transactions \
                 /v1/invoices /v1/events /v1/webhook-endpoints /accounts /cards /transactions \
                 /_sandbox/faults /_sandbox/clock /_sandbox/ledger /_sandbox/ledger/entries";
    paths
        .split_whitespace()
        .map(|path| business.read(path).json)
        .collect()
}

#[test]
fn a_fork_has_the_data_keys_clock_settings_rules_and_fixture_and_an_empty_journal() {
    let scene = Scene::new();
    scene
        .put("/_sandbox/fixture")
        .json(json!({"builtin": "demo"}))
        .send()
        .expect(200);
    scene
        .put("/_sandbox/clock")
        .json(json!({"frozen": true}))
        .send()
        .expect(200);
    scene.configure(json!({"name": "Prepared"}));
    scene.add_rule(json!({"method": "GET", "path": "/v1/balance", "phase": "before_reserve", "action": "error"}));
    let deposit = |it: &Business| {
        it.post("/v1/balance/deposits")
            .key("k")
            .json(json!({"amount": 5}))
            .send()
    };
    let first = deposit(&scene).expect(201);

    let copy = fork(&scene.server, &scene);
    let journal = copy.read("/_sandbox/requests");
    assert_eq!(
        (&journal["total"], &journal["truncated"]),
        (&json!(0), &json!(false))
    );
    let before = everything(&scene);
    assert!(everything(&copy) == before);
    assert_eq!(copy.read("/_sandbox/business")["name"], "Prepared");
    let replay = deposit(&copy);
    assert!(replay.is_replay() && replay.text == first.text);
    copy.get("/v1/balance").send().expect(500);

    copy.settle();
    assert_eq!(copy.read("/v1/balance")["incoming"], 0);
    copy.post("/_sandbox/reset").send().expect(200);
    assert_eq!(
        copy.read("/_sandbox/business")["name"],
        "Larkspur Coffee Roasters"
    );
    assert!(everything(&scene) == before);

    let heir = fork(&scene.server, &scene);
    scene.delete("/_sandbox/business").send().expect(204);
    assert!(everything(&heir) == before);
}

#[test]
fn no_hold_or_waiting_webhook_is_copied() {
    let scene = Scene::new();
    scene
        .post("/v1/webhook-endpoints")
        .json(json!({"url": "inbox:app"}))
        .send()
        .expect(201);
    scene.add_rule(json!({"event": "contact.created", "action": "delay"}));
    let contact = scene.contact();
    let payment = scene
        .payment(&contact, 5)
        .key("k")
        .fault("before_reserve:hold")
        .start();
    let hold = scene.await_hold();

    let copy = fork(&scene.server, &scene);
    assert!(copy.read("/_sandbox/holds").data().is_empty());
    assert!(copy.list("/v1/webhook-deliveries").is_empty());
    scene.release(&hold);
    payment.finish().expect(201);
    assert_eq!(copy.available(), OPENING);

    copy.contact();
    copy.advance_seconds(3600);
    assert_eq!(copy.read("/_sandbox/inbox/app")["total"], 1);
}

#[test]
fn a_payment_link_leads_to_the_business_that_shows_it() {
    let scene = Scene::new();
    let lines = json!([{"description": "Design", "quantity": 1, "unitPrice": 700}]);
    let invoice = scene
        .create(
            "/v1/invoices",
            json!({"contactId": scene.contact(), "lineItems": lines}),
        )
        .id();
    scene.act(&invoice, "send");
    let link = |it: &Business, key| {
        it.post(&format!("/v1/invoices/{invoice}/payment-link"))
            .key(key)
            .send()
            .string("url")
    };
    let original = link(&scene, "k");

    let copy = fork(&scene.server, &fork(&scene.server, &scene));
    let url = link(&copy, "new");
    assert!(url != original && link(&copy, "k") == url);
    let event = &copy.list("/v1/events?type=invoice.updated")[0];
    assert!(url.ends_with(event["data"]["paymentToken"].as_str().unwrap()));
    let paid = scene
        .server
        .request("POST", &url[url.find("/pay/").unwrap()..])
        .send();
    assert!(paid.status < 400, "{paid:?}");
    assert_eq!(
        [scene.available(), copy.available()],
        [OPENING, OPENING + 700]
    );
}

#[test]
fn a_large_business_is_copied_whole_or_not_at_all_whatever_writes_to_it() {
    let scene = Scene::new();
    let fixture = json!({
        "clock": {"now": MONDAY, "frozen": true},
        "contacts": {"acme": {"name": "Acme"}},
        "payments": {"p": {"contact": "acme", "amount": 1, "at": "-1299h", "every": "1h"}},
    });
    scene
        .put("/_sandbox/fixture")
        .json(fixture)
        .send()
        .expect(200);
    assert!(everything(&fork(&scene.server, &scene)) == everything(&scene));

    let forking = scene
        .post("/_sandbox/forks")
        .json(json!({"token": "raced"}))
        .start();
    for _ in 0..20 {
        scene.payment("contact_acme", 1).keyed().send().expect(201);
    }
    let forked = forking.finish();
    let copy = scene.server.business_of("raced");
    if forked.status == 201 {
        let newest = &copy.list("/v1/payments")[0]["id"];
        assert_eq!(
            copy.list("/_sandbox/ledger/entries?sourceId=payment_p_1")
                .len(),
            2
        );
        assert_eq!(
            copy.list("/v1/events?type=payment.created")[0]["data"]["id"],
            *newest
        );
    } else {
        forked.expect_error(409, "invalid_state");
        assert!(copy.list("/v1/payments").is_empty());
    }
}

#[test]
fn a_hosted_business_has_100_forks_at_most_with_those_of_its_forks() {
    let server = Server::with_flags(&["--admin-token", "the-admin-token"]);
    let open = || {
        let opened = server
            .business_of("the-admin-token")
            .post("/_sandbox/businesses")
            .send();
        server.business_of(&opened.string("token"))
    };
    let first = open();
    let mut last = first.clone();
    for number in 0..100 {
        last = fork(&server, if number % 2 == 0 { &first } else { &last });
    }
    first.post("/_sandbox/reset").send().expect(200);
    for business in [&first, &last] {
        business
            .post("/_sandbox/forks")
            .send()
            .expect_error(409, "invalid_state");
    }
    fork(&server, &open());
    last.delete("/_sandbox/business").send().expect(204);
    fork(&server, &first);
}

#[test]
fn what_is_made_after_a_fork_or_a_load_has_ids_of_its_own() {
    let server = Server::start();
    let business = server.business();
    let load = |amount: i64| {
        let fixture = json!({
            "clock": {"now": MONDAY, "frozen": true},
            "contacts": {"acme": {"name": "Acme"}},
            "payments": {"rent": {"contact": "acme", "amount": amount}},
        });
        let load = business.put("/_sandbox/fixture").json(fixture);
        load.send().expect(200);
        business.list("/v1/events?type=payment.created").remove(0)
    };
    let (mut ids, mut count) = (std::collections::HashSet::new(), 0);
    let mut act_alike = |it: &Business| {
        let payment = it.payment("contact_acme", 100).key("k").send().expect(201);
        it.settle();
        let events = it.list("/v1/events?type=payment.completed");
        let made = events.iter().map(|event| event["id"].to_string());
        ids.extend(made.chain([payment.id()]));
        count += 3;
        assert_eq!(ids.len(), count);
    };

    let history = load(500);
    act_alike(&fork(&server, &business));
    act_alike(&fork(&server, &business));
    act_alike(&business);
    assert_eq!(load(500), history);
    act_alike(&business);
    assert_ne!(load(600)["id"], history["id"]);
}
