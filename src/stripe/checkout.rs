//! `/v1/checkout/sessions`, in `payment` mode. `buyer` has what happens on a session's page.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::conventions::lists::{CREATED, Page};
use super::conventions::money::{self, currency_of};
use super::conventions::params::Shape::{
    Address, Bool, Currency, Echoed, Hash, Ignored, Int, List, Metadata, Missing, Text, Word,
};
use super::conventions::params::{BILLING, CONNECT, METADATA, Params, SHIPPING};
use super::conventions::route::{get, post};
use super::conventions::{errors, links};
use super::objects::kinds::{CUSTOMER, PAYMENT_INTENT, PRICE, PRODUCT, SESSION as KIND};
use super::objects::{Members, Object, new_id, seconds};
use super::{customers, intents, payment_intents, products};
use crate::engine::books::{Books, Job};
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// In seconds. The least is half an hour, less a minute for a client whose clock was read earlier.
const LIFE: RangeInclusive<i64> = 29 * 60..=24 * 3600;
const MAX_LINE_ITEMS: usize = 100;

#[rustfmt::skip]
const NEW: Params = &[
    ("mode!", Word("payment setup subscription")), ("success_url cancel_url", Address), ("expires_at", Int(0)),
    ("line_items", List(&Hash(&[
        ("price", Text), ("price_data", products::PRICE_DATA), ("quantity!", Int(1)), ("metadata", Metadata),
        ("adjustable_quantity", Echoed), ("tax_rates dynamic_tax_rates", Missing("Tax")),
    ]))),
    ("client_reference_id customer customer_email integration_identifier locale origin_context", Text), ("currency", Currency),
    ("customer_creation", Word("always if_required")), ("billing_address_collection", Word("auto required")),
    ("submit_type", Word("auto book donate pay subscribe")), ("payment_method_collection", Word("always if_required")),
    ("ui_mode", Word("hosted hosted_page custom elements embedded embedded_page form")), ("allow_promotion_codes", Bool),
    ("payment_intent_data", Hash(&[
        ("description receipt_email statement_descriptor statement_descriptor_suffix transfer_group", Text),
        ("capture_method", Word("automatic automatic_async manual")), ("setup_future_usage", Word("off_session on_session")),
        ("metadata", Metadata), ("shipping", SHIPPING), ("application_fee_amount on_behalf_of transfer_data", CONNECT),
    ])),
    ("payment_method_types allowed_payment_method_types excluded_payment_method_types", List(&Text)),
    ("payment_method_options", intents::CARD_OPTIONS), ("custom_fields", List(&Echoed)),
    ("adaptive_pricing after_expiration branding_settings consent_collection custom_text name_collection permissions \
      phone_number_collection saved_payment_method_options shipping_address_collection tax_id_collection wallet_options", Echoed),
    ("customer_update payment_method_configuration payment_method_data", Ignored),
    ("automatic_tax", Hash(&[("enabled", Missing("Tax")), ("address_collection_precision liability", Ignored)])),
    ("invoice_creation", Hash(&[("enabled", BILLING), ("invoice_data", Ignored)])),
    ("managed_payments", Hash(&[("enabled", Missing("Managed Payments"))])),
    ("discounts subscription_data", BILLING), ("customer_account", CONNECT), ("setup_intent_data", Missing(SETUP)),
    ("return_url redirect_on_completion", Missing(EMBEDDED)), ("shipping_options", Missing("shipping rates")),
    ("optional_items", Missing("optional items")),
];
#[rustfmt::skip]
const FILTERS: Params = &[
    ("customer payment_intent payment_link subscription", Text), ("status", Word("complete expired open")),
    ("customer_details", Hash(&[("email!", Text)])), ("customer_account", CONNECT),
];
const CHANGES: Params = &[(
    "collected_information line_items payment_intent_data shipping_options",
    Missing(EMBEDDED),
)];

const SETUP: &str = "Checkout's setup mode";
const EMBEDDED: &str = "embedded Checkout";

pub static EXPIRE: Job = Job {
    name: "stripe_session_expires",
    moves_money: false,
    run: |books, id| {
        Box::pin(async move {
            let mut session = books.load::<Object>(&Id::new(id)).await?;
            expire(books, &mut session).await
        })
    },
};

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/checkout/sessions/{session}";
    vec![
        post("stripe_create_checkout_session", KIND.path).takes(&[NEW, METADATA]).runs(&KIND, create)
            .about("Create a Checkout Session. Its `url` is a page where a person, or one POST, pays."),
        get("stripe_list_checkout_sessions", KIND.path).takes(&[FILTERS, CREATED]).lists(&KIND).about("List Checkout Sessions."),
        get("stripe_get_checkout_session", ONE).reads(&KIND).about("Get a Checkout Session."),
        post("stripe_update_checkout_session", ONE).takes(&[CHANGES, METADATA]).runs(&KIND, update).about("Update a Checkout Session's metadata."),
        get("stripe_list_line_items", "/v1/checkout/sessions/{session}/line_items").paged().runs(None, line_items)
            .about("List a Checkout Session's line items."),
        post("stripe_expire_checkout_session", "/v1/checkout/sessions/{session}/expire").runs(&KIND, expire_by_id)
            .about("Expire an open Checkout Session, so that it cannot be paid."),
    ]
}

async fn line_item(books: &mut Books, given: &Value, param: &str) -> Result<Value> {
    let (price, product) = match (given.text("price"), given.has("price_data")) {
        (Some(id), false) => {
            let price = Object::load(books, &PRICE, id, &format!("{param}[price]")).await?;
            if !price.is("active") {
                return Err(errors::about(
                    &format!("{param}[price]"),
                    errors::refused("The price specified is inactive."),
                ));
            }
            let product = Object::named(books, &PRODUCT, &price).await?;
            (price, product)
        }
        (None, true) => {
            let (mut price, mut product) =
                products::price_and_product(books, given.at("price_data")).await?;
            for object in [&mut price, &mut product] {
                if object.is_new() {
                    object.set(json!({"active": false, "unlisted": true}));
                }
                object.save(books)?;
            }
            (price, product)
        }
        _ => {
            return Err(errors::invalid(
                param,
                "You must provide one of `price` or `price_data` for each line item.",
            ));
        }
    };
    let amount = price
        .number("unit_amount")
        .saturating_mul(given.number("quantity"));
    Ok(json!({
        "id": new_id(books, "li"), "object": "item", "adjustable_quantity": given.at("adjustable_quantity"), "amount_discount": 0,
        "amount_subtotal": amount, "amount_tax": 0, "amount_total": amount, "currency": price.at("currency"),
        "description": product.at("name"), "metadata": given.get("metadata").unwrap_or(&json!({})), "price": price.show(),
        "quantity": given.at("quantity"),
    }))
}

fn check(input: &Value, now: i64) -> Result<()> {
    intents::check_types(input)?;
    customers::check_email(input.text("customer_email"), "customer_email")?;
    let life = input.int("expires_at").map(|it| it - now);
    Err(match input.text("mode") {
        Some("subscription") => errors::missing("mode", "Billing"),
        Some("setup") => errors::missing("mode", SETUP),
        _ if input
            .text("ui_mode")
            .is_some_and(|it| !it.starts_with("hosted")) =>
        {
            errors::missing("ui_mode", EMBEDDED)
        }
        _ if input.items("line_items").is_empty() => errors::required("line_items"),
        _ if input.items("line_items").len() > MAX_LINE_ITEMS => errors::invalid(
            "line_items",
            format!("A session may have at most {MAX_LINE_ITEMS} line items."),
        ),
        _ if input.has("customer") && input.has("customer_email") => errors::invalid(
            "customer_email",
            "You may only specify one of these parameters: customer, customer_email.",
        ),
        _ if life.is_some_and(|it| !LIFE.contains(&it)) => errors::invalid(
            "expires_at",
            format!(
                "The `expires_at` timestamp must be from 30 minutes to 24 hours after the business's time, {now}."
            ),
        ),
        _ => return Ok(()),
    })
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let now = seconds(books.now());
    check(input, now)?;
    let customer = Object::given(books, &CUSTOMER, input, "customer").await?;
    let mut items = Vec::new();
    for (index, given) in input.items("line_items").iter().enumerate() {
        items.push(line_item(books, given, &format!("line_items[{index}]")).await?);
    }
    let currency = input
        .text("currency")
        .or(items.first().and_then(|it| it.text("currency")));
    if items.iter().any(|it| it.text("currency") != currency) {
        return Err(errors::invalid(
            "line_items",
            "All line items must be in the session's one currency.",
        ));
    }
    let total = items.iter().fold(0, |sum: i64, it| {
        sum.saturating_add(it.number("amount_total"))
    });
    let expires_at = input.int("expires_at").unwrap_or(now + LIFE.end());

    let mut session = Object::new(books, &KIND);
    session.put(
        "customer_creation",
        customer.is_none().then_some("if_required"),
    );
    session.apply(input, "invoice_creation managed_payments ui_mode")?;
    session.copy(input, "payment_intent_data");
    session.set(json!({
        "amount_subtotal": total, "amount_total": total, "currency": currency, "expires_at": expires_at,
        "status": "open", "url": links::page(books, session.id.as_str()), "line_items": items,
    }));
    if total != 0 {
        money::check("line_items", total, currency_of(&session))?;
    }
    // What the intent would refuse is refused now, and not in front of the buyer.
    Object::with_id(books, &PAYMENT_INTENT, "").apply(input.at("payment_intent_data"), "")?;
    if let Some(email) = input
        .text("customer_email")
        .or(customer.as_ref().and_then(|it| it.text("email")))
    {
        session.put("customer_details", customer_details(Some(email), None));
    }
    books.schedule(
        &EXPIRE,
        &session.id,
        Timestamp::from_millis(expires_at * 1000),
    );
    session.save(books)?;
    Ok(session)
}

pub fn customer_details(email: Option<&str>, name: Option<&str>) -> Value {
    json!({
        "address": null, "business_name": null, "email": email, "individual_name": null, "name": name, "phone": null,
        "tax_exempt": "none", "tax_ids": [],
    })
}

pub fn check_open(session: &Object) -> Result<()> {
    match session.text("status") {
        Some("open") => Ok(()),
        status => Err(errors::refused(format!(
            "This Checkout Session is not open: it has a status of `{}`.",
            status.unwrap_or_default()
        ))),
    }
}

async fn expire(books: &mut Books, session: &mut Object) -> Result<()> {
    check_open(session)?;
    if let Some(mut intent) =
        Object::given(books, &PAYMENT_INTENT, session, "payment_intent").await?
    {
        payment_intents::call_off(books, &mut intent, Some("expired")).await?;
    }
    books.unschedule(&session.id);
    session.set(json!({"status": "expired", "url": null}));
    session.save_as(books, "expired")
}

async fn expire_by_id(books: &mut Books, input: &Value) -> Result<Object> {
    let mut session = Object::named(books, &KIND, input).await?;
    expire(books, &mut session).await?;
    Ok(session)
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut session = Object::named(books, &KIND, input).await?;
    session.apply(input, "")?;
    session.save(books)?;
    Ok(session)
}

async fn line_items(books: &mut Books, input: &Value) -> Result<Value> {
    let session = Object::named(books, &KIND, input).await?;
    let page = Page::of(session.items("line_items").to_vec(), input)?;
    Ok(page.at(&format!("{}/line_items", session.location())))
}
