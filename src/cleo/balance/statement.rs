//! Cleo's ledger accounts, and the statement lines that other resources write.
//!
//! These lines emit no events: their payment or invoice does.

use self::BalanceAccount::{Available, Incoming, Outgoing, Outside, TakenBack};
use super::{Action, Balance, BalanceTransaction, Status, Type};
use crate::cleo::invoices::Invoice;
use crate::cleo::payments::Payment;
use crate::cleo::refusals;
use crate::engine::books::Books;
use crate::engine::ledger::{self, Account, Posted, Posting};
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
    TakenBack,
}

impl BalanceAccount {
    pub fn account(self) -> Account {
        match self {
            Available => Account::new("cleo:available", Currency::USD),
            Incoming => Account::new("cleo:incoming", Currency::USD),
            Outgoing => Account::new("cleo:outgoing", Currency::USD),
            Outside => Account::outside(Currency::USD),
            TakenBack => Account::taken_back(Currency::USD),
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
pub(super) async fn post<T>(
    books: &mut Books,
    from: BalanceAccount,
    to: BalanceAccount,
    amount: Amount,
    source: &Id<T>,
) -> Result<Posted> {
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
    let mut line = BalanceTransaction::new(books, Type::Opening, Status::Completed, cents);
    let posted = post(books, Outside, Available, amount, line.id()).await?;
    line.balance_after = posted.to_balance;
    books.insert(&line)
}

/// Posts the money of a line that is complete at once, under the id of its source.
pub(super) async fn add_completed(
    books: &mut Books,
    mut line: BalanceTransaction,
) -> Result<BalanceTransaction> {
    let source = Id::<()>::new(line.source_id.clone().unwrap_or_default());
    let amount = line.size()?;
    line.balance_after = if line.amount > 0 {
        let posted = post(books, Outside, Available, amount, &source).await?;
        posted.to_balance
    } else {
        let posted = post(books, Available, TakenBack, amount, &source).await?;
        posted.from_balance
    };
    books.insert(&line)?;
    Ok(line)
}

/// A customer's money, which arrives at once.
pub async fn receive(
    books: &mut Books,
    invoice: &Invoice,
    amount: Amount,
) -> Result<BalanceTransaction> {
    let line = BalanceTransaction {
        external_id: invoice.external_id.clone(),
        source_id: Some(invoice.id().to_string()),
        ..BalanceTransaction::new(books, Type::InvoicePayment, Status::Completed, amount.get())
    };
    add_completed(books, line).await
}

/// Sets a new payment's money aside, or refuses with `insufficient_balance`.
pub async fn start_payment(books: &mut Books, payment: &Payment) -> Result<()> {
    let posted = post(books, Available, Outgoing, payment.amount, payment.id()).await?;
    let line = BalanceTransaction {
        external_id: payment.external_id.clone(),
        balance_after: posted.from_balance,
        memo: payment.memo.clone(),
        source_id: Some(payment.id().to_string()),
        expected_arrival: Some(payment.expected_arrival),
        ..BalanceTransaction::new(books, Type::Payment, Status::Pending, -payment.amount.get())
    };
    books.insert(&line)
}

/// The line of a payment that has not been returned, and so has only one.
pub(super) async fn line_of(books: &mut Books, payment: &Payment) -> Result<BalanceTransaction> {
    let line = books.newest(Filters::by("source_id", payment.id())).await?;
    line.ok_or_else(|| Error::internal("a payment has no balance transaction"))
}

/// Sends a payment's money on, or brings it back, and closes its line.
pub async fn settle_payment(books: &mut Books, payment: &Payment, action: Action) -> Result<()> {
    let mut line = line_of(books, payment).await?;
    line.return_code.clone_from(&payment.return_code);
    close(books, &mut line, action).await?;
    let to = destination(action);
    post(books, Outgoing, to, payment.amount, payment.id()).await?;
    Ok(())
}

/// Stores a pending line with its last status, and restates the balances from it on.
pub(super) async fn close(
    books: &mut Books,
    line: &mut BalanceTransaction,
    action: Action,
) -> Result<()> {
    let counted = line.counted();
    line.status = line.status.after(action)?;
    if line.counted() != counted {
        books.restate(line, line.counted() - counted).await?;
    }
    line.meta.touch(books.now());
    books.update(line)
}

/// Where outgoing money ends up.
pub(super) fn destination(action: Action) -> BalanceAccount {
    match action {
        Action::Complete => Outside,
        Action::Fail | Action::Cancel => Available,
    }
}
