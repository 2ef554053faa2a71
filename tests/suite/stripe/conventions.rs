//! Keys, forms, errors, lists and search.

use serde_json::{Value, json};

use super::shop::{BASKET, INTENTS, START_SECONDS, Shop, form, text};
use crate::harness::Database;

#[test]
fn a_stripe_key_gets_stripes_routes_and_keeps_the_others() {
    let shop = Shop::open();
    let basic = |path| {
        shop.server
            .request("GET", path)
            .header("Authorization", "Basic c2tfdGVzdF9zaG9wOg==")
    };
    let balance = basic("/v1/balance").send().expect(200);
    assert_eq!(balance["object"], "balance");
    assert!(balance.header("request-id").unwrap().starts_with("req_"));
    assert_eq!(basic("/_sandbox/clock").send()["frozen"], true);
    shop.business.contact();
    assert_eq!(shop.events(), "");
    for path in [
        "/v1/invoices",
        "/v1/invoices/in_1",
        "/v1/subscriptions",
        "/v1/payment_intents/pi_1/confirm",
    ] {
        assert!(
            basic(path)
                .send()
                .expect(404)
                .message()
                .contains("playmoney does not have"),
            "{path}"
        );
    }
    let other = shop.server.business();
    assert_eq!(other.available(), 1_000_000);
    assert!(
        other
            .get("/v1/customers")
            .send()
            .expect(401)
            .message()
            .contains("sk_test_")
    );
    let connect = shop
        .business
        .get("/v1/customers")
        .header("Stripe-Account", "acct_1");
    assert!(connect.send().expect(400).message().contains("Connect"));
}

#[test]
fn a_key_has_its_own_account_which_a_request_may_name() {
    let shop = Shop::open();
    let account = shop.read("/v1/account");
    let id = account.id();
    assert_eq!(shop.read(&format!("/v1/accounts/{id}")).json, account.json);
    assert!(shop.read("/v1/accounts").data().is_empty());
    shop.business.get("/v1/accounts/acct_1").send().expect(404);
    let named = shop
        .business
        .get("/v1/customers")
        .header("Stripe-Account", &id);
    named.send().expect(200);
}

#[test]
fn a_publishable_key_makes_cards_and_confirms_with_the_client_secret_and_no_more() {
    let shop = Shop::open();
    let browser = |path: &str| {
        shop.server
            .request("POST", path)
            .header("Authorization", "Bearer pk_test_shop")
    };
    let post = |path: &str, body: &str| form(browser(path), body).send();
    let card = post("/v1/payment_methods", "type=card&card[token]=tok_visa")
        .expect(200)
        .id();
    let intent = shop.create(INTENTS, "amount=500&currency=usd");
    let confirm = |secret: &str| {
        post(
            &format!("{INTENTS}/{}/confirm", intent.id()),
            &format!("payment_method={card}&client_secret={secret}"),
        )
    };
    confirm("").expect_error(403, "secret_key_required");
    confirm("wrong").expect(400);
    assert_eq!(
        confirm(&intent.string("client_secret"))["status"],
        "succeeded"
    );
    for path in ["/v1/refunds", "/v1/contacts", "/_sandbox/reset", "/mcp"] {
        post(path, "").expect(403);
    }
}

#[test]
fn a_live_key_and_a_real_card_are_refused_and_kept_nowhere() {
    const REAL: &str = "4556737586899855";
    let database = Database::new();
    let mut serve = crate::harness::playmoney();
    let server = crate::harness::Server::on(&database, serve.arg("serve"));
    let shop = Shop {
        business: server.business_of("sk_test_shop"),
        server,
    };
    let live = shop
        .server
        .business_of("sk_live_hush")
        .get("/v1/customers")
        .send()
        .expect(401);
    assert_eq!(live["error"]["type"], "invalid_request_error");

    let card = format!("type=card&card[exp_month]=1&card[exp_year]=2060&card[number]={REAL}");
    let session = shop.create("/v1/checkout/sessions", BASKET);
    let declined = shop
        .post("/v1/payment_methods", &card)
        .keyed()
        .send()
        .expect(402);
    assert_eq!(declined["error"]["decline_code"], "test_mode_live_card");
    let mut seen = vec![live.text, declined.text];
    for request in [
        shop.post(&format!("/v1/payment_methods?{card}"), ""),
        shop.post(&format!("/v1/payment_methods/{REAL}/detach"), ""),
        shop.post(
            "/v1/charges",
            &format!("amount=500&currency=usd&source={REAL}"),
        ),
        shop.post("/v1/charges", "amount=500&currency=usd&source=sk_live_hush"),
        shop.post(
            "/v1/tokens",
            &format!(r#"{{"card": {{"number": "{REAL}"}}}}"#),
        ),
    ] {
        seen.push(request.keyed().send().text);
    }
    seen.push(
        shop.visit("POST", &session["url"], &format!("card={REAL}"))
            .expect(402)
            .text,
    );
    seen.extend([shop.read("/_sandbox/requests").text, shop.server.log()]);
    for secret in [REAL, "hush"] {
        assert!(seen.iter().all(|it| !it.contains(secret)), "{seen:?}");
        for table in ["journal", "idempotency_keys", "stripe_objects", "events"] {
            assert_eq!(
                database.number(&format!(
                    "SELECT COUNT(*) FROM {table} WHERE document LIKE '%{secret}%'"
                )),
                0
            );
        }
    }
}

#[test]
fn a_bad_parameter_is_named_in_stripes_words() {
    let shop = Shop::open();
    let long = format!("metadata[a]={}", "x".repeat(501));
    for (change, param, code) in [
        ("colour=red", "colour", "parameter_unknown"),
        (
            "shipping[address][planet]=Mars",
            "shipping[address][planet]",
            "parameter_unknown",
        ),
        (
            "shipping[address][city]=Rome",
            "shipping[name]",
            "parameter_missing",
        ),
        ("amount=", "amount", "parameter_invalid_empty"),
        ("amount=1.5", "amount", "parameter_invalid_integer"),
        ("amount=49", "amount", "amount_too_small"),
        ("amount=100000000", "amount", "amount_too_large"),
        ("currency=dollars", "currency", ""),
        ("capture_method=later", "capture_method", ""),
        ("customer=cus_none", "customer", "resource_missing"),
        ("application_fee_amount=5", "application_fee_amount", ""),
        ("expand[]=amount", "expand", ""),
        ("amount[a]=1", "amount[a]", ""),
        ("metadata[a]=%00", "metadata[a]", ""),
        (&long, "metadata[a]", ""),
    ] {
        let refusal = shop.payment("visa", change).send().expect_error(400, code);
        assert_eq!(
            (
                text(&refusal["error"]["param"]),
                text(&refusal["error"]["type"])
            ),
            (param, "invalid_request_error")
        );
    }
    for body in [
        format!("a{}=1", "[a]".repeat(50_000)),
        "expand[]=a&".repeat(10_001),
        "]=[&[]=1&a[=1".to_owned(),
    ] {
        shop.post(INTENTS, &body).send().expect(400);
    }
    shop.business
        .get("/v1/customers/cus_none")
        .send()
        .expect_error(404, "resource_missing");
    assert_eq!((shop.events(), shop.balance()), (String::new(), (0, 0)));
}

#[test]
fn events_of_several_types_page_in_order_in_both_directions() {
    let shop = Shop::open();
    for _ in 0..3 {
        shop.create("/v1/customers", "name=Ada");
        shop.pay("visa", "");
    }
    let ids = |events: &[Value]| -> Vec<_> { events.iter().map(|it| it["id"].clone()).collect() };
    let mut events = shop.business.list("/v1/events");
    events.retain(|it| {
        it["type"] == "customer.created" || text(&it["type"]).starts_with("payment_intent.")
    });
    let wanted = ids(&events);
    assert_eq!(wanted.len(), 9);

    let page = |more: &str| {
        let types = "types[]=customer.created&types[]=payment_intent.*";
        let page = shop.read(&format!("/v1/events?{types}&limit=4&{more}"));
        (
            ids(page["data"].as_array().unwrap()),
            page["has_more"] == true,
        )
    };
    let from = |cursor: &str, place: usize| page(&format!("{cursor}={}", text(&wanted[place])));
    assert_eq!(page(""), (wanted[..4].to_vec(), true));
    assert_eq!(from("starting_after", 4), (wanted[5..].to_vec(), false));
    assert_eq!(from("ending_before", 8), (wanted[4..8].to_vec(), true));
    assert_eq!(from("ending_before", 2), (wanted[..2].to_vec(), false));
    assert_eq!(shop.read("/v1/events?type=invoice.*")["data"], json!([]));
}

#[test]
fn an_update_merges_metadata_and_an_empty_text_unsets() {
    let shop = Shop::open();
    let id = shop
        .create(
            "/v1/customers",
            "name=Ada&email=a@example.com&metadata[a]=1&metadata[0]=2",
        )
        .id();
    let path = format!("/v1/customers/{id}");
    let changed = shop.create(&path, "name=&metadata[a]=&metadata[b]=3");
    assert_eq!(
        (&changed["name"], &changed["metadata"]),
        (&Value::Null, &json!({"0": "2", "b": "3"}))
    );
    let event = shop
        .business
        .list("/v1/events?type=customer.updated")
        .remove(0);
    assert_eq!(
        event["data"]["previous_attributes"],
        json!({"name": "Ada", "metadata": {"a": "1", "b": null}})
    );
    assert_eq!(shop.create(&path, "metadata=")["metadata"], json!({}));

    shop.business.delete(&path).send().expect(200);
    assert_eq!(
        shop.read(&path).json,
        json!({"id": id, "object": "customer", "deleted": true})
    );
    assert!(
        shop.business
            .list("/v1/customers?email=a@example.com")
            .is_empty()
    );
}

#[test]
fn a_list_pages_both_ways_and_filters_by_time() {
    let shop = Shop::open();
    let create = |name| {
        let id = shop
            .create(
                "/v1/customers",
                &format!("name={name}&email={}@example.com", name % 2),
            )
            .id();
        shop.business.advance_seconds(1);
        id
    };
    let ids: Vec<_> = (0..6).map(create).collect();
    let second = |n: i64| START_SECONDS + n;
    for (query, names, has_more) in [
        ("limit=2".to_owned(), "54", true),
        (format!("limit=4&starting_after={}", ids[4]), "3210", false),
        (format!("limit=2&ending_before={}", ids[1]), "32", true),
        (
            format!("email=1@example.com&ending_before={}", ids[1]),
            "53",
            false,
        ),
        (
            format!("created[gte]={}&created[lt]={}", second(2), second(4)),
            "32",
            false,
        ),
        (
            format!("created[gt]={}&created[lte]={}", second(2), second(4)),
            "43",
            false,
        ),
        (format!("created={}", second(1)), "1", false),
        ("created[gt]=9223372036854775807".to_owned(), "", false),
    ] {
        let page = shop.read(&format!("/v1/customers?{query}"));
        let found: String = page.data().iter().map(|it| text(&it["name"])).collect();
        assert_eq!(
            (&*found, &page["has_more"]),
            (names, &json!(has_more)),
            "{query}"
        );
    }
}

#[test]
fn search_finds_by_metadata_and_email_but_not_at_once() {
    let shop = Shop::open();
    shop.pay("visa", "metadata[order]=A-7");
    shop.pay("visa", "metadata[order]=A-8&amount=900");
    shop.create("/v1/customers", "email=Ada@example.com");
    let search = |path: &str, query: &str| {
        shop.business
            .get(&format!("{path}/search?query={}", query.replace(' ', "+")))
            .send()
    };
    assert!(search(INTENTS, "metadata['order']:'A-7'").data().is_empty());
    shop.business.advance_seconds(30);
    for (query, count) in [
        ("metadata['order']:'a-7'", 1),
        ("metadata['order']:'A-7' OR amount%3C1000", 2),
        ("status:'succeeded' AND -metadata['order']:'A-7'", 1),
        ("metadata['none']:null", 2),
    ] {
        assert_eq!(search(INTENTS, query).data().len(), count, "{query}");
    }
    assert_eq!(
        search("/v1/customers", "email:'ada@example.com'")
            .data()
            .len(),
        1
    );
    for query in [
        "colour:'red'",
        "status:'open",
        "amount:1 AND amount:2 OR amount:3",
    ] {
        assert_eq!(
            search(INTENTS, query).expect(400)["error"]["param"],
            "query"
        );
    }
}
