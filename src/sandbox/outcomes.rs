//! What an approver, a bank or a customer would do, done now and without moving the clock.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::cleo::balance::{self, BalanceTransaction};
use crate::cleo::invoices::{self, Invoice};
use crate::cleo::payables::{self, Payable};
use crate::cleo::payments::{self, Payment};
use crate::engine::books::Books;
use crate::operation::Method::Post;
use crate::operation::Operation;
use crate::primitives::ach::ReturnCode;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::{Id, Kind};
use crate::primitives::money::Amount;

pub fn operations() -> Vec<Operation> {
    let forced = [
        Operation::new(
            "sandbox_approve_payable",
            Post,
            "/_sandbox/payables/{id}/approve",
            approve,
        )
        .about("Approve a payable that awaits approval."),
        Operation::new(
            "sandbox_decline_payable",
            Post,
            "/_sandbox/payables/{id}/decline",
            decline,
        )
        .about("Decline a payable that awaits approval."),
        Operation::new(
            "sandbox_settle_payment",
            Post,
            "/_sandbox/payments/{id}/settle",
            settle_payment,
        )
        .about("Complete a payment now, through the statuses between."),
        Operation::new(
            "sandbox_fail_payment",
            Post,
            "/_sandbox/payments/{id}/fail",
            fail_payment,
        )
        .about("Fail a payment now, through the statuses between. The default code is R03.")
        .example(r#"{"returnCode": "R02"}"#),
        Operation::new(
            "sandbox_return_payment",
            Post,
            "/_sandbox/payments/{id}/return",
            return_payment,
        )
        .about("Return a payment now, completing it first if need be. The default code is R23.")
        .example(r#"{"returnCode": "R23"}"#),
        Operation::new(
            "sandbox_settle_balance_transaction",
            Post,
            "/_sandbox/balance-transactions/{id}/settle",
            settle_transfer,
        )
        .about("Complete a deposit or a withdrawal now."),
        Operation::new(
            "sandbox_fail_balance_transaction",
            Post,
            "/_sandbox/balance-transactions/{id}/fail",
            fail_transfer,
        )
        .about("Fail a deposit or a withdrawal now. The default code is R01 for a deposit, and R03 for a withdrawal.")
        .example(r#"{"returnCode": "R01"}"#),
        Operation::new(
            "sandbox_return_balance_transaction",
            Post,
            "/_sandbox/balance-transactions/{id}/return",
            return_transaction,
        )
        .about("Return a completed deposit, withdrawal or invoice payment now. The balance may go negative, and an invoice opens again. The default code is R10, and R23 for a withdrawal.")
        .example(r#"{"returnCode": "R10"}"#),
    ];
    let pay = Operation::new(
        "sandbox_pay_invoice",
        Post,
        "/_sandbox/invoices/{id}/pay",
        pay_invoice,
    )
    .about("Pay all or part of a sent invoice into the balance, as its customer would.")
    .example(r#"{"amount": 5000}"#)
    .refuses(&[Code::FeatureUnavailable, Code::InvalidState]);
    let forced = forced.map(|operation| operation.refuses(&[Code::InvalidState]));
    forced
        .into_iter()
        .chain([pay])
        .map(Operation::awaiting_webhooks)
        .collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, bound = "")]
#[schemars(bound = "T: Kind", rename = "One")]
struct One<T> {
    id: Id<T>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct TransferFailure {
    id: Id<BalanceTransaction>,
    return_code: Option<ReturnCode>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, bound = "")]
#[schemars(bound = "T: Kind", rename = "Failure")]
struct Failure<T> {
    id: Id<T>,
    return_code: Option<ReturnCode>,
    /// Change nothing now. It happens when the clock gets there, with the default code.
    later: Option<bool>,
}

impl<T> Failure<T> {
    fn is_for_later(&self) -> Result<bool> {
        match (self.later, &self.return_code) {
            (Some(true), Some(_)) => {
                Err(Error::invalid("returnCode", "cannot be sent with `later`"))
            }
            (later, _) => Ok(later == Some(true)),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InvoicePayment {
    id: Id<Invoice>,
    /// Whole cents. The default is all that remains.
    amount: Option<Amount>,
}

async fn approve(books: &mut Books, input: One<Payable>) -> Result<Payable> {
    let payable = books.load(&input.id).await?;
    payables::approve(books, payable).await
}

async fn decline(books: &mut Books, input: One<Payable>) -> Result<Payable> {
    let payable = books.load(&input.id).await?;
    payables::apply(books, payable, payables::Action::Decline).await
}

async fn settle_payment(books: &mut Books, input: One<Payment>) -> Result<Payment> {
    payments::force(books, &input.id, payments::Action::Complete, None).await
}

async fn fail_payment(books: &mut Books, input: Failure<Payment>) -> Result<Payment> {
    let default_code = ReturnCode::of_failed_payment();
    fail_or_return(books, input, payments::Action::Fail, default_code).await
}

async fn return_payment(books: &mut Books, input: Failure<Payment>) -> Result<Payment> {
    let default_code = ReturnCode::of_returned_payment();
    fail_or_return(books, input, payments::Action::Return, default_code).await
}

async fn fail_or_return(
    books: &mut Books,
    input: Failure<Payment>,
    action: payments::Action,
    default_code: ReturnCode,
) -> Result<Payment> {
    if input.is_for_later()? {
        let payment = books.load(&input.id).await?;
        payments::force_later(books, &payment, action)?;
        return Ok(payment);
    }
    let code = input.return_code.unwrap_or(default_code);
    payments::force(books, &input.id, action, Some(code)).await
}

async fn settle_transfer(
    books: &mut Books,
    input: One<BalanceTransaction>,
) -> Result<BalanceTransaction> {
    let transfer = books.load(&input.id).await?;
    balance::finish(books, transfer, balance::Action::Complete, None).await
}

async fn fail_transfer(books: &mut Books, input: TransferFailure) -> Result<BalanceTransaction> {
    let transfer = books.load(&input.id).await?;
    let code = input.return_code.unwrap_or(transfer.usual_return_code());
    balance::finish(books, transfer, balance::Action::Fail, Some(code)).await
}

async fn return_transaction(
    books: &mut Books,
    input: Failure<BalanceTransaction>,
) -> Result<BalanceTransaction> {
    let is_for_later = input.is_for_later()?;
    let line = books.load(&input.id).await?;
    if is_for_later {
        balance::return_later(books, &line)?;
        return books.restated(line).await;
    }
    let code = input.return_code.unwrap_or(line.usual_late_return_code());
    balance::return_now(books, line, code).await
}

async fn pay_invoice(books: &mut Books, input: InvoicePayment) -> Result<Invoice> {
    invoices::pay_by_link(books, &input.id, input.amount).await
}
