//! What follows a payment's creation: each step, the money it moves, and the step after it.

use super::{Action, Payment, Status};
use crate::cleo::balance;
use crate::cleo::bank_details::{BankOutcome, Direction};
use crate::cleo::payables;
use crate::engine::books::Books;
use crate::engine::books::Job;
use crate::primitives::ach::{self, ReturnCode};
use crate::primitives::error::Result;
use crate::primitives::id::Id;

pub static NEXT_STEP: Job = Job {
    name: "payment",
    moves_money: true,
    run: |books, id| Box::pin(take_next_step(books, Id::new(id))),
};

async fn take_next_step(books: &mut Books, id: Id<Payment>) -> Result<()> {
    let mut payment = books.load(&id).await?;
    let (action, return_code) = match (payment.status, payment.last4.outcome(Direction::Credit)) {
        (Status::Scheduled, _) => (Action::FallDue, None),
        (Status::Pending, _) => (Action::Leave, None),
        (Status::Processing, BankOutcome::Fails(code)) => (Action::Fail, Some(code)),
        (Status::Processing, _) => (Action::Complete, None),
        (Status::Completed, BankOutcome::ReturnsLate(code)) => (Action::Return, Some(code)),
        (Status::Completed | Status::Failed | Status::Returned | Status::Cancelled, _) => {
            return Ok(());
        }
    };
    payment.return_code = return_code;
    apply(books, &mut payment, action).await
}

/// Takes a payment now, through the statuses between, to where `action` puts it.
pub async fn force(
    books: &mut Books,
    id: &Id<Payment>,
    action: Action,
    return_code: Option<ReturnCode>,
) -> Result<Payment> {
    let mut payment = books.load(id).await?;
    let on_the_way = [Action::FallDue, Action::Leave, Action::Complete];
    for step in on_the_way {
        if payment.status.after(action).is_err() && payment.status.after(step).is_ok() {
            apply(books, &mut payment, step).await?;
        }
    }
    payment.return_code = return_code;
    apply(books, &mut payment, action).await?;
    Ok(payment)
}

pub(super) async fn apply(books: &mut Books, payment: &mut Payment, action: Action) -> Result<()> {
    let status = payment.status.after(action)?;
    let (id, amount, now) = (payment.meta.id.clone(), payment.amount, books.now());
    let mut next_step = None;
    let mut for_payable = None;
    match status {
        Status::Scheduled | Status::Pending => {
            next_step = Some(ach::timetable(payment.speed, now)?.leaves);
        }
        Status::Processing => next_step = Some(payment.expected_arrival),
        Status::Completed => {
            balance::settle_payment(books, payment, balance::Action::Complete).await?;
            if let BankOutcome::ReturnsLate(_) = payment.last4.outcome(Direction::Credit) {
                next_step = Some(ach::late_return(now)?);
            }
            for_payable = Some(payables::Action::PaymentCompleted);
        }
        Status::Failed => {
            balance::settle_payment(books, payment, balance::Action::Fail).await?;
            for_payable = Some(payables::Action::PaymentFailed);
        }
        Status::Cancelled => {
            balance::settle_payment(books, payment, balance::Action::Cancel).await?;
            for_payable = Some(payables::Action::PaymentCancelled);
        }
        Status::Returned => {
            balance::receive(books, balance::Type::PaymentReturn, amount, &id).await?;
            for_payable = Some(payables::Action::PaymentReturned);
        }
    }
    match next_step {
        Some(due) => books.schedule(&NEXT_STEP, &id, due),
        None => books.unschedule(&id),
    }
    payment.status = status;
    books.revise(payment, status)?;

    if let Some((payable_id, action)) = payment.payable_id.as_ref().zip(for_payable) {
        let payable = books.load(payable_id).await?;
        payables::apply(books, payable, action)?;
    }
    Ok(())
}
