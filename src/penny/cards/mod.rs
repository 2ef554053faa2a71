//! `/cards`

mod input;
mod model;
mod status;

pub use model::Card;
pub use status::Status;

use self::input::{CardChanges, CardQuery, NewCard, OneCard};
use super::conventions::{self, List, Revision, amount_in};
use crate::engine::books::Books;
use crate::operation::Method::{Get, Patch, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Result};
use crate::primitives::money::{Currency, DecimalAmount};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("penny_create_card", Post, "/cards/virtual", create)
            .about("Issue a virtual card. It ignores an idempotency key, so after a lost answer look in the list before you try again.")
            .example(r#"{"account_id": "account_019379d9-a170-796b-867a-a17096b67a21", "cardholder_name": "Marketing", "spend_limit": "500.00"}"#)
            .refuses(&[Code::NotFound]),
        Operation::new("penny_list_cards", Get, "/cards", list).about("List cards."),
        Operation::new("penny_get_card", Get, "/cards/{card_id}", get).about("Get a card."),
        Operation::new("penny_update_card", Patch, "/cards/{card_id}", update)
            .about("Freeze, unfreeze, close or change a card. A null clears its limit.")
            .example(r#"{"status": "frozen", "version": 1}"#)
            .refuses(&[Code::VersionConflict, Code::InvalidState]),
    ]
}

async fn create(books: &mut Books, input: NewCard) -> Result<Created<Card>> {
    let currency = books.load(&input.account_id).await?.currency;
    let card = Card {
        card_id: books.new_id(),
        account_id: input.account_id,
        cardholder_name: input.cardholder_name,
        last4: format!("{:04}", books.next_random() % 10_000),
        status: Status::Active,
        currency,
        spend_limit: limit_in(currency, input.spend_limit)?,
        spent: DecimalAmount::of(0, currency),
        revision: Revision::first(books.now()),
    };
    books.create(&card)?;
    Ok(Created::within("/cards", card))
}

async fn list(books: &mut Books, query: CardQuery) -> Result<List<Card>> {
    let filters = query
        .by_time()
        .and_any("status", query.status)
        .and_any("account_id", query.account_id);
    conventions::list(books, filters, query.limit, query.start_key).await
}

async fn get(books: &mut Books, input: OneCard) -> Result<Card> {
    books.load(&input.card_id).await
}

async fn update(books: &mut Books, changes: CardChanges) -> Result<Card> {
    let mut card = books.load(&changes.card_id).await?;
    changes.cardholder_name.apply(&mut card.cardholder_name);
    changes.spend_limit.apply(&mut card.spend_limit);
    card.spend_limit = limit_in(card.currency, card.spend_limit)?;
    card.revision.check(changes.version)?;

    let before = card.status;
    changes.status.apply(&mut card.status);
    match before.after(card.status)? {
        status if status == before => books.revise(&mut card, "updated")?,
        status => books.revise(&mut card, status)?,
    }
    Ok(card)
}

/// Checks a limit, and writes it with every digit of its currency.
fn limit_in(currency: Currency, limit: Option<DecimalAmount>) -> Result<Option<DecimalAmount>> {
    let amount = limit
        .map(|limit| amount_in(currency, "spend_limit", limit))
        .transpose()?;
    Ok(amount.map(|amount| DecimalAmount::of(amount.get(), currency)))
}
