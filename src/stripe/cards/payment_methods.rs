//! `/v1/payment_methods`

use super::sources;
use super::test_cards::{Card, Quirk};
use crate::engine::records::filters::digest;
use crate::primitives::calendar;
use crate::stripe::conventions::access;
use crate::stripe::conventions::params::ADDRESS;
use crate::stripe::prelude::*;

/// Stripe's other types of payment method.
pub const OTHER_TYPES: &str = "acss_debit affirm afterpay_clearpay alipay alma amazon_pay au_becs_debit bacs_debit \
    bancontact billie bizum blik boleto card_present cashapp crypto custom customer_balance demo_pay eps fpx giropay grabpay \
    ideal interac_present kakao_pay klarna konbini kr_card link mb_way mobilepay multibanco naver_pay nz_bank_account \
    oxxo p24 pay_by_bank payco paynow paypal paypay payto pix promptpay revolut_pay samsung_pay satispay scalapay \
    sepa_debit sequra sofort sunbit swish twint upi us_bank_account wechat_pay wero zip";

pub const NOT_CARDS: &str = "payment methods other than cards";

const REDISPLAY: Shape = Word("always limited unspecified");
const HOLDER: Shape = Hash(&[
    ("address", Whole(ADDRESS)),
    ("email name phone tax_id", Text),
]);

params! {
    /// What describes a new one, here or as an intent's `payment_method_data`.
    pub NEW = [("type!", Text), ("allow_redisplay", REDISPLAY), ("billing_details", HOLDER), ("metadata", Metadata),
        ("card", Hash(&[("number cvc token", Text), ("exp_month exp_year", Int(0)), ("networks", Ignored)])),
        ("radar_options", Ignored), (OTHER_TYPES, Lacking(NOT_CARDS)), ("customer payment_method", CONNECT)];
    CHANGES = [("allow_redisplay", REDISPLAY), ("billing_details", HOLDER), ("metadata", Metadata),
        ("card", Hash(&[("exp_month exp_year", Int(0)), ("networks", Ignored)])), (OTHER_TYPES, Lacking(NOT_CARDS))];
    FILTERS = [("type", Text), ("allow_redisplay", REDISPLAY), ("customer_account", CONNECT)];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (kind, one) = (&PAYMENT_METHOD, "/v1/payment_methods/{payment_method}");
    vec![
        post("stripe_create_payment_method", kind.path).takes(&[NEW]).runs(kind, create).refuses(DECLINES)
            .about("Create a payment method from a test card's number or a token."),
        get("stripe_list_payment_methods", kind.path).takes(&[&[("customer", Text)], FILTERS]).lists(kind).about("List payment methods."),
        get("stripe_get_payment_method", one).runs(kind, read)
            .about("Get a payment method. A name such as `pm_card_visa` gives a new one each time."),
        post("stripe_update_payment_method", one).takes(&[CHANGES]).changes(kind, update).refuses(DECLINES)
            .about("Update a payment method that is attached."),
        post("stripe_attach_payment_method", "/v1/payment_methods/{payment_method}/attach")
            .takes(&[&[("customer!", Text), ("customer_account", CONNECT), ("validate", Ignored)]]).runs(kind, attach_by_id).refuses(DECLINES)
            .about("Attach a payment method to a customer, so that it can be used again."),
        post("stripe_detach_payment_method", "/v1/payment_methods/{payment_method}/detach").changes(kind, detach_by_id)
            .about("Detach a payment method. It cannot be used afterwards."),
        get("stripe_list_customer_payment_methods", "/v1/customers/{customer}/payment_methods").takes(&[FILTERS]).lists(kind)
            .about("List a customer's payment methods."),
        get("stripe_get_customer_payment_method", "/v1/customers/{customer}/payment_methods/{payment_method}")
            .runs(kind, of_customer).about("Get one of a customer's payment methods."),
    ]
}

fn this_month(books: &Books) -> (i64, i64) {
    let today = calendar::date_of(books.now());
    (today.year().into(), today.month().into())
}

/// The year, which may be given with two digits, and the month.
fn expiry(books: &Books, card: &Value) -> Result<(i64, i64)> {
    let (now, year, month) = (
        this_month(books),
        card.number("exp_year"),
        card.number("exp_month"),
    );
    let year = if year < 100 { year + 2000 } else { year };
    refusals::INVALID_YEAR.when(!(now.0..=now.0 + 50).contains(&year))?;
    refusals::INVALID_MONTH.when(!(1..=12).contains(&month) || (year, month) < now)?;
    Ok((year, month))
}

/// No message repeats the number, which may be a real one.
pub fn test_card(number: &str) -> Result<Card> {
    let digits = access::card_digits(number).ok_or_else(|| refusals::INVALID_NUMBER.with(&[]))?;
    refusals::INCORRECT_NUMBER.when(!access::passes_luhn(&digits))?;
    Card::numbered(&digits).ok_or_else(|| refusals::NOT_A_TEST_CARD.with(&[]))
}

/// Fills a new payment method from a `card` parameter that has a number.
pub fn describe_by_number(books: &Books, method: &mut Object, given: &Value) -> Result<()> {
    if let Some(name) = "number exp_month exp_year"
        .split(' ')
        .find(|it| !given.has(it))
    {
        return Err(refusals::REQUIRED.of(&format!("card[{name}]")));
    }
    let (card, expiry) = (test_card(given.string("number"))?, expiry(books, given)?);
    let is_code = |it: &str| (3..=4).contains(&it.len()) && it.bytes().all(|b| b.is_ascii_digit());
    refusals::INVALID_CVC.when(!given.text("cvc").is_none_or(is_code))?;
    describe(method, card, expiry, given.has("cvc"));
    Ok(())
}

/// A new payment method for a test card that came with no details. It expires in a year.
pub fn of_test_card(books: &mut Books, prefix: &str, card: Card) -> Object {
    let (id, (year, month)) = (
        crate::stripe::objects::new_id(books, prefix),
        this_month(books),
    );
    let mut method = Object::with_id(books, &PAYMENT_METHOD, &id);
    describe(&mut method, card, (year + 1, month), true);
    method
}

fn describe(method: &mut Object, card: Card, (year, month): (i64, i64), has_cvc: bool) {
    let ([brand, display_brand, _], number) = (card.brand(), card.number);
    method.set(json!({"test_number": number, "card": {
        "brand": brand, "country": card.country.to_ascii_uppercase(), "display_brand": display_brand,
        "checks": {"address_line1_check": null, "address_postal_code_check": null, "cvc_check": has_cvc.then_some("unchecked")},
        "exp_month": month, "exp_year": year, "fingerprint": digest(number).get(..16), "funding": card.funding(),
        "generated_from": null, "last4": number.get(number.len().saturating_sub(4)..),
        "networks": {"available": [brand], "preferred": null}, "regulated_status": "unregulated",
        "three_d_secure_usage": {"supported": !is_among("378282246310005 6011000990139424", number)}, "wallet": null,
    }}));
}

/// Records the checks that a bank makes when a card is used, and returns its decline.
pub fn verify(method: &mut Object, is_charged: bool) -> Option<errors::Refusal> {
    let card = Card::of(method);
    let failure = |check| card.has(Quirk::FailsCheck(check)).then_some("fail");
    let result = |check, given| method.has(given).then(|| failure(check).unwrap_or("pass"));
    let checks = json!({"checks": {
        "address_line1_check": result("address_line1_check", "billing_details.address.line1"),
        "address_postal_code_check": result("address_postal_code_check", "billing_details.address.postal_code"),
        "cvc_check": result("cvc_check", "card.checks.cvc_check"),
    }});
    method.patch("card", &checks);
    card.decline(is_charged)
}

/// A new payment method, not yet saved, from checked [`NEW`] parameters.
pub async fn build(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = Object::new(books, &PAYMENT_METHOD);
    match input.text("card.token") {
        _ if input.at("type") != "card" => return Err(errors::lacking("type", NOT_CARDS)),
        Some(token) => method.copy(
            &sources::redeem(books, token, "token").await?,
            sources::CARD,
        ),
        None => describe_by_number(books, &mut method, input.at("card"))?,
    }
    method.apply(input, "card").map(|()| method)
}

/// The payment method that `input` names. A test card's name gives a new one, which is not yet saved.
pub async fn named(books: &mut Books, input: &Value) -> Result<Object> {
    let id = input.string("payment_method");
    if let Some(card) = Card::named("pm_card_", id) {
        return Ok(of_test_card(books, PAYMENT_METHOD.prefix, card));
    }
    let found = PAYMENT_METHOD.find(books, id).await?;
    found.ok_or_else(|| errors::no_such("PaymentMethod", "payment_method", id))
}

/// The one that was given as `param`, if it is this customer's.
pub async fn owned(books: &mut Books, customer: &Object, id: &str, param: &str) -> Result<Object> {
    let method = PAYMENT_METHOD.find(books, id).await?;
    let method = method.filter(|it| it.at("customer") == customer.at("id"));
    method.ok_or_else(|| refusals::NOT_THEIRS.at(param, &[&errors::quoted(id)]))
}

/// Saves it as this customer's, if its bank agrees.
pub fn attach(books: &mut Books, method: &mut Object, customer: &str) -> Result<()> {
    if method.at("customer") == customer {
        return method.save(books);
    }
    refusals::ALREADY_ATTACHED.when(method.has("customer"))?;
    refusals::SPENT_BEFORE_ATTACHING.when(method.is("is_spent"))?;
    verify(method, false).map_or(Ok(()), |decline| decline.when(true))?;
    method.put("customer", customer);
    method.save_as(books, "attached")
}

pub fn detach(books: &mut Books, method: &mut Object) -> Result<()> {
    sources::announce(books, method, "customer.source.deleted")?;
    method.set(json!({"customer": null, "is_spent": true}));
    method.save_as(books, "detached")
}

/// Also takes it out of its customer's defaults.
pub async fn detach_by_id(books: &mut Books, method: &mut Object, _: &Value) -> Result<()> {
    refusals::NOT_ATTACHED.when(!method.has("customer"))?;
    let mut customer = CUSTOMER.named(books, method).await?;
    detach(books, method)?;
    if customer.at("invoice_settings.default_payment_method") == method.at("id") {
        customer.patch("invoice_settings", &json!({"default_payment_method": null}));
    }
    if customer.at("default_source") == method.at("id") {
        let others = sources::page(books, &json!({"customer": customer.id})).await?;
        customer.put(
            "default_source",
            others.data.first().map(|it| it.string("id")),
        );
    }
    customer.save_as(books, "updated")
}

async fn create(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = build(books, input).await?;
    method.save(books).map(|()| method)
}

async fn read(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    if method.is_new {
        method.save(books)?;
    }
    Ok(method)
}

pub async fn update(books: &mut Books, method: &mut Object, input: &Value) -> Result<()> {
    refusals::NOT_ATTACHED.when(!method.has("customer"))?;
    method.apply(input, "")?;
    if ["card", "exp_month", "exp_year"]
        .iter()
        .any(|it| input.has(it))
    {
        method.patch(
            "card",
            &json!({"exp_year": expiry(books, method.at("card"))?.0}),
        );
    }
    method.save_as(books, "updated")
}

async fn attach_by_id(books: &mut Books, input: &Value) -> Result<Object> {
    let mut method = named(books, input).await?;
    let customer = CUSTOMER.named(books, input).await?;
    attach(books, &mut method, customer.id.as_str()).map(|()| method)
}

async fn of_customer(books: &mut Books, input: &Value) -> Result<Object> {
    let (customer, param) = (CUSTOMER.named(books, input).await?, "payment_method");
    owned(books, &customer, input.string(param), param).await
}
