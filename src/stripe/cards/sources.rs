//! Tokens, and the cards that they become as a customer's or a charge's `source`.
//!
//! Such a card is stored as a payment method whose id starts with `card_`, since Stripe takes it as one too.

use serde_json::{Value, json};

use super::payment_methods::{self, NOT_CARDS};
use super::test_cards::Card;
use crate::engine::books::Books;
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::stripe::conventions::errors;
use crate::stripe::conventions::lists::{self, Page};
use crate::stripe::conventions::params::Shape::{Hash, Ignored, Int, Missing, Text};
use crate::stripe::conventions::params::{CONNECT, METADATA, Params};
use crate::stripe::conventions::route::{self, DECLINES, get, post};
use crate::stripe::objects::kinds::{CUSTOMER, PAYMENT_METHOD, TOKEN};
use crate::stripe::objects::{Members, Object, new_id};

#[rustfmt::skip]
const NEW_TOKEN: Params = &[
    ("card!", Hash(&[
        ("number! cvc name address_city address_country address_line1 address_line2 address_state address_zip", Text),
        ("exp_month! exp_year!", Int(0)), ("currency networks", Ignored),
    ])),
    ("account customer person pii", CONNECT), ("bank_account cvc_update", Missing(NOT_CARDS)),
];

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    const ALL: &str = "/v1/customers/{customer}/sources";
    const ONE: &str = "/v1/customers/{customer}/sources/{source}";
    vec![
        post("stripe_create_token", TOKEN.path).takes(&[NEW_TOKEN]).runs(&TOKEN, create_token)
            .about("Create a token from a test card's number. It can be used once.").refuses(DECLINES),
        get("stripe_get_token", "/v1/tokens/{token}").runs(&TOKEN, read_token).about("Get a token."),
        post("stripe_create_source", ALL).takes(&[&[("source!", Text), ("validate", Ignored)], METADATA]).runs(None, create)
            .about("Save a token's card for a customer.").refuses(DECLINES),
        get("stripe_list_sources", ALL).takes(&[&[("object", Text)]]).paged().runs(None, list)
            .about("List the cards that a customer saved from tokens."),
        get("stripe_get_source", ONE).runs(None, read).about("Get such a card."),
        route::delete("stripe_delete_source", ONE).runs(None, delete).about("Delete such a card."),
    ]
}

/// A payment method, as the older APIs show a card.
pub fn show(method: &Object) -> Value {
    let (card, address) = (method.at("card"), method.at("billing_details.address"));
    json!({
        "id": method.id, "object": "card", "address_city": address.at("city"), "address_country": address.at("country"),
        "address_line1": address.at("line1"), "address_line1_check": card.at("checks.address_line1_check"),
        "address_line2": address.at("line2"), "address_state": address.at("state"), "address_zip": address.at("postal_code"),
        "address_zip_check": card.at("checks.address_postal_code_check"), "allow_redisplay": method.at("allow_redisplay"),
        "brand": Card::of(method).brand().1, "country": card.at("country"), "customer": method.at("customer"),
        "cvc_check": card.at("checks.cvc_check"), "dynamic_last4": null, "exp_month": card.at("exp_month"),
        "exp_year": card.at("exp_year"), "fingerprint": card.at("fingerprint"), "funding": card.at("funding"),
        "last4": card.at("last4"), "metadata": method.at("metadata"), "name": method.at("billing_details.name"),
        "regulated_status": card.at("regulated_status"), "tokenization_method": null,
    })
}

fn new_card(books: &mut Books) -> Object {
    let id = new_id(books, "card");
    Object::with_id(books, &PAYMENT_METHOD, &id)
}

/// The card is stored within its token until that is used, so that nothing else can use it.
fn issue(books: &mut Books, card: &Object) -> Result<Object> {
    let mut token = Object::new(books, &TOKEN);
    token.set(json!({"card": show(card), "payment_method": card}));
    token.save(books)?;
    Ok(token)
}

/// Uses up a token, and gives its card, which is not yet saved.
pub async fn redeem(books: &mut Books, id: &str, param: &str) -> Result<Object> {
    if let Some(test_card) = Card::named("tok_", id) {
        let mut card = new_card(books);
        payment_methods::describe_by_name(books, &mut card, test_card);
        return Ok(card);
    }
    let mut token = Object::load(books, &TOKEN, id, param).await?;
    if token.is("used") {
        let message = format!("You cannot use a Stripe token more than once: {id}.");
        return Err(errors::refused(message).member("code", "token_already_used"));
    }
    token.put("used", true);
    token.save(books)?;
    let mut card = Object::with_id(
        books,
        &PAYMENT_METHOD,
        token.text("card.id").unwrap_or_default(),
    );
    card.copy(
        token.at("payment_method"),
        "test_number card billing_details",
    );
    Ok(card)
}

/// Saves the card of the token in `input`'s `source` for a customer.
pub async fn add(books: &mut Books, customer: &Object, input: &Value) -> Result<Object> {
    let mut card = redeem(books, input.text("source").unwrap_or_default(), "source").await?;
    payment_methods::attach(books, &mut card, customer.id.as_str())?;
    Object::emit_other(books, "customer.source.created", &show(&card))?;
    Ok(card)
}

pub async fn remove(books: &mut Books, card: &mut Object) -> Result<()> {
    Object::emit_other(books, "customer.source.deleted", &show(card))?;
    payment_methods::detach(books, card)
}

/// `input` has the customer, and any paging.
pub async fn page(books: &mut Books, input: &Value) -> Result<Page> {
    let as_source = |it: &Object| it.id.as_str().starts_with("card_").then(|| show(it));
    lists::objects(books, &PAYMENT_METHOD, input, as_source).await
}

async fn create_token(books: &mut Books, input: &Value) -> Result<Object> {
    let (mut card, given) = (new_card(books), input.at("card"));
    payment_methods::describe_by_number(books, &mut card, given, "card")?;
    let address = json!({
        "city": given.at("address_city"), "country": given.at("address_country"), "line1": given.at("address_line1"),
        "line2": given.at("address_line2"), "postal_code": given.at("address_zip"), "state": given.at("address_state"),
    });
    card.apply(
        &json!({"billing_details": {"address": address, "name": given.at("name")}}),
        "",
    )?;
    issue(books, &card)
}

async fn read_token(books: &mut Books, input: &Value) -> Result<Object> {
    let id = input.text("token").unwrap_or_default();
    if Card::named("tok_", id).is_none() {
        return Object::named(books, &TOKEN, input).await;
    }
    let card = redeem(books, id, "token").await?;
    issue(books, &card)
}

async fn create(books: &mut Books, input: &Value) -> Result<Value> {
    let mut customer = Object::named(books, &CUSTOMER, input).await?;
    let mut card = add(books, &customer, input).await?;
    card.apply(input, "")?;
    card.save(books)?;
    if !customer.has("default_source") {
        customer.put("default_source", card.id.as_str());
        customer.save_as(books, "updated")?;
    }
    Ok(show(&card))
}

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    let customer = Object::named(books, &CUSTOMER, input).await?;
    let mut input = input.clone();
    // Every source here is a card, and is stored as another kind.
    input
        .as_object_mut()
        .and_then(|it| it.get_mut("object"))
        .filter(|it| **it == "card")
        .map(Value::take);
    Ok(page(books, &input)
        .await?
        .at(&format!("{}/sources", customer.location())))
}

async fn named(books: &mut Books, input: &Value) -> Result<Object> {
    let customer = Object::named(books, &CUSTOMER, input).await?;
    payment_methods::owned_by(
        books,
        &customer,
        input.text("source").unwrap_or_default(),
        "source",
    )
    .await
}

async fn read(books: &mut Books, input: &Value) -> Result<Value> {
    Ok(show(&named(books, input).await?))
}

async fn delete(books: &mut Books, input: &Value) -> Result<Value> {
    let mut card = named(books, input).await?;
    Object::emit_other(books, "customer.source.deleted", &show(&card))?;
    payment_methods::detach_from_customer(books, &mut card).await?;
    Ok(json!({"id": card.id, "object": "card", "deleted": true}))
}
