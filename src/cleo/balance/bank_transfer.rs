//! Deposits and withdrawals: ACH entries between the balance and the business's own bank.

use super::input::NewBankTransfer;
use super::statement::{destination, post, receive};
use super::{Action, BalanceTransaction, Status, Type};
use crate::cleo::balance::BalanceAccount::{Available, Incoming, Outgoing, Outside};
use crate::cleo::bank_details::{BankOutcome, Direction};
use crate::cleo::{bank_accounts, refusals};
use crate::engine::books::{Books, Job};
use crate::engine::business::Feature;
use crate::engine::records::Record;
use crate::operation::Created;
use crate::primitives::ach::{self, ReturnCode, Speed};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::Amount;

pub static NEXT_STEP: Job = Job {
    name: "bank_transfer",
    moves_money: true,
    run: |books, id| Box::pin(take_next_step(books, Id::new(id))),
};

pub(super) async fn start(
    books: &mut Books,
    input: NewBankTransfer,
    direction: Direction,
) -> Result<Created<BalanceTransaction>> {
    let account = match &input.bank_account_id {
        Some(id) => Some(books.load(id).await?),
        None => bank_accounts::default(books).await?,
    };
    refusals::check_may_move_money(books)?;
    refusals::check_feature(books, Feature::Balance)?;
    let account = account.ok_or_else(|| {
        Code::SetupRequired.because(
            "No bank account is linked. Link one with POST /v1/bank-accounts, then retry with the same key.",
        )
    })?;

    let (kind, sign, from, to) = match direction {
        Direction::Debit => (Type::Deposit, 1, Outside, Incoming),
        Direction::Credit => (Type::Withdrawal, -1, Available, Outgoing),
    };
    let arrives = ach::timetable(Speed::Standard, books.now())?.arrives;
    let transfer = BalanceTransaction {
        external_id: input.external_id,
        memo: input.memo,
        bank_account_id: Some(account.meta.id),
        last4: Some(account.details.last4),
        expected_arrival: Some(arrives),
        ..BalanceTransaction::new(books, kind, Status::Pending, sign * input.amount.get())
    };
    post(books, from, to, input.amount, transfer.id()).await?;
    books.schedule(&NEXT_STEP, transfer.id(), arrives);
    books.create(&transfer)?;
    Ok(Created::within("/v1/balance/transactions", transfer))
}

async fn take_next_step(books: &mut Books, id: Id<BalanceTransaction>) -> Result<()> {
    let mut transfer = books.load(&id).await?;
    match (transfer.status, transfer.outcome()) {
        (Status::Completed, BankOutcome::ReturnsLate(code)) => {
            receive(books, Type::PaymentReturn, amount_of(&transfer)?, &id).await?;
            transfer.return_code = Some(code);
            books.revise(&mut transfer, "updated")
        }
        (_, BankOutcome::Fails(code)) => finish(books, transfer, Action::Fail, Some(code))
            .await
            .map(drop),
        (_, _) => finish(books, transfer, Action::Complete, None)
            .await
            .map(drop),
    }
}

/// Completes or fails a deposit or a withdrawal.
pub async fn finish(
    books: &mut Books,
    mut transfer: BalanceTransaction,
    action: Action,
    return_code: Option<ReturnCode>,
) -> Result<BalanceTransaction> {
    let (from, to) = match (transfer.kind, action) {
        (Type::Deposit, Action::Complete) => (Incoming, Available),
        (Type::Deposit, _) => (Incoming, Outside),
        (Type::Withdrawal, _) => (Outgoing, destination(action)),
        (kind, _) => {
            return Err(Code::InvalidState.because(format!(
                "This transaction's type is `{kind}`, and only a deposit or a withdrawal can be \
                 forced. For a payment, use /_sandbox/payments/{{id}}."
            )));
        }
    };
    let status = transfer.status.after(action)?;
    post(books, from, to, amount_of(&transfer)?, transfer.id()).await?;
    match (status, transfer.outcome()) {
        (Status::Completed, BankOutcome::ReturnsLate(_)) => {
            books.schedule(&NEXT_STEP, transfer.id(), ach::late_return(books.now())?);
        }
        _ => books.unschedule(transfer.id()),
    }
    (transfer.status, transfer.return_code) = (status, return_code);
    books.revise(&mut transfer, status)?;
    Ok(transfer)
}

impl BalanceTransaction {
    /// Why it fails, unless someone says.
    pub fn usual_return_code(&self) -> ReturnCode {
        match self.kind {
            Type::Deposit => ReturnCode::of_failed_deposit(),
            _ => ReturnCode::of_failed_payment(),
        }
    }

    /// What its account number makes of a deposit or a withdrawal.
    pub fn outcome(&self) -> BankOutcome {
        let direction = match self.kind {
            Type::Deposit => Direction::Debit,
            _ => Direction::Credit,
        };
        let last4 = self.last4.as_ref();
        last4.map_or(BankOutcome::Completes, |last4| last4.outcome(direction))
    }
}

fn amount_of(transfer: &BalanceTransaction) -> Result<Amount> {
    Amount::new(transfer.amount.abs()).map_err(Error::internal)
}
