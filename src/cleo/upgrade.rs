//! The jobs that the fifth migration leaves, one for each older payable, invoice and statement line.
//!
//! Each fills in the members and the columns that are new. It changes no version, and emits no event.

use super::balance::{BalanceTransaction, Type};
use super::invoices::{self, Invoice};
use super::payables::{self, Payable};
use super::payments::Payment;
use super::progress::Progress;
use crate::engine::books::{Books, Job};
use crate::engine::records::Record;
use crate::primitives::error::Result;
use crate::primitives::id::Id;

pub static JOBS: [Job; 3] = [
    Job {
        name: "upgrade_payable",
        moves_money: false,
        run: |books, subject| Box::pin(payable(books, subject)),
    },
    Job {
        name: "upgrade_invoice",
        moves_money: false,
        run: |books, subject| Box::pin(invoice(books, subject)),
    },
    Job {
        name: "upgrade_statement_line",
        moves_money: false,
        run: |books, subject| Box::pin(statement_line(books, subject)),
    },
];

/// The subject is not the bare id, since the record may have a job of its own waiting.
async fn load<T: Record>(books: &mut Books, subject: &str) -> Result<T> {
    let id = subject.trim_start_matches("upgrade:");
    books.load(&Id::new(id)).await
}

async fn payable(books: &mut Books, subject: String) -> Result<()> {
    use payables::Status::{Approved, Paid, PaymentFailed, Processing};
    let mut payable: Payable = load(books, &subject).await?;
    let (status, amount) = (payable.status, payable.amount);
    let all_if = |wanted| if status == wanted { amount.get() } else { 0 };
    payable.progress = Progress::new(amount, all_if(Paid));
    payable.amount_failed = all_if(PaymentFailed);
    if matches!(status, Approved | Processing | Paid | PaymentFailed) {
        payable.approved_bank_account = books.load(&payable.contact_id).await?.bank_account;
    }
    books.update(&payable)
}

async fn invoice(books: &mut Books, subject: String) -> Result<()> {
    let mut invoice: Invoice = load(books, &subject).await?;
    let is_paid = invoice.status == invoices::Status::Paid;
    let paid = if is_paid { invoice.total.get() } else { 0 };
    invoice.progress = Progress::new(invoice.total, paid);
    books.update(&invoice)
}

/// These run oldest first, so the line before has its balance.
async fn statement_line(books: &mut Books, subject: String) -> Result<()> {
    let mut line: BalanceTransaction = load(books, &subject).await?;
    let before = books.previous(&line).await?;
    line.balance_after = before.map_or(0, |it| it.balance_after) + line.counted();
    if let Some(source) = line.source_id.as_deref() {
        (line.external_id, line.return_code) = if line.kind == Type::InvoicePayment {
            (load::<Invoice>(books, source).await?.external_id, None)
        } else if let Some(payment) = books.find(&Id::<Payment>::new(source)).await? {
            (payment.external_id, payment.return_code)
        } else {
            let withdrawal: BalanceTransaction = load(books, source).await?;
            (withdrawal.external_id, withdrawal.return_code)
        };
    }
    books.update(&line)
}
