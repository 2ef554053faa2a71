//! Tokens, and the cards that they become as a customer's or a charge's `source`.
//!
//! Such a card is stored as a payment method whose id starts with `card_`, since Stripe takes it as one too.

use super::payment_methods::{self, NOT_CARDS};
use super::test_cards::Card;
use crate::stripe::conventions::lists::{self, Page};
use crate::stripe::conventions::params::entries;
use crate::stripe::objects::{emit, new_id};
use crate::stripe::prelude::*;

/// The fields of a payment method that a token keeps.
pub const CARD: &str = "test_number card billing_details";

params! {
    NEW_TOKEN = [("account customer person pii", CONNECT), ("bank_account cvc_update", Lacking(NOT_CARDS)), ("card!", Hash(&[
        ("number! cvc name address_city address_country address_line1 address_line2 address_state address_zip", Text),
        ("exp_month! exp_year!", Int(0)), ("currency networks", Ignored)]))];
    CHANGES = [("name address_city address_country address_line1 address_line2 address_state address_zip", Text),
        ("exp_month exp_year", Int(0)), ("metadata", Metadata), ("account_holder_name account_holder_type owner", Lacking(NOT_CARDS))];
    NEW = [("source!", Text), ("validate", Ignored), ("metadata", Metadata)];
}

#[rustfmt::skip]
pub fn operations() -> Vec<Operation> {
    let (all, one) = ("/v1/customers/{customer}/sources", "/v1/customers/{customer}/sources/{source}");
    vec![
        post("stripe_create_token", TOKEN.path).takes(&[NEW_TOKEN]).runs(&TOKEN, create_token).refuses(DECLINES)
            .about("Create a token from a test card's number. It can be used once."),
        get("stripe_get_token", "/v1/tokens/{token}").runs(&TOKEN, read_token).about("Get a token."),
        post("stripe_create_source", all).takes(&[NEW]).runs(None, create).refuses(DECLINES).about("Save a token's card for a customer."),
        get("stripe_list_sources", all).takes(&[&[("object", Ignored)]]).paged().runs(None, list).about("List such cards."),
        get("stripe_get_source", one).runs(None, async |books: &mut Books, input: &Value| Ok(show(&named(books, input).await?)))
            .about("Get such a card."),
        post("stripe_update_source", one).takes(&[CHANGES]).runs(None, update).refuses(DECLINES).about("Update such a card."),
        delete("stripe_delete_source", one).runs(None, remove).about("Delete such a card."),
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
        "brand": Card::of(method).brand()[2], "country": card.at("country"), "customer": method.at("customer"),
        "cvc_check": card.at("checks.cvc_check"), "dynamic_last4": null, "exp_month": card.at("exp_month"),
        "exp_year": card.at("exp_year"), "fingerprint": card.at("fingerprint"), "funding": card.at("funding"),
        "last4": card.at("last4"), "metadata": method.at("metadata"), "name": method.at("billing_details.name"),
        "regulated_status": card.at("regulated_status"), "tokenization_method": null,
    })
}

/// The same, if it is a source.
pub fn as_source(method: &Object) -> Option<Value> {
    method
        .string("id")
        .starts_with("card_")
        .then(|| show(method))
}

pub fn announce(books: &mut Books, method: &Object, event: &str) -> Result<()> {
    as_source(method).map_or(Ok(()), |card| emit(books, event, &card, None))
}

/// The card is stored within its token until that is used, so that nothing else can use it.
fn issue(books: &mut Books, card: &Object) -> Result<Object> {
    let mut token = Object::new(books, &TOKEN);
    token.set(json!({"card": show(card), "payment_method": card}));
    token.save(books).map(|()| token)
}

/// Uses up a token, and gives its card, which is not yet saved.
pub async fn redeem(books: &mut Books, id: &str, param: &str) -> Result<Object> {
    if let Some(card) = Card::named("tok_", id) {
        return Ok(payment_methods::of_test_card(books, "card", card));
    }
    let mut token = TOKEN.load(books, id, param).await?;
    refusals::TOKEN_USED.when(token.is("used"))?;
    token.put("used", true);
    let mut card = Object::with_id(books, &PAYMENT_METHOD, token.string("card.id"));
    card.copy(token.at("payment_method"), CARD);
    token.save(books).map(|()| card)
}

/// Saves the card of the token in `input`'s `source` for a customer.
pub async fn add(books: &mut Books, customer: &Object, input: &Value) -> Result<Object> {
    let mut card = redeem(books, input.string("source"), "source").await?;
    card.apply(input, "customer")?;
    payment_methods::attach(books, &mut card, customer.id.as_str())?;
    announce(books, &card, "customer.source.created").map(|()| card)
}

/// `input` has the customer, and any paging.
pub async fn page(books: &mut Books, input: &Value) -> Result<Page> {
    lists::objects(books, &PAYMENT_METHOD, input, as_source).await
}

async fn create_token(books: &mut Books, input: &Value) -> Result<Object> {
    let (id, given) = (new_id(books, "card"), input.at("card"));
    let mut card = Object::with_id(books, &PAYMENT_METHOD, &id);
    payment_methods::describe_by_number(books, &mut card, given)?;
    describe_holder(&mut card, given);
    issue(books, &card)
}

fn describe_holder(card: &mut Object, given: &Value) {
    for (name, value) in entries(given) {
        let change = match name.strip_prefix("address_") {
            Some("zip") => json!({"address": {"postal_code": value}}),
            Some(part) => json!({"address": {part: value}}),
            None if name == "name" => json!({"name": value}),
            None => continue,
        };
        card.patch("billing_details", &change);
    }
}

async fn update(books: &mut Books, input: &Value) -> Result<Value> {
    let mut card = named(books, input).await?;
    describe_holder(&mut card, input);
    let expiry = entries(input).filter(|it| it.0.starts_with("exp_"));
    card.patch("card", &expiry.map(|it| (it.0, it.1.clone())).collect());
    payment_methods::update(books, &mut card, input).await?;
    announce(books, &card, "customer.source.updated").map(|()| show(&card))
}

async fn read_token(books: &mut Books, input: &Value) -> Result<Object> {
    let Some(card) = Card::named("tok_", input.string("token")) else {
        return TOKEN.named(books, input).await;
    };
    let card = payment_methods::of_test_card(books, "card", card);
    issue(books, &card)
}

async fn create(books: &mut Books, input: &Value) -> Result<Value> {
    let mut customer = CUSTOMER.named(books, input).await?;
    let card = add(books, &customer, input).await?;
    if !customer.has("default_source") {
        customer.put("default_source", card.id.as_str());
    }
    customer.save_as(books, "updated").map(|()| show(&card))
}

async fn list(books: &mut Books, input: &Value) -> Result<Value> {
    let url = CUSTOMER.named(books, input).await?.location() + "/sources";
    Ok(page(books, input).await?.at(&url))
}

async fn named(books: &mut Books, input: &Value) -> Result<Object> {
    let customer = CUSTOMER.named(books, input).await?;
    payment_methods::owned(books, &customer, input.string("source"), "source").await
}

async fn remove(books: &mut Books, input: &Value) -> Result<Value> {
    let mut card = named(books, input).await?;
    payment_methods::detach_by_id(books, &mut card, input).await?;
    Ok(json!({"id": card.id, "object": "card", "deleted": true}))
}
