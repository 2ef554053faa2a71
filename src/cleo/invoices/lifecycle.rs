//! An invoice's changes of status, its falling overdue, and its payments through the link.

use std::fmt::Display;

use super::status::Action;
use super::{Invoice, Status};
use crate::cleo::bank_details::{BankOutcome, Direction};
use crate::cleo::progress::Progress;
use crate::cleo::{balance, refusals};
use crate::engine::books::{Books, Job};
use crate::engine::business::{BusinessId, Feature};
use crate::engine::lifecycle::fork::Rewrite;
use crate::engine::records::Record;
use crate::engine::system;
use crate::primitives::calendar;
use crate::primitives::error::Result;
use crate::primitives::id::{Id, base32};
use crate::primitives::money::Amount;

pub static FALL_OVERDUE: Job = Job {
    name: "invoice_overdue",
    moves_money: false,
    run: |books, id| Box::pin(fall_overdue(books, Id::new(id))),
};

async fn fall_overdue(books: &mut Books, id: Id<Invoice>) -> Result<()> {
    let mut invoice = books.load(&id).await?;
    invoice.overdue = true;
    books.revise(&mut invoice, "overdue")
}

/// Loads an invoice whose status allows `action`, in a business that has the features for it.
pub(super) async fn load_for(
    books: &mut Books,
    id: &Id<Invoice>,
    action: Action,
    features: &[Feature],
) -> Result<Invoice> {
    let mut invoice = books.load(id).await?;
    for &feature in [Feature::Invoices].iter().chain(features) {
        refusals::check_feature(books, feature)?;
    }
    invoice.status = invoice.status.after(action)?;
    Ok(invoice)
}

/// Stores an invoice that has just taken its status.
pub(super) fn save(
    books: &mut Books,
    mut invoice: Invoice,
    change: impl Display,
) -> Result<Invoice> {
    let status = invoice.status;
    let overdue_at = match invoice.due_date.filter(|_| status == Status::Sent) {
        Some(due) => Some(calendar::start_of(due.0.tomorrow()?)?),
        None => None,
    };
    invoice.overdue = false;
    invoice.paid_at = (status == Status::Paid).then(|| books.now());
    if status == Status::Paid {
        invoice.progress = Progress::new(invoice.total, invoice.total.get());
    }
    books.revise(&mut invoice, change)?;
    match overdue_at {
        Some(moment) if moment > books.now() => books.schedule(&FALL_OVERDUE, invoice.id(), moment),
        Some(_) => {
            invoice.overdue = true;
            books.revise(&mut invoice, "overdue")?;
        }
        None => books.unschedule(invoice.id()),
    }
    Ok(invoice)
}

/// What the customer does on the payment page. With no `part`, it pays all that remains.
pub async fn pay_by_link(
    books: &mut Books,
    id: &Id<Invoice>,
    part: Option<Amount>,
) -> Result<Invoice> {
    let mut invoice = load_for(books, id, Action::Pay, &[Feature::PaymentLinks]).await?;
    let amount = part.or(invoice.progress.remaining());
    let amount = amount.unwrap_or(invoice.total);
    invoice.progress.check_has_room_for(amount, "invoice")?;
    let account = books.load(&invoice.contact_id).await?.bank_account;
    let line = balance::receive(books, &invoice, amount).await?;
    if let Some(BankOutcome::ReturnsLate(_)) = account.map(|it| it.last4.outcome(Direction::Debit))
    {
        balance::return_later(books, &line)?;
    }
    invoice.progress.add(amount.get());
    if invoice.progress.is_complete() {
        return save(books, invoice, Status::Paid);
    }
    invoice.status = Status::Sent;
    books.revise(&mut invoice, "partially_paid")?;
    Ok(invoice)
}

/// Gives the amount of a returned payment back to what remains.
pub async fn reopen(books: &mut Books, id: &Id<Invoice>, amount: Amount) -> Result<()> {
    let mut invoice = books.load(id).await?;
    let was_paid = invoice.status == Status::Paid;
    invoice.status = invoice.status.after(Action::PaymentReturned)?;
    invoice.progress.add(-amount.get());
    if was_paid {
        save(books, invoice, "payment_returned").map(drop)
    } else {
        books.revise(&mut invoice, "payment_returned")
    }
}

/// The page has no bearer token, so its own token says which business to look in.
pub(super) fn new_payment_token(books: &Books) -> String {
    let secret = base32(system::entropy());
    token_start(books.id) + &secret
}

fn token_start(business: BusinessId) -> String {
    format!("{:x}-", business.0)
}

/// What makes the payment links of a copy lead to that copy.
pub fn link_rewrites(original: BusinessId, copy: BusinessId) -> Vec<Rewrite> {
    const MEMBER: &str = r#""paymentToken":""#;
    let places = [
        ("invoices", "payment_token", ""),
        ("invoices", "document", MEMBER),
        ("events", "document", MEMBER),
        ("idempotency_keys", "document", MEMBER),
        ("idempotency_keys", "document", "/pay/"),
    ];
    let rewrite = |(table, column, before)| Rewrite {
        table,
        column,
        from: format!("{before}{}", token_start(original)),
        to: format!("{before}{}", token_start(copy)),
    };
    places.map(rewrite).into()
}

pub fn business_of(payment_token: &str) -> Option<BusinessId> {
    let (business, secret) = payment_token.split_once('-')?;
    let id = i64::from_str_radix(business, 16).ok().map(BusinessId);
    id.filter(|_| secret.bytes().all(|b| b.is_ascii_alphanumeric()))
}
