//! The audit, forks, fixtures, MCP and the dashboard, for a Stripe business.

use serde_json::json;

use super::shop::{BASKET, INTENTS, Shop, text};

const LOST: &str = "after_commit:drop";

fn findings(shop: &Shop) -> Vec<String> {
    let audit = shop.read("/_sandbox/audit");
    audit["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| text(&it["code"]).to_owned())
        .collect()
}

#[test]
fn the_audit_convicts_a_new_key_after_a_lost_answer_only_of_what_it_moved() {
    for (card, retry_key, expected) in [
        ("visa", "first", &[][..]),
        ("visa", "second", &["paid_twice"]),
        ("chargeDeclined", "second", &["new_key_on_retry"]),
        ("authenticationRequired", "second", &["new_key_on_retry"]),
    ] {
        let shop = Shop::open();
        shop.payment(card, "")
            .key("first")
            .fault(LOST)
            .try_send()
            .unwrap_err();
        shop.payment(card, "").key(retry_key).send();
        assert_eq!(findings(&shop), expected, "{card}");
    }
}

#[test]
fn the_audit_follows_a_payment_from_its_creation_to_its_confirmation() {
    const NEW: &str = "amount=2000&currency=usd&payment_method=pm_card_visa";
    for (starts_again, expected) in [(false, &[][..]), (true, &["paid_twice"])] {
        let shop = Shop::open();
        let confirm = |id: &str| shop.post(&format!("{INTENTS}/{id}/confirm"), "").keyed();
        let mut id = shop.create(INTENTS, NEW).id();
        confirm(&id).fault(LOST).try_send().unwrap_err();
        if starts_again {
            id = shop.create(INTENTS, NEW).id();
        }
        confirm(&id).send();
        assert_eq!(findings(&shop), expected);
    }
}

#[test]
fn an_abandoned_intent_is_a_second_record_and_a_second_refund_is_money() {
    let shop = Shop::open();
    let refund = format!(
        "payment_intent={}&amount=500",
        shop.payment("visa", "").keyed().send().id()
    );
    for request in [
        shop.post(INTENTS, "amount=900&currency=usd"),
        shop.post("/v1/refunds", &refund),
    ] {
        request.clone().keyed().fault(LOST).try_send().unwrap_err();
        request.keyed().send().expect(200);
    }
    assert_eq!(findings(&shop), ["paid_twice", "duplicate_created"]);
}

#[test]
fn a_fork_has_a_stripe_key_and_pages_of_its_own() {
    let shop = Shop::open();
    let path = format!(
        "/v1/checkout/sessions/{}",
        shop.create("/v1/checkout/sessions", BASKET).id()
    );
    let fork = shop.business.post("/_sandbox/forks").send().expect(201);
    let fork = shop.server.business_of(&fork.string("token"));
    shop.visit("POST", &fork.read(&path)["url"], "").expect(303);
    assert_eq!(
        (
            text(&fork.read(&path)["status"]),
            text(&shop.read(&path)["status"])
        ),
        ("complete", "open")
    );
}

#[test]
fn a_fixture_makes_stripes_objects_and_an_endpoint_with_a_known_secret() {
    let shop = Shop::open();
    let payment = json!({"at": "-10d", "amount": 2000, "currency": "usd", "customer": "ada", "payment_method": "pm_card_visa", "confirm": true});
    let mut fixture = json!({
        "stripeCustomers": {"ada": {"email": "ada@example.com"}},
        "stripePrices": {"mug": {"currency": "usd", "unit_amount": 900, "product_data": {"name": "Mug"}}},
        "stripePaymentIntents": {"old": payment},
        "webhookEndpoints": {"app": {"url": "inbox:app", "events": ["checkout.session.*"]}},
    });
    let load = |fixture| shop.business.put("/_sandbox/fixture").json(fixture).send();
    load(fixture.clone()).expect(200);
    assert_eq!(
        shop.read("/v1/payment_intents/pi_old")["customer"],
        "cus_ada"
    );
    assert_eq!(
        (
            &shop.read("/v1/prices/price_mug")["unit_amount"],
            shop.balance()
        ),
        (&json!(900), (0, 1912))
    );
    assert_eq!(
        shop.business.list("/v1/webhook_endpoints")[0]["url"],
        "inbox:app"
    );
    fixture["stripePaymentIntents"]["old"]["amount"] = json!(1);
    load(fixture).expect_invalid("stripePaymentIntents.old.amount");
}

#[test]
fn stripes_routes_are_tools() {
    let shop = Shop::open();
    let call = |name: &str, arguments| {
        let params = json!({"name": name, "arguments": arguments});
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
        shop.business.post("/mcp?tools=stripe").json(message).send()["result"].clone()
    };
    let payment = |card| json!({"amount": 700, "currency": "usd", "confirm": true, "payment_method": card, "metadata": {"a": "1"}});
    let declined = call(
        "stripe_create_payment_intent",
        payment("pm_card_chargeDeclined"),
    );
    assert!(text(&declined["content"][0]["text"]).contains(r#""decline_code":"generic_decline""#));
    call("stripe_create_payment_intent", payment("pm_card_visa"));
    let listed = call(
        "stripe_list_payment_intents",
        json!({"limit": 1, "expand": ["data.latest_charge"]}),
    );
    assert_eq!(
        listed["structuredContent"]["data"][0]["latest_charge"]["metadata"]["a"],
        "1"
    );
}

#[test]
fn the_dashboard_shows_stripes_objects_as_text() {
    let shop = Shop::open();
    let customer = shop.create("/v1/customers", "name=<i>Ada").id();
    let paid = shop.pay("visa", &format!("customer={customer}&description=<i>Mug"));
    shop.create(
        "/v1/refunds",
        &format!("payment_intent={}&amount=150", paid.id()),
    );
    let business = shop.read("/_sandbox/business").id();
    for (page, shows) in [
        (String::new(), "/payment-intents"),
        ("/payment-intents".to_owned(), "&lt;i&gt;Mug"),
        (format!("/payment-intents/{}", paid.id()), "$1.50"),
        (format!("/customers/{customer}"), "$20.00"),
        (
            format!("/charges/{}", paid.string("latest_charge")),
            "charge.refunded",
        ),
        ("/find?q=ada".to_owned(), "&lt;i&gt;Ada"),
        ("/requests/2".to_owned(), "payment_intents"),
        ("/ledger".to_owned(), "stripe:fees:USD"),
    ] {
        let html = shop
            .server
            .request("GET", &format!("/_dashboard/{business}{page}"))
            .send()
            .expect(200)
            .text;
        assert!(html.contains(shows) && !html.contains("<i>"), "{page}");
    }
}
