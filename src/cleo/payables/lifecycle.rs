//! A payable's changes of status, and what its payments and its contact's bank account do to it.

use super::{Action, Payable, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::payments::{self, Payment};
use crate::cleo::progress::Progress;
use crate::engine::books::{Books, Job};
use crate::engine::records::{Filters, Record};
use crate::primitives::error::Result;
use crate::primitives::id::Id;

/// A job, because a contact can have more payables than one transaction should change.
pub static REAPPROVE: Job = Job {
    name: "reapprove_payables",
    moves_money: false,
    run: |books, id| Box::pin(reapprove_next(books, Id::new(id))),
};

const MAY_BE_PAID: [Status; 2] = [Status::Approved, Status::PaymentFailed];

pub async fn apply(books: &mut Books, mut payable: Payable, action: Action) -> Result<Payable> {
    let status = payable.status.after(action)?;
    payable.status = status;
    if status == Status::Approved {
        payable.approved_bank_account = books.load(&payable.contact_id).await?.bank_account;
    }
    if status == Status::Paid {
        payable.progress = Progress::new(payable.amount, payable.amount.get());
    }
    payable.amount_failed = 0;
    books.revise(&mut payable, status)?;
    Ok(payable)
}

/// Brings a payment's payable, if it has one, in line with the status that it has just taken.
pub async fn follow_payment(books: &mut Books, payment: &Payment) -> Result<()> {
    use payments::Status::{
        Cancelled, Completed, Failed, Pending, Processing, Returned, Scheduled,
    };
    let cents = payment.amount.get();
    let (action, paid, failed) = match payment.status {
        Scheduled | Pending | Processing => return Ok(()),
        Completed => (Action::PaymentCompleted, cents, 0),
        Failed => (Action::PaymentFailed, 0, cents),
        Cancelled => (Action::PaymentCancelled, 0, 0),
        Returned => (Action::PaymentReturned, -cents, cents),
    };
    let Some(id) = &payment.payable_id else {
        return Ok(());
    };
    let mut payable = books.load(id).await?;
    payable.progress.add(paid);
    payable.amount_failed += failed;

    let is_part = action == Action::PaymentCompleted && !payable.progress.is_complete();
    let action = match action {
        // An earlier part came back while this payment was on its way.
        Action::PaymentCompleted | Action::PaymentCancelled if payable.amount_failed > 0 => {
            Action::PaymentFailed
        }
        _ if is_part => Action::PartCompleted,
        action => action,
    };
    let before = payable.status;
    payable.status = before.after(action)?;
    let change = match payable.status {
        _ if is_part => "partially_paid".to_owned(),
        status if status == before && status != Status::PaymentFailed => "updated".to_owned(),
        status => status.to_string(),
    };
    books.revise(&mut payable, change)?;

    if MAY_BE_PAID.contains(&payable.status) && needs_reapproval(books, &payable).await? {
        apply(books, payable, Action::BankChanged).await?;
    }
    Ok(())
}

/// Whether the business wants an approver to see the account that its contact has now.
pub async fn needs_reapproval(books: &mut Books, payable: &Payable) -> Result<bool> {
    let approved = &payable.approved_bank_account;
    let was_approved = approved.is_some() || MAY_BE_PAID.contains(&payable.status);
    if !books.business.settings.reapprove_on_bank_change || !was_approved {
        return Ok(false);
    }
    let account = books.load(&payable.contact_id).await?.bank_account;
    Ok(account.is_some() && account != *approved)
}

/// It also takes one whose bank account changed before the business asked for reapprovals.
pub async fn approve(books: &mut Books, mut payable: Payable) -> Result<Payable> {
    if needs_reapproval(books, &payable).await? {
        payable.status = payable
            .status
            .after(Action::BankChanged)
            .unwrap_or(payable.status);
    }
    apply(books, payable, Action::Approve).await
}

/// If the business asks for it, sends the contact's payables back for approval before anything
/// else happens.
pub fn note_new_bank_account(books: &mut Books, contact: &Contact) {
    if books.business.settings.reapprove_on_bank_change {
        books.schedule(&REAPPROVE, contact.id(), books.now());
    }
}

async fn reapprove_next(books: &mut Books, contact: Id<Contact>) -> Result<()> {
    for status in MAY_BE_PAID {
        let filters = Filters::by("status", status).and("contact_id", &contact);
        if let Some(payable) = books.newest(filters).await? {
            books.schedule(&REAPPROVE, &contact, books.now());
            return apply(books, payable, Action::BankChanged).await.map(drop);
        }
    }
    Ok(())
}
