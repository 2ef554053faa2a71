//! The transfer, the three simulations, and `/transactions`.

mod input;
mod model;
mod simulation;
mod status;

pub use model::{Direction, Transaction};
pub use simulation::EXPIRE;
pub use status::Status;

use self::input::{NewTransfer, OneTransaction, ReferenceQuery, TransactionQuery};
use self::model::{Transfer, Type};
use super::conventions::{self, List, amount_in};
use crate::engine::books::Books;
use crate::engine::ledger::{self, Posting};
use crate::engine::records::filters::digest;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::Amount;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("penny_transfer", Post, "/accounts/capital/transfer", transfer)
            .about("Move money between two accounts, at once. Without an idempotency key, a retry moves it again.")
            .example(r#"{"from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21", "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20", "amount": "100.00", "currency": "USD", "client_reference": "sweep-17"}"#)
            .key(KeyUse::Optional)
            .moves_money("transfer", &["from_account_id", "to_account_id"], "amount")
            .refuses(&[Code::NotFound, Code::InsufficientFunds]),
        Operation::new("penny_list_transactions", Get, "/transactions", list).about("List transactions."),
        Operation::new("penny_find_transactions", Get, "/transactions/by-client-reference", find)
            .about("List the transactions with a client reference. A transfer shows as both its sides."),
        Operation::new("penny_get_transaction", Get, "/transactions/{transaction_id}", get)
            .about("Get a transaction."),
        Operation::new("penny_simulate_card", Post, "/transaction/card", simulation::card)
            .about("Simulate a card purchase. It is `pending` for up to 7 days, or `declined`.")
            .example(r#"{"card_id": "card_marketing", "amount": "42.50", "merchant_name": "Print shop"}"#)
            .key(KeyUse::Optional)
            .moves_money("card purchase", &["card_id", "merchant_name"], "amount")
            .refuses(&[Code::NotFound]),
        Operation::new("penny_simulate_payment", Post, "/transaction/payment", simulation::payment)
            .about("Simulate a payment into or out of an account. It is `pending` until it is updated.")
            .example(r#"{"account_id": "account_019379d9-a170-796b-867a-a17096b67a21", "amount": "250.00", "direction": "credit"}"#)
            .key(KeyUse::Optional)
            .moves_money("payment", &["account_id", "direction"], "amount")
            .refuses(&[Code::NotFound, Code::InsufficientFunds]),
        Operation::new("penny_update_transaction", Post, "/transaction/update", simulation::update)
            .about("Settle, reverse or refund a simulated transaction.")
            .example(r#"{"transaction_id": "transaction_printing", "status": "settled", "amount": "40.00"}"#)
            .key(KeyUse::Optional)
            .moves_money("transaction update", &["transaction_id", "status"], "amount")
            .once_for("transaction_id")
            .refuses(&[Code::NotFound, Code::VersionConflict, Code::InvalidState, Code::InsufficientFunds]),
    ]
}

async fn transfer(books: &mut Books, input: NewTransfer) -> Result<Created<Transfer>> {
    let amount = amount_in(input.currency, "amount", input.amount)?;
    if input.from_account_id == input.to_account_id {
        return Err(Error::invalid(
            "to_account_id",
            "must differ from `from_account_id`",
        ));
    }
    let from = books.load(&input.from_account_id).await?;
    let to = books.load(&input.to_account_id).await?;
    if [from.currency, to.currency] != [input.currency; 2] {
        let problem = format_args!(
            "must be that of both accounts, which hold {} and {}",
            from.currency, to.currency
        );
        return Err(Error::invalid("currency", problem));
    }

    let [source, destination] =
        [(&from, Direction::Debit), (&to, Direction::Credit)].map(|(account, direction)| {
            Transaction {
                status: Status::Settled,
                description: input.description.clone(),
                client_reference: input.client_reference.clone(),
                ..Transaction::pending(books, account, Type::Transfer, direction, amount)
            }
        });
    post(books, &source, from.available(), to.available(), amount).await?;
    books.create(&source)?;
    books.create(&destination)?;
    Ok(
        Created::within("/transactions", source).map(|source_transaction| Transfer {
            source_transaction,
            destination_transaction: destination,
        }),
    )
}

async fn list(books: &mut Books, query: TransactionQuery) -> Result<List<Transaction>> {
    let filters = query
        .by_time()
        .and_any("status", query.status)
        .and_any("account_id", query.account_id)
        .and_any("card_id", query.card_id);
    conventions::list(books, filters, query.limit, query.start_key).await
}

async fn find(books: &mut Books, query: ReferenceQuery) -> Result<List<Transaction>> {
    let filters = query
        .by_time()
        .and("client_reference", digest(&query.client_reference));
    conventions::list(books, filters, query.limit, query.start_key).await
}

async fn get(books: &mut Books, input: OneTransaction) -> Result<Transaction> {
    books.load(&input.transaction_id).await
}

/// Moves a transaction's money, or refuses with `insufficient_funds`.
async fn post(
    books: &mut Books,
    transaction: &Transaction,
    from: ledger::Account,
    to: ledger::Account,
    amount: Amount,
) -> Result<()> {
    let source = transaction.transaction_id.as_str();
    let shortfall = |available| {
        let [amount, available] = [amount.get(), available].map(|it| transaction.currency.show(it));
        Code::InsufficientFunds.because(format!(
            "This needs {amount}, and the account has {available} available. Fund it with a \
             transfer or a settled credit, then retry."
        ))
    };
    ledger::post_or(
        books,
        Posting {
            from,
            to,
            amount,
            source,
        },
        shortfall,
    )
    .await
    .map(drop)
}
