//! Stripe's endpoints, events and signature.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use super::shop::{DAY, Shop, text};

const ENDPOINTS: &str = "/v1/webhook_endpoints";

fn received(shop: &Shop) -> Vec<Value> {
    shop.business.advance_seconds(0);
    shop.business
        .list("/_sandbox/inbox/app")
        .into_iter()
        .rev()
        .collect()
}

/// As Stripe's verifiers decide it.
fn is_signed(message: &Value, secret: &str) -> bool {
    let (time, signature) = text(&message["headers"]["stripe-signature"])
        .split_once(",v1=")
        .unwrap();
    let time: u64 = time.strip_prefix("t=").unwrap().parse().unwrap();
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    let mac = mac.chain_update(format!("{time}.{}", text(&message["body"])));
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    now.abs_diff(time) < 300 && hex::encode(mac.finalize().into_bytes()) == signature
}

#[test]
fn a_webhook_is_the_event_signed_in_wall_time_and_a_forgery_is_not() {
    let shop = Shop::open();
    let body =
        "url=inbox:app&enabled_events[]=payment_intent.succeeded&enabled_events[]=invoice.paid";
    let secret = shop.create(ENDPOINTS, body).string("secret");
    shop.business
        .add_rule(json!({"event": "payment_intent.*", "action": "forge"}));
    shop.business.advance_seconds(400 * DAY);
    let paid = shop.payment("visa", "").key("order-7").send();
    let messages = received(&shop);
    assert_eq!(
        messages
            .iter()
            .map(|it| is_signed(it, &secret))
            .collect::<Vec<_>>(),
        [false, true]
    );

    let event: Value = text(&messages[1]["body"]).parse().unwrap();
    assert_eq!(event["data"]["object"], paid.json);
    assert_eq!(
        event["request"],
        json!({"id": paid.header("request-id"), "idempotency_key": "order-7"})
    );
    assert_eq!(
        shop.read(&format!("/v1/events/{}", text(&event["id"])))["data"],
        event["data"]
    );
    assert!(
        !shop.read("/_sandbox/requests").text.contains(&secret)
            && !shop.read(ENDPOINTS).text.contains(&secret)
    );
}

#[test]
fn an_endpoint_hears_only_stripes_events_and_only_while_it_is_enabled() {
    let shop = Shop::open();
    let path = format!(
        "{ENDPOINTS}/{}",
        shop.create(ENDPOINTS, "url=inbox:app&enabled_events[]=*")
            .id()
    );
    shop.business.contact();
    shop.create("/v1/customers", "");
    assert_eq!(received(&shop).len(), 1);
    assert_eq!(shop.create(&path, "disabled=true")["status"], "disabled");
    shop.create("/v1/customers", "");
    assert_eq!(received(&shop).len(), 1);
    assert_eq!(shop.business.delete(&path).send()["deleted"], true);
    shop.business.get(&path).send().expect(404);
    let misspelled = shop.post(ENDPOINTS, "url=inbox:app&enabled_events[]=charge.suceeded");
    assert_eq!(
        misspelled.send().expect(400)["error"]["param"],
        "enabled_events[0]"
    );
}
