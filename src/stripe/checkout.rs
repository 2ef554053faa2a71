//! `/v1/checkout/sessions`, in `payment` mode. `buyer` has what happens on a session's page.

use std::ops::RangeInclusive;

use super::conventions::links;
use super::conventions::lists::Page;
use super::conventions::params::{SHIPPING, entries};
use super::objects::new_id;
use super::prelude::*;
use super::{intents, payment_intents, products};

/// In seconds. The least is half an hour, less a minute for a client whose clock was read earlier.
const LIFE: RangeInclusive<i64> = 29 * 60..=24 * 3600;
const MAX_LINE_ITEMS: usize = 100;

const SETUP: &str = "Checkout's setup mode";
const EMBEDDED: &str = "embedded Checkout";

params! {
    NEW = [("mode!", Word("payment setup subscription")), ("line_items", List(&Hash(LINE_ITEM))), ("payment_intent_data", Hash(INTENT)),
        ("success_url cancel_url", Url), ("expires_at", Int(0)), ("currency", CurrencyCode), ("customer_email", Email),
        ("client_reference_id customer integration_identifier locale origin_context ui_mode", Text), ("metadata", Metadata),
        ("customer_creation payment_method_collection", Word("always if_required")), ("allow_promotion_codes", Bool),
        ("billing_address_collection", Word("auto required")), ("submit_type", Word("auto book donate pay subscribe")),
        ("adaptive_pricing custom_text permissions phone_number_collection shipping_address_collection wallet_options", Echoed),
        ("consent_collection", Whole(&[("promotions terms_of_service", Text), ("payment_method_reuse_agreement", Echoed)])),
        ("saved_payment_method_options", Whole(&[("payment_method_remove payment_method_save", Text), ("allow_redisplay_filters", List(&Text))])),
        ("after_expiration branding_settings customer_update name_collection payment_method_data tax_id_collection", Ignored),
        ("custom_fields", List(&Hash(CUSTOM_FIELD))),
        ("automatic_tax", Hash(&[("enabled", Lacking("Tax")), ("address_collection_precision liability", Ignored)])),
        ("invoice_creation", Hash(&[("enabled", BILLING), ("invoice_data", Ignored)])),
        ("managed_payments", Hash(&[("enabled", Lacking("Managed Payments"))])), ("discounts subscription_data", BILLING),
        ("customer_account", CONNECT), ("setup_intent_data", Lacking(SETUP)), ("return_url redirect_on_completion", Lacking(EMBEDDED)),
        ("shipping_options", Lacking("shipping rates")), ("optional_items", Lacking("optional items"))];
    LINE_ITEM = [("price", Text), ("price_data", Hash(products::PRICE_DATA)), ("quantity!", Int(1)), ("metadata", Metadata),
        ("adjustable_quantity", Echoed), ("tax_rates dynamic_tax_rates", Lacking("Tax"))];
    CUSTOM_FIELD = [("key! type!", Text), ("label!", Whole(&[("custom type", Text)])), ("optional", Bool),
        ("dropdown", Whole(&[("default_value", Text), ("options!", List(&Echoed)), ("value", Ignored)])),
        ("numeric text", Whole(&[("default_value", Text), ("maximum_length minimum_length", Int(0)), ("value", Ignored)]))];
    INTENT = [("description statement_descriptor statement_descriptor_suffix transfer_group", Text), ("receipt_email", Email),
        ("capture_method", Word("automatic automatic_async manual")), ("setup_future_usage", Word("off_session on_session")),
        ("metadata", Metadata), ("shipping", Whole(SHIPPING)), ("application_fee_amount on_behalf_of transfer_data", CONNECT)];
    CHANGES = [("metadata", Metadata), ("collected_information line_items payment_intent_data shipping_options", Lacking(EMBEDDED))];
    FILTERS = [("customer payment_intent payment_link subscription", Text), ("status", Word("complete expired open")),
        ("customer_details", Hash(&[("email!", Text)])), ("customer_account", CONNECT), ("created", Range)];
}

job!(EXPIRE, "stripe_session_expires", moves_money: false, expire);

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&SESSION, "/v1/checkout/sessions/{session}");
    vec![
        post("stripe_create_checkout_session", kind.path).takes(&[NEW, intents::METHODS]).runs(kind, create)
            .about("Create a Checkout Session. Its `url` is a page where a person, or one POST, pays."),
        get("stripe_list_checkout_sessions", kind.path).takes(&[FILTERS]).lists(kind).about("List Checkout Sessions."),
        get("stripe_get_checkout_session", one).reads(kind).about("Get a Checkout Session."),
        post("stripe_update_checkout_session", one).takes(&[CHANGES]).changes(kind, update).about("Update a Checkout Session's metadata."),
        get("stripe_list_line_items", "/v1/checkout/sessions/{session}/line_items").paged().runs(None, line_items)
            .about("List a Checkout Session's line items."),
        post("stripe_expire_checkout_session", "/v1/checkout/sessions/{session}/expire")
            .changes(kind, async |books: &mut Books, session: &mut Object, _: &Value| expire(books, session).await)
            .about("Expire an open Checkout Session, so that it cannot be paid."),
    ]
}

async fn line_item(books: &mut Books, given: &Value) -> Result<Value> {
    errors::exactly_one(given, "price", "price_data")?;
    let (price, product) = if let Some(price) = PRICE.given(books, given).await? {
        refusals::INACTIVE_PRICE.when(!price.is("active"))?;
        (price.clone(), PRODUCT.named(books, &price).await?)
    } else {
        let mut pair = products::price_and_product(books, given.at("price_data")).await?;
        for object in [&mut pair.0, &mut pair.1] {
            if object.is_new {
                object.set(json!({"active": false, "unlisted": true}));
            }
            object.save(books)?;
        }
        pair
    };
    let quantity = given.number("quantity");
    let amount = price.number("unit_amount").saturating_mul(quantity);
    Ok(json!({
        "id": new_id(books, "li"), "object": "item", "adjustable_quantity": given.at("adjustable_quantity"), "amount_discount": 0,
        "amount_subtotal": amount, "amount_tax": 0, "amount_total": amount, "currency": price.at("currency"), "quantity": quantity,
        "description": product.at("name"), "metadata": given.get("metadata").unwrap_or(&json!({})), "price": price.show(),
    }))
}

fn check(input: &Value) -> Result<()> {
    intents::check_types(input)?;
    errors::not_both(input, "customer", "customer_email")?;
    let is_hosted = input
        .text("ui_mode")
        .is_none_or(|it| it.starts_with("hosted"));
    Err(
        match (input.string("mode"), input.items("line_items").len()) {
            ("subscription", _) => errors::lacking("mode", "Billing"),
            ("setup", _) => errors::lacking("mode", SETUP),
            _ if !is_hosted => errors::lacking("ui_mode", EMBEDDED),
            (_, 0) => refusals::REQUIRED.of("line_items"),
            (_, 1..=MAX_LINE_ITEMS) => return Ok(()),
            _ => refusals::MANY_ITEMS.at("line_items", &[&"line_items", &MAX_LINE_ITEMS]),
        },
    )
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    check(input)?;
    let now = seconds(books.now());
    let expires_at = input.int("expires_at").unwrap_or(now + LIFE.end());
    refusals::ODD_EXPIRY.when(!LIFE.contains(&(expires_at - now)))?;
    let (customer, mut items, mut total) = (CUSTOMER.given(books, input).await?, Vec::new(), 0_i64);
    for given in input.items("line_items") {
        let item = line_item(books, given).await?;
        total = total.saturating_add(item.number("amount_total"));
        items.push(item);
    }
    let first = items.first().and_then(|it| it.text("currency"));
    let currency = input.text("currency").or(first);
    refusals::TWO_CURRENCIES.when(items.iter().any(|it| it.text("currency") != currency))?;

    let mut session = Object::new(books, &SESSION);
    session.put(
        "customer_creation",
        customer.is_none().then_some("if_required"),
    );
    session.apply(input, "invoice_creation managed_payments ui_mode")?;
    let fields = input.items("custom_fields").iter().map(|given| {
        let members = entries(given).map(|it| (it.0.as_str(), it.1.clone()));
        let default = [("optional", false.into())].into_iter();
        default.chain(members).collect::<Value>()
    });
    session.put("custom_fields", fields.collect::<Value>());
    let known_email = customer.as_ref().and_then(|it| it.text("email"));
    session.set(json!({
        "amount_subtotal": total, "amount_total": total, "currency": currency, "expires_at": expires_at, "status": "open",
        "url": links::page(books, session.id.as_str()), "line_items": items, "payment_intent_data": input.at("payment_intent_data"),
        "customer_details": input.text("customer_email").or(known_email).map(|it| customer_details(it, None)),
    }));
    if total != 0 {
        money::check(&session, "amount_total", "line_items")?;
    }
    // What the intent would refuse is refused now, and not in front of the buyer.
    Object::with_id(books, &PAYMENT_INTENT, "").apply(input.at("payment_intent_data"), "")?;
    books.schedule(
        &EXPIRE,
        &session.id,
        Timestamp::from_millis(expires_at * 1000),
    );
    session.save(books).map(|()| session)
}

pub fn customer_details(email: &str, name: Option<&str>) -> Value {
    json!({
        "address": null, "business_name": null, "email": email, "individual_name": null, "name": name, "phone": null,
        "tax_exempt": "none", "tax_ids": [],
    })
}

async fn expire(books: &mut Books, session: &mut Object) -> Result<()> {
    refusals::NOT_OPEN.when(session.at("status") != "open")?;
    if let Some(mut intent) = PAYMENT_INTENT.given(books, session).await? {
        payment_intents::call_off(books, &mut intent, Some("expired"))?;
    }
    books.unschedule(&session.id);
    session.set(json!({"status": "expired", "url": null}));
    session.save_as(books, "expired")
}

async fn update(books: &mut Books, session: &mut Object, input: &Value) -> Result<()> {
    session.apply(input, "").and_then(|()| session.save(books))
}

async fn line_items(books: &mut Books, input: &Value) -> Result<Value> {
    let session = SESSION.named(books, input).await?;
    let page = Page::of(session.items("line_items").to_vec(), input)?;
    Ok(page.at(&format!("{}/line_items", session.location())))
}
