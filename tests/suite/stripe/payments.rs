//! PaymentIntents, SetupIntents, charges and the cards behind them.

use serde_json::json;

use super::shop::{DAY, INTENTS, Shop, text};

const UNEXPECTED: &str = "payment_intent_unexpected_state";

#[test]
fn a_payment_makes_a_charge_its_events_and_a_pending_balance_less_the_fee() {
    let shop = Shop::open();
    let paid = shop.pay(
        "visa",
        "metadata[order]=7&expand[]=latest_charge.balance_transaction",
    );
    assert_eq!(
        (&paid["status"], &paid["amount_received"]),
        (&json!("succeeded"), &json!(2000))
    );
    let charge = &paid["latest_charge"];
    assert_eq!(charge["metadata"], json!({"order": "7"}));
    assert_eq!(charge["payment_method_details"]["card"]["last4"], "4242");
    assert_eq!(charge["balance_transaction"]["fee"], 88);
    assert_eq!(
        shop.events(),
        "payment_intent.created charge.succeeded payment_intent.succeeded"
    );
    assert_eq!(shop.balance(), (1912, 0));
}

#[test]
fn each_status_allows_only_its_own_actions() {
    let shop = Shop::open();
    let start = |more: &str| {
        shop.create(INTENTS, &format!("amount=900&currency=usd&{more}"))
            .id()
    };
    for (status, more, allowed) in [
        ("requires_payment_method", "", "update cancel"),
        (
            "requires_confirmation",
            "payment_method=pm_card_visa",
            "update confirm cancel",
        ),
        (
            "requires_action",
            "payment_method=pm_card_authenticationRequired&confirm=true",
            "update confirm cancel",
        ),
        (
            "requires_capture",
            "payment_method=pm_card_visa&confirm=true&capture_method=manual",
            "capture cancel",
        ),
        ("succeeded", "payment_method=pm_card_visa&confirm=true", ""),
        ("canceled", "", ""),
    ] {
        for action in ["update", "confirm", "capture", "cancel"] {
            let id = start(more);
            if status == "canceled" {
                shop.act(&id, "cancel", "").expect(200);
            }
            let reply = match action {
                "update" => shop.post(&format!("{INTENTS}/{id}"), "amount=901").send(),
                _ => shop.act(&id, action, ""),
            };
            if allowed.contains(action) {
                reply.expect(200);
            } else {
                let refusal = reply.expect_error(400, UNEXPECTED);
                assert_eq!(
                    refusal["error"]["payment_intent"]["status"], status,
                    "{action}"
                );
            }
        }
    }
}

#[test]
fn a_hold_is_captured_in_part_and_the_rest_goes_back() {
    let shop = Shop::open();
    let id = shop.pay("visa", "capture_method=manual").id();
    assert_eq!((shop.held(), shop.balance()), (2000, (0, 0)));
    shop.act(&id, "capture", "amount_to_capture=2001")
        .expect_error(400, "amount_too_large");
    let captured = shop
        .act(&id, "capture", "amount_to_capture=1000")
        .expect(200);
    assert_eq!(
        (&captured["amount_received"], &captured["amount_capturable"]),
        (&json!(1000), &json!(0))
    );
    assert_eq!((shop.held(), shop.balance()), (0, (941, 0)));
}

#[test]
fn a_hold_lapses_after_seven_days() {
    let shop = Shop::open();
    let id = shop.pay("visa", "capture_method=manual").id();
    shop.business.advance_seconds(7 * DAY - 1);
    assert_eq!(shop.held(), 2000);
    shop.business.advance_seconds(1);
    let lapsed = shop.act(&id, "capture", "").expect_error(400, UNEXPECTED);
    assert_eq!(
        lapsed["error"]["payment_intent"]["cancellation_reason"],
        "automatic"
    );
    assert_eq!(shop.held(), 0);
    assert!(
        shop.events()
            .ends_with("charge.expired payment_intent.canceled")
    );
}

#[test]
fn a_decline_is_a_402_that_keeps_its_intent_for_another_card() {
    let shop = Shop::open();
    for (card, code, decline_code) in [
        ("visa_chargeDeclined", "card_declined", "generic_decline"),
        (
            "chargeDeclinedInsufficientFunds",
            "card_declined",
            "insufficient_funds",
        ),
        ("chargeDeclinedExpiredCard", "expired_card", "expired_card"),
        ("radarBlock", "card_declined", "fraudulent"),
    ] {
        let declined = shop.payment(card, "").send().expect_error(402, code);
        let error = &declined["error"];
        assert_eq!(
            (text(&error["type"]), text(&error["decline_code"])),
            ("card_error", decline_code)
        );
        let id = text(&error["payment_intent"]["id"]);
        let kept = shop.read(&format!("{INTENTS}/{id}?expand[]=latest_charge"));
        assert_eq!(kept["last_payment_error"]["decline_code"], decline_code);
        let is_hopeless = ["lost_card", "stolen_card"].contains(&decline_code);
        assert_eq!(error["advice_code"] == "do_not_try_again", is_hopeless);
        assert_eq!(kept["latest_charge"]["status"], "failed");
        let paid = shop
            .act(id, "confirm", "payment_method=pm_card_visa")
            .expect(200);
        assert_eq!(
            (text(&paid["status"]), paid["last_payment_error"].is_null()),
            ("succeeded", true)
        );
    }
    assert_eq!(shop.balance(), (4 * 1912, 0));
}

#[test]
fn a_card_pays_once_unless_it_is_attached_and_then_only_for_its_customer() {
    let shop = Shop::open();
    let new_card = || {
        shop.create("/v1/payment_methods", "type=card&card[token]=tok_visa")
            .id()
    };
    let pay = |card: &str, more: &str| {
        let body = format!("amount=500&currency=usd&confirm=true&payment_method={card}&{more}");
        shop.post(INTENTS, &body).send()
    };
    let (loose, kept, customer) = (
        new_card(),
        new_card(),
        shop.create("/v1/customers", "").id(),
    );
    let theirs = format!("customer={customer}");
    pay(&loose, "").expect(200);
    assert!(
        pay(&loose, "")
            .expect(400)
            .message()
            .contains("may not be used again")
    );
    shop.post(&format!("/v1/payment_methods/{loose}/attach"), &theirs)
        .send()
        .expect(400);

    pay(&kept, &format!("{theirs}&setup_future_usage=off_session")).expect(200);
    pay(&kept, &format!("{theirs}&off_session=true")).expect(200);
    pay(&kept, "").expect(400);
    let saved = shop
        .business
        .list(&format!("/v1/customers/{customer}/payment_methods"));
    assert_eq!((saved.len(), text(&saved[0]["id"])), (1, &*kept));
    shop.create(&format!("/v1/payment_methods/{kept}/detach"), "");
    pay(&kept, &theirs).expect(400);
}

#[test]
fn a_card_that_is_always_declined_cannot_be_saved() {
    let shop = Shop::open();
    let attempt = shop.post("/v1/customers", "payment_method=pm_card_chargeDeclined");
    attempt.send().expect_error(402, "card_declined");
    assert!(shop.business.list("/v1/customers").is_empty());
    let setup = shop.post(
        "/v1/setup_intents",
        "confirm=true&payment_method=pm_card_chargeDeclined",
    );
    let declined = setup.send().expect_error(402, "card_declined");
    assert_eq!(
        declined["error"]["setup_intent"]["status"],
        "requires_payment_method"
    );
}

#[test]
fn three_d_secure_waits_at_a_page_that_sends_the_buyer_back() {
    let shop = Shop::open();
    for (answer, result, status) in [
        ("fail=true", "failed", "requires_payment_method"),
        ("", "succeeded", "succeeded"),
    ] {
        let waiting = shop.pay(
            "authenticationRequired",
            "return_url=http://127.0.0.1:9/back?a=1",
        );
        assert_eq!(shop.balance(), (0, 0));
        let url = &waiting["next_action"]["redirect_to_url"]["url"];
        assert!(
            shop.visit("GET", url, "")
                .expect(200)
                .text
                .contains("$20.00")
        );
        let guessed = json!(text(url).split("_secret_").next().unwrap());
        shop.visit("POST", &guessed, answer).expect(404);
        let sent = shop.visit("POST", url, answer).expect(303);
        let back = sent.header("location").unwrap();
        assert!(back.starts_with(&format!(
            "http://127.0.0.1:9/back?a=1&payment_intent={}",
            waiting.id()
        )));
        assert!(back.ends_with(&format!("redirect_status={result}")));
        assert_eq!(
            shop.read(&format!("{INTENTS}/{}", waiting.id()))["status"],
            status
        );
        shop.visit("POST", url, "").expect(409);
    }
    assert_eq!(shop.balance(), (1882, 0));
}

#[test]
fn a_card_that_was_set_up_needs_no_buyer_off_session() {
    let shop = Shop::open();
    let customer = shop.create("/v1/customers", "").id();
    let off_session = format!("customer={customer}&off_session=true");
    let unprepared = shop.payment("authenticationRequiredOnSetup", &off_session);
    unprepared
        .send()
        .expect_error(402, "authentication_required");

    let body = format!(
        "customer={customer}&confirm=true&payment_method=pm_card_authenticationRequiredOnSetup"
    );
    let setup = shop.create("/v1/setup_intents", &body);
    assert_eq!(setup["status"], "requires_action");
    let control = format!("/_sandbox/intents/{}/authenticate", setup.id());
    assert_eq!(shop.business.post(&control).send()["status"], "succeeded");
    let card = setup.string("payment_method");
    let later = format!("amount=700&currency=usd&confirm=true&payment_method={card}&{off_session}");
    assert_eq!(shop.create(INTENTS, &later)["status"], "succeeded");
}

#[test]
fn a_token_is_charged_once_and_a_customers_source_again_and_again() {
    let shop = Shop::open();
    let card = "card[number]=5555555555554444&card[exp_month]=1&card[exp_year]=33";
    let token = shop.create("/v1/tokens", card).id();
    let charge = |more: String| {
        shop.post("/v1/charges", &format!("amount=1000&currency=usd&{more}"))
            .send()
    };
    let held = charge(format!("source={token}&capture=false")).expect(200);
    assert_eq!(
        (text(&held["source"]["brand"]), shop.held()),
        ("MasterCard", 1000)
    );
    charge(format!("source={token}")).expect_error(400, "token_already_used");
    let capture = shop.post(&format!("/v1/charges/{}/capture", held.id()), "");
    assert_eq!(capture.send()["amount_captured"], 1000);
    capture.send().expect_error(400, "charge_already_captured");

    let customer = shop.create("/v1/customers", "source=tok_visa&expand[]=sources");
    assert_eq!(
        customer["sources"]["data"][0]["id"],
        customer["default_source"]
    );
    let card = format!(
        "/v1/customers/{}/sources/{}",
        customer.id(),
        text(&customer["default_source"])
    );
    shop.post(&card, "exp_month=13")
        .send()
        .expect_error(402, "invalid_expiry_month");
    let changed = shop.create(&card, "exp_year=39&address_zip=10001");
    assert_eq!(
        (changed["exp_year"].as_i64(), text(&changed["address_zip"])),
        (Some(2039), "10001")
    );
    for _ in 0..2 {
        charge(format!("customer={}", customer.id())).expect(200);
    }
    assert_eq!(shop.balance(), (3 * 941, 0));
}

#[test]
fn a_cards_details_are_checked() {
    let shop = Shop::open();
    for (change, code) in [
        ("card[number]=4242424242424241", "incorrect_number"),
        ("card[number]=abc", "invalid_number"),
        ("card[exp_month]=13", "invalid_expiry_month"),
        (
            "card[exp_month]=2&card[exp_year]=2030",
            "invalid_expiry_month",
        ),
        ("card[exp_year]=95", "invalid_expiry_year"),
        ("card[cvc]=99", "invalid_cvc"),
    ] {
        let card =
            "type=card&card[number]=4242+4242+4242+4242&card[exp_month]=3&card[exp_year]=2030";
        shop.create("/v1/payment_methods", card);
        shop.post("/v1/payment_methods", &format!("{card}&{change}"))
            .send()
            .expect_error(402, code);
    }
}

#[test]
fn a_test_card_has_its_brand_country_and_funding_by_name_and_by_number() {
    let shop = Shop::open();
    for (name, number, expected) in [
        ("us", "4242424242424242", "visa US credit"),
        (
            "mastercard_prepaid",
            "5105105105105100",
            "mastercard US prepaid",
        ),
        ("gb_debit", "4000058260000005", "visa GB debit"),
        ("br", "4000000760000002", "visa BR credit"),
        (
            "authenticationRequired",
            "4000002760003184",
            "visa DE credit",
        ),
    ] {
        let by_name = shop.read(&format!("/v1/payment_methods/pm_card_{name}"));
        let card = format!(
            "type=card&card[number]={number}&card[exp_month]=3&card[exp_year]=31&card[cvc]=123"
        );
        assert_eq!(
            shop.create("/v1/payment_methods", &card)["card"],
            by_name["card"]
        );
        assert_eq!(
            ["brand", "country", "funding"]
                .map(|it| text(&by_name["card"][it]))
                .join(" "),
            expected
        );
    }
}

#[test]
fn a_card_that_was_declined_without_a_customer_cannot_be_used_again() {
    let shop = Shop::open();
    let card = shop.read("/v1/payment_methods/pm_card_chargeDeclined").id();
    let body = format!("amount=2000&currency=usd&confirm=true&payment_method={card}");
    shop.post(INTENTS, &body).send().expect(402);
    let refusal = shop.post(INTENTS, &body).send().expect(400);
    assert!(refusal.text.contains("previously used"), "{refusal:?}");
}

#[test]
fn the_older_charges_api_refunds_by_its_path_and_cannot_authenticate() {
    let shop = Shop::open();
    let charge = |token| {
        shop.post(
            "/v1/charges",
            &format!("amount=2000&currency=usd&source={token}"),
        )
        .send()
    };
    let declined = charge("tok_threeDSecure2Required").expect(402);
    assert_eq!(declined["error"]["code"], "authentication_required");
    let refunds = format!("/v1/charges/{}/refunds", charge("tok_visa").id());
    assert_eq!(shop.create(&refunds, "amount=500")["amount"], 500);
    assert_eq!(shop.balance(), (1412, 0));
    shop.business
        .get("/v1/charges/ch_none/refunds")
        .send()
        .expect(404);
}
