//! Money that had arrived, and that a bank sends back days later.
//!
//! The line that it undoes stays `completed`, and gets the code. A new line moves the money.

use super::statement::{add_completed, line_of};
use super::{BalanceTransaction, Status, Type};
use crate::cleo::invoices;
use crate::cleo::payments::Payment;
use crate::engine::books::Books;
use crate::engine::records::Record;
use crate::primitives::ach::ReturnCode;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;

/// Returns a deposit, a withdrawal or an invoice's payment. The balance may go negative.
pub async fn return_now(
    books: &mut Books,
    line: BalanceTransaction,
    code: ReturnCode,
) -> Result<BalanceTransaction> {
    let kind = type_of_return(&line)?;
    if line.status != Status::Completed {
        let (status, needs) = (line.status, "`completed`");
        return Err(Error::forbidden_by(
            status,
            "transaction",
            "returned",
            needs,
        ));
    }
    books.unschedule(line.id());
    let line = undo(books, line, kind, Some(code)).await?;
    let line = books.restated(line).await?;
    match &line.source_id {
        Some(invoice) => invoices::reopen(books, &Id::new(invoice), line.size()?).await?,
        None => books.emit(&line, "updated")?,
    }
    Ok(line)
}

pub async fn return_payment(books: &mut Books, payment: &Payment) -> Result<()> {
    let line = line_of(books, payment).await?;
    let code = payment.return_code.clone();
    undo(books, line, Type::PaymentReturn, code).await.map(drop)
}

/// Refuses a line that cannot come back, or that has.
pub(super) fn type_of_return(line: &BalanceTransaction) -> Result<Type> {
    match (line.kind, &line.return_code) {
        (Type::Deposit | Type::Withdrawal | Type::InvoicePayment, Some(code)) => {
            Err(Code::InvalidState.because(format!(
                "This transaction has failed or come back already, with {code}."
            )))
        }
        (Type::Deposit, None) => Ok(Type::DepositReturn),
        (Type::Withdrawal, None) => Ok(Type::PaymentReturn),
        (Type::InvoicePayment, None) => Ok(Type::InvoicePaymentReturn),
        (
            kind @ (Type::Opening
            | Type::Payment
            | Type::PaymentReturn
            | Type::DepositReturn
            | Type::InvoicePaymentReturn),
            _,
        ) => Err(Code::InvalidState.because(format!(
            "This transaction's type is `{kind}`, and only a deposit, a withdrawal or an \
             invoice's payment can be returned. For a payment, use /_sandbox/payments/{{id}}."
        ))),
    }
}

async fn undo(
    books: &mut Books,
    mut line: BalanceTransaction,
    kind: Type,
    code: Option<ReturnCode>,
) -> Result<BalanceTransaction> {
    let source_id = line.source_id.clone();
    let undoing = BalanceTransaction {
        external_id: line.external_id.clone(),
        source_id: source_id.or_else(|| Some(line.id().to_string())),
        return_code: code.clone(),
        ..BalanceTransaction::new(books, kind, Status::Completed, -line.amount)
    };
    add_completed(books, undoing).await?;
    line.return_code = code;
    line.meta.touch(books.now());
    books.update(&line)?;
    Ok(line)
}
