//! `/v1/balance`

mod bank_transfer;
mod input;
mod model;
mod returns;
mod statement;
mod status;

pub use bank_transfer::{NEXT_STEP, NEXT_STEP_TO_RETURN, finish, return_later};
pub use model::{Balance, BalanceTransaction, Type};
pub use returns::{return_now, return_payment};
pub use statement::{BalanceAccount, open, read, receive, settle_payment, start_payment};
pub use status::{Action, Status};

use self::input::{NewBankTransfer, OneTransaction, TransactionQuery};
use super::bank_details::Direction;
use crate::engine::books::Books;
use crate::engine::records::page::Page;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Post};
use crate::operation::{Created, Nothing, Operation};
use crate::primitives::error::Code::{
    FeatureUnavailable, InsufficientBalance, NotFound, PaymentsLocked, SetupIncomplete,
    SetupRequired,
};
use crate::primitives::error::Result;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("get_balance", Get, "/v1/balance", balance).about("Get the balance, in cents."),
        Operation::new("create_deposit", Post, "/v1/balance/deposits", deposit)
            .about("Pull money from the business's bank. It is available once the deposit completes.")
            .example(r#"{"amount": 500000}"#)
            .key(KeyUse::Required)
            .moves_money("deposit", &["bankAccountId"], "amount")
            .refuses(&[NotFound, SetupIncomplete, PaymentsLocked, FeatureUnavailable, SetupRequired]),
        Operation::new("create_withdrawal", Post, "/v1/balance/withdrawals", withdraw)
            .about("Send money to the business's bank. It leaves the available balance at once.")
            .example(r#"{"amount": 250000}"#)
            .key(KeyUse::Required)
            .moves_money("withdrawal", &["bankAccountId"], "amount")
            .refuses(&[NotFound, SetupIncomplete, PaymentsLocked, FeatureUnavailable, SetupRequired, InsufficientBalance]),
        Operation::new("list_balance_transactions", Get, "/v1/balance/transactions", list)
            .about("List balance transactions. Look here for a deposit or a withdrawal after `payment_unconfirmed`."),
        Operation::new("get_balance_transaction", Get, "/v1/balance/transactions/{transactionId}", get)
            .about("Get a balance transaction."),
    ]
}

async fn balance(books: &mut Books, _: Nothing) -> Result<Balance> {
    read(books).await
}

async fn deposit(books: &mut Books, input: NewBankTransfer) -> Result<Created<BalanceTransaction>> {
    bank_transfer::start(books, input, Direction::Debit).await
}

async fn withdraw(
    books: &mut Books,
    input: NewBankTransfer,
) -> Result<Created<BalanceTransaction>> {
    bank_transfer::start(books, input, Direction::Credit).await
}

async fn list(books: &mut Books, query: TransactionQuery) -> Result<Page<BalanceTransaction>> {
    let filters = query
        .by_time()
        .and_external_id(query.external_id.as_ref())
        .and_any("status", query.status)
        .and_any("type", query.kind)
        .and_any("source_id", query.source_id);
    books
        .restated_page(filters, query.limit, query.cursor)
        .await
}

async fn get(books: &mut Books, input: OneTransaction) -> Result<BalanceTransaction> {
    let line = books.load(&input.transaction_id).await?;
    books.restated(line).await
}
