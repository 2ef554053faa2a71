//! Checkout Sessions, and the page where one is paid.

use serde_json::json;

use super::shop::{BASKET, DAY, INTENTS, START_SECONDS, Shop, form, text};
use crate::harness::race;

const SESSIONS: &str = "/v1/checkout/sessions";

#[test]
fn of_many_posts_to_a_sessions_page_one_pays_and_is_sent_to_the_success_url() {
    let shop = Shop::open();
    let more = "customer_creation=always&payment_intent_data[metadata][order]=7";
    let session = shop.create(SESSIONS, &format!("{BASKET}&{more}"));
    let page = shop.visit("GET", &session["url"], "").expect(200);
    assert!(page.text.contains("&lt;b&gt;Mug") && page.text.contains("Pay $25.00"));
    assert!(
        !page
            .header("content-security-policy")
            .unwrap()
            .contains("form-action")
    );

    let path = text(&session["url"])
        .strip_prefix(&shop.server.url())
        .unwrap();
    let mut replies = race(vec![
        form(
            shop.server.request("POST", path),
            "email=ada@example.com"
        );
        4
    ]);
    replies.sort_by_key(|it| it.status);
    assert_eq!(
        replies.iter().map(|it| it.status).collect::<Vec<_>>(),
        [303, 409, 409, 409]
    );
    assert_eq!(
        replies[0].header("location").unwrap(),
        format!("http://127.0.0.1:9/paid/{}", session.id())
    );

    let paid = shop.read(&format!(
        "{SESSIONS}/{}?expand[]=payment_intent&expand[]=customer",
        session.id()
    ));
    assert_eq!(
        (text(&paid["status"]), text(&paid["payment_status"])),
        ("complete", "paid")
    );
    assert_eq!(paid["payment_intent"]["metadata"], json!({"order": "7"}));
    assert_eq!(paid["customer"]["email"], "ada@example.com");
    assert_eq!(shop.business.list("/v1/charges").len(), 1);
    assert!(
        shop.events()
            .ends_with("payment_intent.succeeded checkout.session.completed")
    );
}

#[test]
fn a_buyer_who_is_declined_tries_again_through_three_d_secure_on_one_intent() {
    let shop = Shop::open();
    let session = shop.create(SESSIONS, BASKET);
    let declined = shop
        .visit("POST", &session["url"], "card=4000+0000+0000+9995")
        .expect(402);
    assert!(declined.text.contains("insufficient funds"));
    let challenged = shop
        .visit("POST", &session["url"], "card=4000002760003184")
        .expect(303);
    let passed = shop
        .visit("POST", &json!(challenged.header("location")), "")
        .expect(303);
    assert!(
        passed
            .header("location")
            .unwrap()
            .contains("/paid/cs_test_")
    );
    assert_eq!(shop.business.list(INTENTS).len(), 1);
    assert_eq!(shop.balance(), (2360, 0));
}

#[test]
fn a_session_expires_on_the_clock_or_on_request_and_then_takes_no_money() {
    let shop = Shop::open();
    let soon = shop.create(
        SESSIONS,
        &format!("{BASKET}&expires_at={}", START_SECONDS + 1800),
    );
    let (usual, stopped) = (shop.create(SESSIONS, BASKET), shop.create(SESSIONS, BASKET));
    shop.visit("POST", &usual["url"], "card=pm_card_authenticationRequired")
        .expect(303);
    shop.create(&format!("{SESSIONS}/{}/expire", stopped.id()), "");
    shop.business.advance_seconds(1800);
    assert_eq!(
        shop.business.list(&format!("{SESSIONS}?status=open"))[0]["id"],
        usual["id"]
    );
    shop.business.advance_seconds(DAY - 1800);
    for session in [soon, usual, stopped] {
        assert!(
            shop.visit("POST", &session["url"], "")
                .expect(409)
                .text
                .contains("expired")
        );
    }
    assert_eq!(shop.business.list(INTENTS)[0]["status"], "canceled");
    assert_eq!(shop.balance(), (0, 0));
}

#[test]
fn a_line_item_may_name_a_price_of_a_product() {
    let shop = Shop::open();
    let product = shop.create("/v1/products", "name=Tea").id();
    let price = shop
        .create(
            "/v1/prices",
            &format!("product={product}&currency=usd&unit_amount=300"),
        )
        .id();
    let session = shop.create(
        SESSIONS,
        &format!("{BASKET}&line_items[1][price]={price}&line_items[1][quantity]=3"),
    );
    assert_eq!(session["amount_total"], 3400);
    let items = shop.business.list(&format!(
        "{SESSIONS}/{}/line_items?expand[]=data.price.product",
        session.id()
    ));
    assert_eq!(
        (
            &items[1]["amount_total"],
            text(&items[1]["price"]["product"]["name"])
        ),
        (&json!(900), "Tea")
    );
    assert_eq!(shop.business.list("/v1/products").len(), 1);
}

#[test]
fn a_session_that_cannot_be_paid_is_refused() {
    let shop = Shop::open();
    for (change, param) in [
        ("mode=subscription", "mode"),
        ("expires_at=1", "expires_at"),
        ("success_url=javascript://x/%0aalert(1)", "success_url"),
        ("line_items[0][quantity]=9223372036854775807", "line_items"),
        ("line_items[0][price_data][unit_amount]=1", "line_items"),
        ("automatic_tax[enabled]=true", "automatic_tax[enabled]"),
    ] {
        let refusal = shop
            .post(SESSIONS, &format!("{BASKET}&{change}"))
            .send()
            .expect(400);
        assert_eq!(refusal["error"]["param"], param);
    }
}
