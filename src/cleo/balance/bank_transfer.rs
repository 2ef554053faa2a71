//! Deposits and withdrawals: ACH entries between the balance and the business's own bank.

use super::input::NewBankTransfer;
use super::returns::{return_now, type_of_return};
use super::statement::{close, destination, post, read};
use super::{Action, BalanceTransaction, Status, Type};
use crate::cleo::balance::BalanceAccount::{Available, Incoming, Outgoing, Outside};
use crate::cleo::bank_details::{BankOutcome, Direction};
use crate::cleo::{bank_accounts, refusals};
use crate::engine::books::{Books, Job};
use crate::engine::business::Feature;
use crate::engine::records::Record;
use crate::operation::Created;
use crate::primitives::ach::{self, ReturnCode, Speed};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;

pub static NEXT_STEP: Job = Job {
    name: "bank_transfer",
    moves_money: true,
    run: |books, id| Box::pin(take_next_step(books, Id::new(id))),
};

/// This takes the place of [`NEXT_STEP`] for a line that is to come back, whatever its account.
pub static NEXT_STEP_TO_RETURN: Job = Job {
    name: "balance_transaction_to_return",
    moves_money: true,
    run: |books, id| Box::pin(take_next_step_to_return(books, Id::new(id))),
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
    let mut transfer = BalanceTransaction {
        external_id: input.external_id,
        memo: input.memo,
        bank_account_id: Some(account.meta.id),
        last4: Some(account.details.last4),
        expected_arrival: Some(arrives),
        ..BalanceTransaction::new(books, kind, Status::Pending, sign * input.amount.get())
    };
    post(books, from, to, input.amount, transfer.id()).await?;
    transfer.balance_after = read(books).await?.available;
    books.schedule(&NEXT_STEP, transfer.id(), arrives);
    books.create(&transfer)?;
    Ok(Created::within("/v1/balance/transactions", transfer))
}

async fn take_next_step(books: &mut Books, id: Id<BalanceTransaction>) -> Result<()> {
    let transfer = books.load(&id).await?;
    let taken = match (transfer.status, transfer.outcome()) {
        (Status::Completed, BankOutcome::ReturnsLate(code)) => {
            return_now(books, transfer, code).await
        }
        (_, BankOutcome::Fails(code)) => finish(books, transfer, Action::Fail, Some(code)).await,
        (_, _) => finish(books, transfer, Action::Complete, None).await,
    };
    taken.map(drop)
}

async fn take_next_step_to_return(books: &mut Books, id: Id<BalanceTransaction>) -> Result<()> {
    let line = books.load(&id).await?;
    if line.status == Status::Completed {
        let code = line.usual_late_return_code();
        return return_now(books, line, code).await.map(drop);
    }
    let line = finish(books, line, Action::Complete, None).await?;
    return_later(books, &line)
}

/// Has a line complete if need be, and come back two banking days after that.
pub fn return_later(books: &mut Books, line: &BalanceTransaction) -> Result<()> {
    type_of_return(line)?;
    let due = match line.expected_arrival {
        Some(arrives) if line.status == Status::Pending => arrives,
        _ => ach::late_return(books.now())?,
    };
    books.schedule(&NEXT_STEP_TO_RETURN, line.id(), due);
    Ok(())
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
    let is_to_return = books.is_scheduled(&NEXT_STEP_TO_RETURN, transfer.id());
    let is_to_return = is_to_return.await?;
    transfer.return_code = return_code;
    close(books, &mut transfer, action).await?;
    post(books, from, to, transfer.size()?, transfer.id()).await?;
    match (transfer.status, transfer.outcome()) {
        (Status::Completed, _) if is_to_return => return_later(books, &transfer)?,
        (Status::Completed, BankOutcome::ReturnsLate(_)) => {
            books.schedule(&NEXT_STEP, transfer.id(), ach::late_return(books.now())?);
        }
        _ => books.unschedule(transfer.id()),
    }
    let transfer = books.restated(transfer).await?;
    books.emit(&transfer, transfer.status)?;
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

    /// Why it comes back once it has completed, unless someone says.
    pub fn usual_late_return_code(&self) -> ReturnCode {
        match self.kind {
            Type::Withdrawal => ReturnCode::of_returned_payment(),
            _ => ReturnCode::of_returned_debit(),
        }
    }

    pub fn direction(&self) -> Direction {
        match self.kind {
            Type::Deposit => Direction::Debit,
            _ => Direction::Credit,
        }
    }

    /// What its account number makes of a deposit or a withdrawal.
    pub fn outcome(&self) -> BankOutcome {
        let last4 = self.last4.as_ref();
        last4.map_or(BankOutcome::Completes, |it| it.outcome(self.direction()))
    }
}
