//! `/v1/payment_methods`

use serde_json::{Value, json};

use super::sources;
use super::test_cards::{Card, NOT_A_TEST_CARD};
use crate::engine::books::Books;
use crate::engine::records::filters::digest;
use crate::operation::Operation;
use crate::primitives::calendar;
use crate::primitives::error::{Code, Error, Result};
use crate::stripe::conventions::params::Shape::{self, Hash, Ignored, Int, Missing, Text, Word};
use crate::stripe::conventions::params::{BILLING_DETAILS, CONNECT, Params};
use crate::stripe::conventions::route::{DECLINES, get, post};
use crate::stripe::conventions::{access, errors};
use crate::stripe::objects::kinds::{CUSTOMER, PAYMENT_METHOD as KIND};
use crate::stripe::objects::{Members, Object};

/// Stripe's other types of payment method.
pub const OTHER_TYPES: &str = "acss_debit affirm afterpay_clearpay alipay alma amazon_pay au_becs_debit bacs_debit \
    bancontact billie bizum blik boleto card_present cashapp crypto custom customer_balance eps fpx giropay grabpay \
    ideal interac_present kakao_pay klarna konbini kr_card link mb_way mobilepay multibanco naver_pay nz_bank_account \
    oxxo p24 pay_by_bank payco paynow paypal paypay payto pix promptpay revolut_pay samsung_pay satispay scalapay \
    sepa_debit sequra sofort sunbit swish twint upi us_bank_account wechat_pay wero zip";

pub const NOT_CARDS: &str = "payment methods other than cards";

const REDISPLAY: Shape = Word("always limited unspecified");

/// What describes a new one, here or as an intent's `payment_method_data`.
#[rustfmt::skip]
pub const NEW: Params = &[
    ("type!", Text), ("allow_redisplay", REDISPLAY), ("billing_details", BILLING_DETAILS), ("metadata", Shape::Metadata),
    ("card", Hash(&[("number cvc token", Text), ("exp_month exp_year", Int(0)), ("networks", Ignored)])),
    ("radar_options", Ignored), (OTHER_TYPES, Missing(NOT_CARDS)), ("customer payment_method", CONNECT),
];
#[rustfmt::skip]
const CHANGES: Params = &[
    ("allow_redisplay", REDISPLAY), ("billing_details", BILLING_DETAILS), ("metadata", Shape::Metadata),
    ("card", Hash(&[("exp_month exp_year", Int(0)), ("networks", Ignored)])), (OTHER_TYPES, Missing(NOT_CARDS)),
];
const FILTERS: Params = &[("type", Text), ("allow_redisplay", REDISPLAY)];

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ONE: &str = "/v1/payment_methods/{payment_method}";
    vec![
        post("stripe_create_payment_method", KIND.path).takes(&[NEW]).runs(&KIND, create)
            .about("Create a payment method from a test card's number or a token.").refuses(DECLINES)
            .example(r#"{"type": "card", "card": {"token": "tok_visa"}}"#),
        get("stripe_list_payment_methods", KIND.path).takes(&[&[("customer", Text), ("customer_account", CONNECT)], FILTERS]).lists(&KIND)
            .about("List payment methods."),
        get("stripe_get_payment_method", ONE).runs(&KIND, read)
            .about("Get a payment method. A name such as `pm_card_visa` gives a new one each time."),
        post("stripe_update_payment_method", ONE).takes(&[CHANGES]).runs(&KIND, update)
            .about("Update a payment method that is attached.").refuses(DECLINES),
        post("stripe_attach_payment_method", "/v1/payment_methods/{payment_method}/attach")
            .takes(&[&[("customer!", Text), ("customer_account", CONNECT)]]).runs(&KIND, attach_by_id)
            .about("Attach a payment method to a customer, so that it can be used again.").refuses(DECLINES),
        post("stripe_detach_payment_method", "/v1/payment_methods/{payment_method}/detach").runs(&KIND, detach_by_id)
            .about("Detach a payment method. It cannot be used afterwards."),
        get("stripe_list_customer_payment_methods", "/v1/customers/{customer}/payment_methods").takes(&[FILTERS]).lists(&KIND)
            .about("List a customer's payment methods."),
        get("stripe_get_customer_payment_method", "/v1/customers/{customer}/payment_methods/{payment_method}").runs(&KIND, of_customer)
            .about("Get one of a customer's payment methods."),
    ]
}

fn card_error(code: &str, param: &str, message: &str) -> Error {
    errors::about(
        param,
        errors::own(Code::CardDeclined, message).member("code", code),
    )
}

/// The month and the year, which may have two digits.
fn check_expiry(books: &Books, month: i64, year: i64) -> Result<(i64, i64)> {
    let today = calendar::date_of(books.now());
    let (this_year, year) = (
        i64::from(today.year()),
        if year < 100 { year + 2000 } else { year },
    );
    if !(this_year..=this_year + 50).contains(&year) {
        Err(card_error(
            "invalid_expiry_year",
            "exp_year",
            "Your card's expiration year is invalid.",
        ))
    } else if !(1..=12).contains(&month) || (year, month) < (this_year, today.month().into()) {
        Err(card_error(
            "invalid_expiry_month",
            "exp_month",
            "Your card's expiration month is invalid.",
        ))
    } else {
        Ok((month, year))
    }
}

/// No message repeats the number, which may be a real one.
pub fn test_card(number: &str) -> Result<Card> {
    let Some(digits) = access::card_digits(number) else {
        return Err(card_error(
            "invalid_number",
            "number",
            "The card number is not a valid credit card number.",
        ));
    };
    if !access::passes_luhn(&digits) {
        return Err(card_error(
            "incorrect_number",
            "number",
            "Your card number is incorrect.",
        ));
    }
    Card::numbered(&digits).ok_or_else(|| NOT_A_TEST_CARD.error())
}

/// Fills a new payment method from a `card` that has a number. `param` is where that was given.
pub fn describe_by_number(
    books: &Books,
    method: &mut Object,
    given: &Value,
    param: &str,
) -> Result<()> {
    if let Some(name) = ["number", "exp_month", "exp_year"]
        .into_iter()
        .find(|it| !given.has(it))
    {
        return Err(errors::required(&format!("{param}[{name}]")));
    }
    let card = test_card(given.text("number").unwrap_or_default())?;
    let expiry = check_expiry(books, given.number("exp_month"), given.number("exp_year"))?;
    let is_code =
        |cvc: &str| (3..=4).contains(&cvc.len()) && cvc.bytes().all(|it| it.is_ascii_digit());
    if !given.text("cvc").is_none_or(is_code) {
        return Err(card_error(
            "invalid_cvc",
            "cvc",
            "Your card's security code is invalid.",
        ));
    }
    describe(method, card, expiry, given.has("cvc"));
    Ok(())
}

/// Fills a new payment method from a test card that came by its name. It expires in a year.
pub fn describe_by_name(books: &Books, method: &mut Object, card: Card) {
    let today = calendar::date_of(books.now());
    describe(
        method,
        card,
        (today.month().into(), i64::from(today.year()) + 1),
        true,
    );
}

fn describe(method: &mut Object, card: Card, (month, year): (i64, i64), has_cvc: bool) {
    let (brand, _) = card.brand();
    let checks = json!({"address_line1_check": null, "address_postal_code_check": null, "cvc_check": has_cvc.then_some("unchecked")});
    method.set(json!({
        "test_number": card.number,
        "card": {
            "brand": brand, "checks": checks, "country": card.country.to_ascii_uppercase(),
            "display_brand": match brand { "amex" => "american_express", "diners" => "diners_club", "unionpay" => "union_pay", _ => brand },
            "exp_month": month, "exp_year": year, "fingerprint": digest(card.number).get(..16),
            "funding": card.funding(), "generated_from": null, "last4": card.number.get(card.number.len().saturating_sub(4)..),
            "networks": {"available": [brand], "preferred": null}, "regulated_status": "unregulated",
            "three_d_secure_usage": {"supported": card.number != "378282246310005"}, "wallet": null,
        },
    }));
}

/// Records the checks that a bank makes when a card is first used.
pub fn verify(method: &mut Object) -> Result<()> {
    let card = Card::of(method);
    let result = |check, given| {
        method
            .has(given)
            .then(|| if card.fails(check) { "fail" } else { "pass" })
    };
    let checks = json!({
        "address_line1_check": result("address_line1_check", "billing_details.address.line1"),
        "address_postal_code_check": result("address_postal_code_check", "billing_details.address.postal_code"),
        "cvc_check": result("cvc_check", "card.checks.cvc_check"),
    });
    method.apply(&json!({"card": {"checks": checks}}), "")
}

/// A new payment method, not yet saved, from checked [`NEW`] parameters. `card_param` names their `card`.
pub async fn build(books: &mut Books, input: &Value, card_param: &str) -> Result<Object> {
    if input.text("type") != Some("card") {
        return Err(errors::missing("type", NOT_CARDS));
    }
    let mut method = Object::new(books, &KIND);
    match input.text("card.token") {
        Some(token) => {
            let source = sources::redeem(books, token, "token").await?;
            method.copy(&source, "test_number card billing_details");
        }
        None if input.has("card") => {
            describe_by_number(books, &mut method, input.at("card"), card_param)?
        }
        None => return Err(errors::required(card_param)),
    }
    method.apply(input, "card")?;
    Ok(method)
}

/// The payment method that an id names. A test card's name gives a new one, which is not yet saved.
pub async fn find(books: &mut Books, id: &str, param: &str) -> Result<Object> {
    let Some(card) = Card::named("pm_card_", id) else {
        let found = Object::find(books, &KIND, id).await?;
        return found.ok_or_else(|| errors::no_such("PaymentMethod", param, id));
    };
    let mut method = Object::new(books, &KIND);
    describe_by_name(books, &mut method, card);
    Ok(method)
}

async fn named(books: &mut Books, input: &Value) -> Result<Object> {
    find(
        books,
        input.text(KIND.param()).unwrap_or_default(),
        KIND.param(),
    )
    .await
}

pub fn check_unspent(method: &Object) -> Result<()> {
    if !method.is("is_spent") {
        return Ok(());
    }
    Err(errors::refused(
        "The provided PaymentMethod was previously used without being attached to a Customer, or was \
         detached from one. It may not be used again. To use one more than once, attach it first.",
    ))
}

/// Saves it as this customer's, if its bank agrees.
pub fn attach(books: &mut Books, method: &mut Object, customer: &str) -> Result<()> {
    match method.text("customer") {
        Some(owner) if owner == customer => return method.save(books),
        Some(_) => {
            return Err(errors::refused(
                "The payment method you provided has already been attached to a customer.",
            ));
        }
        None => check_unspent(method)?,
    }
    if let Some(decline) = Card::of(method).decline_when_saved() {
        return Err(decline.error());
    }
    verify(method)?;
    method.put("customer", customer);
    method.save_as(books, "attached")
}

pub fn detach(books: &mut Books, method: &mut Object) -> Result<()> {
    method.set(json!({"customer": null, "is_spent": true}));
    method.save_as(books, "detached")
}

/// Detaches it, and takes it out of its customer's defaults.
pub async fn detach_from_customer(books: &mut Books, method: &mut Object) -> Result<()> {
    let Some(mut customer) = Object::given(books, &CUSTOMER, method, "customer").await? else {
        return Err(errors::refused(
            "The payment method you provided is not attached to a customer so detachment is impossible.",
        ));
    };
    detach(books, method)?;
    let id = Some(method.id.as_str());
    if customer.text("invoice_settings.default_payment_method") == id {
        customer.apply(
            &json!({"invoice_settings": {"default_payment_method": null}}),
            "",
        )?;
    }
    if customer.text("default_source") == id {
        let others = sources::page(books, &json!({"customer": customer.id, "limit": 1})).await?;
        customer.put(
            "default_source",
            others.data.first().and_then(|it| it.text("id")),
        );
    }
    customer.save_as(books, "updated")
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = build(books, input, "card").await?;
    method.save(books)?;
    Ok(method)
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    if method.is_new() {
        method.save(books)?;
    }
    Ok(method)
}

async fn update(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    if !method.has("customer") {
        return Err(errors::refused(
            "You must save this PaymentMethod to a customer before you can update it.",
        ));
    }
    method.apply(input, "")?;
    if input.has("card") {
        let (_, year) = check_expiry(
            books,
            method.number("card.exp_month"),
            method.number("card.exp_year"),
        )?;
        method.apply(&json!({"card": {"exp_year": year}}), "")?;
    }
    method.save_as(books, "updated")?;
    Ok(method)
}

async fn attach_by_id(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    let customer = Object::named(books, &CUSTOMER, input).await?;
    attach(books, &mut method, customer.id.as_str())?;
    Ok(method)
}

async fn detach_by_id(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    detach_from_customer(books, &mut method).await?;
    Ok(method)
}

/// The one that is named in the parameter `param`, if it is this customer's.
pub async fn owned_by(
    books: &mut Books,
    customer: &Object,
    id: &str,
    param: &str,
) -> Result<Object> {
    let method = Object::find(books, &KIND, id).await?;
    let method = method.filter(|it| it.text("customer") == Some(customer.id.as_str()));
    method.ok_or_else(|| errors::no_such("payment method of this customer", param, id))
}

async fn of_customer(books: &mut Books, input: &Value) -> Result<Object> {
    let customer = Object::named(books, &CUSTOMER, input).await?;
    owned_by(
        books,
        &customer,
        input.text(KIND.param()).unwrap_or_default(),
        KIND.param(),
    )
    .await
}
