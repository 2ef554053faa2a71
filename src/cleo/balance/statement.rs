//! Cleo's ledger accounts, and the statement lines that other resources write.
//!
//! These lines emit no events: their payment or invoice does.

use self::BalanceAccount::{Available, Incoming, Outgoing, Outside};
use super::{Action, Balance, BalanceTransaction, Status, Type};
use crate::cleo::payments::Payment;
use crate::cleo::refusals;
use crate::engine::books::Books;
use crate::engine::ledger::{self, Account, Posting};
use crate::engine::records::{Filters, Record};
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};

#[derive(Debug, Clone, Copy)]
pub enum BalanceAccount {
    Available,
    Incoming,
    Outgoing,
    Outside,
}

impl BalanceAccount {
    pub fn account(self) -> Account {
        match self {
            Available => Account::new("cleo:available", Currency::USD),
            Incoming => Account::new("cleo:incoming", Currency::USD),
            Outgoing => Account::new("cleo:outgoing", Currency::USD),
            Outside => Account::outside(Currency::USD),
        }
    }
}

pub async fn read(books: &mut Books) -> Result<Balance> {
    let accounts = [Available, Incoming, Outgoing].map(BalanceAccount::account);
    let [available, incoming, outgoing] = ledger::balances(books, accounts.each_ref()).await?;
    Ok(Balance {
        available,
        incoming,
        outgoing,
        currency: Currency::USD,
    })
}

/// Moves money, or refuses with `insufficient_balance`.
pub async fn post<T>(
    books: &mut Books,
    from: BalanceAccount,
    to: BalanceAccount,
    amount: Amount,
    source: &Id<T>,
) -> Result<()> {
    let posting = Posting {
        from: from.account(),
        to: to.account(),
        amount,
        source: source.as_str(),
    };
    ledger::post_or(books, posting, |held| {
        refusals::insufficient_balance(amount, held)
    })
    .await
}

pub async fn open(books: &mut Books, cents: i64) -> Result<()> {
    let Ok(amount) = Amount::new(cents) else {
        return Ok(());
    };
    let line = BalanceTransaction::new(books, Type::Opening, Status::Completed, cents);
    post(books, Outside, Available, amount, line.id()).await?;
    books.insert(&line)
}

/// Money that arrives at once.
pub async fn receive<T>(
    books: &mut Books,
    kind: Type,
    amount: Amount,
    source: &Id<T>,
) -> Result<()> {
    post(books, Outside, Available, amount, source).await?;
    let line = BalanceTransaction {
        source_id: Some(source.to_string()),
        ..BalanceTransaction::new(books, kind, Status::Completed, amount.get())
    };
    books.insert(&line)
}

pub fn record_payment(books: &mut Books, payment: &Payment) -> Result<()> {
    let line = BalanceTransaction {
        memo: payment.memo.clone(),
        source_id: Some(payment.id().to_string()),
        expected_arrival: Some(payment.expected_arrival),
        ..BalanceTransaction::new(books, Type::Payment, Status::Pending, -payment.amount.get())
    };
    books.insert(&line)
}

/// Sends a payment's money on, or brings it back, and closes its line.
pub async fn settle_payment(books: &mut Books, payment: &Payment, action: Action) -> Result<()> {
    let line = books
        .newest::<BalanceTransaction>(Filters::by("source_id", payment.id()))
        .await?;
    let mut line = line.ok_or_else(|| Error::internal("a payment has no balance transaction"))?;
    line.status = line.status.after(action)?;
    line.return_code.clone_from(&payment.return_code);
    line.meta.touch(books.now());
    post(
        books,
        Outgoing,
        destination(action),
        payment.amount,
        payment.id(),
    )
    .await?;
    books.update(&line)
}

/// Where outgoing money ends up.
pub(super) fn destination(action: Action) -> BalanceAccount {
    match action {
        Action::Complete => Outside,
        Action::Fail | Action::Cancel => Available,
    }
}
