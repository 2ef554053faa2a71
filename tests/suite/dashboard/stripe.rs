//! Stripe's objects: how they read, and what their buttons do.

use serde_json::json;

use super::viewer::{Viewer, assert_says, between, filled, form, forms, words};
use crate::harness::{Business, Reply, Server};

const MARKUP: &str = "<b>Ada</b>";

fn create(shop: &Business, path: &str, form: &str) -> Reply {
    let request = shop
        .post(path)
        .header("Content-Type", "application/x-www-form-urlencoded");
    request.body(form).send()
}

/// The address of its page. `card` follows `pm_card_`, and may go on with more of the form.
fn pay(shop: &Business, card: &str) -> String {
    let form = format!("amount=2000&currency=usd&confirm=true&payment_method=pm_card_{card}");
    create(shop, "/v1/payment_intents", &form);
    let id = shop.read("/v1/payment_intents").data().remove(0)["id"].clone();
    format!(
        "{}/payment-intents/{}",
        shop.dashboard(),
        id.as_str().unwrap()
    )
}

fn checkout(shop: &Business) -> String {
    let line = "line_items[0][quantity]=2&line_items[0][price_data][currency]=usd\
        &line_items[0][price_data][unit_amount]=1250&line_items[0][price_data][product_data][name]=Mug";
    let form = format!("mode=payment&success_url=http://localhost/done&{line}");
    let id = create(shop, "/v1/checkout/sessions", &form)
        .expect(200)
        .id();
    format!("{}/checkout-sessions/{id}", shop.dashboard())
}

#[test]
fn a_payment_shows_its_customer_card_fee_refunds_and_their_events_and_no_raw_field() {
    let server = Server::start();
    let (shop, viewer) = (server.business_of("sk_test_a"), Viewer::of(&server));
    let customer = create(&shop, "/v1/customers", "name=Adá").id();
    let page = pay(
        &shop,
        &format!("visa&customer={customer}&description=Mug&metadata[order]=A-17"),
    );

    let refund = filled(
        &viewer.open(&page),
        "Refund",
        &[("USD:amount", "1.50"), ("text:reason", "duplicate")],
    );
    assert_eq!(viewer.hear(&refund), "$1.50 is refunded");

    let shown = viewer.open(&page);
    assert_says(
        &shown,
        &[
            "$20.00 · Adá Succeeded Partly refunded",
            "Refunded $1.50 Fee $0.88 Net of the fee $19.12 Customer Adá Card Visa •••• 4242",
            "Metadata order A-17",
            "Adá $1.50 Succeeded Duplicate",
        ],
    );
    let history = between(&shown, "<ol class=\"timeline\">", "</ol>").remove(0);
    let events: Vec<_> = words(&history)
        .split(' ')
        .filter(|it| it.contains('.'))
        .map(str::to_owned)
        .collect();
    assert_eq!(
        events,
        [
            "payment_intent.created",
            "charge.succeeded",
            "payment_intent.succeeded",
            "refund.created",
            "charge.refunded"
        ]
    );
    assert!(
        !shown
            .split("As the API returns it")
            .next()
            .unwrap()
            .contains("_secret_")
    );
    for wanted in ["ada", "a-17", "20"] {
        let found = viewer.open(&format!("{}/find?q={wanted}", shop.dashboard()));
        assert_says(&found, &["Adá $20.00 Succeeded Partly refunded Mug"]);
    }
}

#[test]
fn each_button_of_a_payment_does_what_it_says() {
    let server = Server::start();
    let viewer = Viewer::of(&server);
    let shop = server.business_of("sk_test_a");
    let (held, challenged) = ("visa&capture_method=manual", "authenticationRequired");
    #[rustfmt::skip]
    let cases = [
        (held, &["Capture"][..], &[][..], "Received $20.00"),
        (held, &["Capture part"], &[("USD:amount_to_capture", "5")], "Received $5.00"),
        (held, &["Cancel"], &[], "Canceled"),
        (challenged, &["Pass 3-D Secure"], &[], "Succeeded"),
        (challenged, &["Fail 3-D Secure"], &[], "Declined because"),
        ("chargeDeclinedInsufficientFunds", &[], &[], "Requires payment method Your card has insufficient funds."),
        ("chargeDeclined", &["Try a card"], &[("text:payment_method", "pm_card_visa")], "Succeeded"),
        ("visa", &["Refund"], &[("USD:amount", "")], "Succeeded Refunded"),
        ("visa", &["Dispute"], &[], "Succeeded Disputed"),
        ("visa", &["Dispute", "Contest and win"], &[], "Succeeded Dispute won"),
        ("visa&currency=jpy", &["Refund"], &[("JPY:amount", "500")], "Refunded 500 JPY"),
    ];
    for (card, buttons, fields, said) in cases {
        let page = pay(&shop, card);

        for button in buttons {
            let reply = viewer.submit(&filled(&viewer.open(&page), button, fields));
            assert_eq!(reply.status, 303, "{button}: {}", words(&reply.text));
        }

        let shown = viewer.open(&page);
        assert_says(&shown, &[said]);
        let is_spent = ["Succeeded Refunded", "Succeeded Disputed"].contains(&said);
        assert!(!is_spent || forms(&shown).iter().all(|it| it.label != "Refund"));
    }
}

#[test]
fn a_checkout_session_shows_its_items_and_its_link_until_it_is_paid() {
    let server = Server::start();
    let (shop, viewer) = (server.business_of("sk_test_a"), Viewer::of(&server));
    let page = checkout(&shop);

    let open = viewer.open(&page);
    assert_says(&open, &["$25.00 · Mug Open", "Mug 2 $12.50 $25.00"]);
    let session = shop.read("/v1/checkout/sessions").data().remove(0);
    assert_eq!(json!(between(&open, "<pre>", "</pre>")[0]), session["url"]);
    assert_eq!(
        viewer.hear(&form(&open, "Pay as the buyer")),
        "It succeeded"
    );

    assert_says(&viewer.open(&page), &["Mug Complete", "Payment Paid"]);
    assert!(!viewer.open(&page).contains("Payment link"));
}

#[test]
fn holds_and_disputes_wait_and_a_balance_below_zero_is_charted_below_zero() {
    let server = Server::start();
    let (shop, viewer) = (server.business_of("sk_test_a"), Viewer::of(&server));
    pay(&shop, "createDispute");
    pay(&shop, "visa&capture_method=manual");
    shop.advance_seconds(60);

    let page = viewer.open(&shop.dashboard());

    assert_says(
        &page,
        &[
            "Stripe · USD -$35.00",
            "$0 -$15 -$30 -$45",
            "$20.00 Owed to you Requires capture",
            "$20.00 Claimed from you Needs response",
        ],
    );
    let held = viewer.open(&format!(
        "{}/payment-intents?status=requires_capture",
        shop.dashboard()
    ));
    assert_eq!(between(&held, "<tr id=\"", "\"").len(), 1);
}

#[test]
fn every_kind_of_object_has_a_page_where_text_stays_text_and_looking_stores_nothing() {
    let server = Server::start();
    let (shop, viewer) = (server.business_of("sk_test_a"), Viewer::of(&server));
    let made = |path, form: String| create(&shop, path, &form).expect(200).id();
    let customer = made(
        "/v1/customers",
        format!("name={MARKUP}&metadata[{MARKUP}]={MARKUP}"),
    );
    let gone = made("/v1/customers", "name=Ada".to_owned());
    made(
        "/v1/charges",
        format!("amount=900&currency=usd&source=tok_visa&description={MARKUP}"),
    );
    let paid = pay(&shop, &format!("bypassPending&customer={gone}"));
    shop.delete(&format!("/v1/customers/{gone}"))
        .send()
        .expect(200);
    viewer
        .submit(&filled(
            &viewer.open(&paid),
            "Refund",
            &[("USD:amount", "1")],
        ))
        .expect(303);
    made(
        "/v1/payouts",
        format!("amount=100&currency=usd&description={MARKUP}"),
    );
    made(
        "/v1/setup_intents",
        format!("customer={customer}&payment_method=pm_card_visa&confirm=true"),
    );
    let product = made("/v1/products", format!("name={MARKUP}"));
    made(
        "/v1/prices",
        format!("product={product}&currency=eur&unit_amount=500"),
    );
    pay(&shop, "createDispute");
    checkout(&shop);
    let home = shop.dashboard();

    let pages = viewer.crawl(&home);

    let lists = "payment-intents checkout-sessions charges refunds disputes customers payment-methods \
                 setup-intents products prices payouts balance-changes";
    for list in lists.split(' ') {
        let detail = format!("{home}/{list}/");
        assert!(
            pages.keys().any(|it| it.starts_with(&detail)),
            "no page under {detail}"
        );
    }
    assert!(pages.values().all(|page| !page.contains("<b>")));
    assert_says(&viewer.open(&format!("{home}/find?q=ada")), &[MARKUP]);
    viewer
        .get(&format!("{home}/payment-methods/pm_card_visa"))
        .expect(404);
}
