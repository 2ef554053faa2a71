//! What follows a payment's creation: each step, the money it moves, and the step after it.

use super::{Action, Payment, Status};
use crate::cleo::balance;
use crate::cleo::bank_details::{BankOutcome, Direction};
use crate::cleo::payables;
use crate::engine::books::{Books, Job};
use crate::engine::records::Record;
use crate::primitives::ach::{self, ReturnCode};
use crate::primitives::calendar;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;

pub static NEXT_STEP: Job = Job {
    name: "payment",
    moves_money: true,
    run: |books, id| Box::pin(take_next_step(books, Id::new(id), None)),
};

/// These take the place of [`NEXT_STEP`] for a payment whose outcome a test has chosen.
pub static NEXT_STEP_TO_FAILURE: Job = Job {
    name: "payment_to_fail",
    moves_money: true,
    run: |books, id| {
        let outcome = BankOutcome::Fails(ReturnCode::of_failed_payment());
        Box::pin(take_next_step(books, Id::new(id), Some(outcome)))
    },
};

pub static NEXT_STEP_TO_RETURN: Job = Job {
    name: "payment_to_return",
    moves_money: true,
    run: |books, id| {
        let outcome = BankOutcome::ReturnsLate(ReturnCode::of_returned_payment());
        Box::pin(take_next_step(books, Id::new(id), Some(outcome)))
    },
};

async fn take_next_step(
    books: &mut Books,
    id: Id<Payment>,
    chosen: Option<BankOutcome>,
) -> Result<()> {
    let mut payment = books.load(&id).await?;
    let job = chosen.as_ref().map(|outcome| match outcome {
        BankOutcome::Fails(_) => &NEXT_STEP_TO_FAILURE,
        _ => &NEXT_STEP_TO_RETURN,
    });
    let outcome = chosen.unwrap_or(payment.last4.outcome(Direction::Credit));
    let (action, return_code) = match (payment.status, outcome) {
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
    apply(books, &mut payment, action).await?;
    job.map_or(Ok(()), |job| schedule_next_step(books, &payment, job))
}

/// Has a payment fail, or be returned, once the clock gets there.
pub fn force_later(books: &mut Books, payment: &Payment, action: Action) -> Result<()> {
    let job = match (action, payment.status) {
        (Action::Fail, Status::Scheduled | Status::Pending | Status::Processing) => {
            &NEXT_STEP_TO_FAILURE
        }
        (Action::Return, Status::Scheduled | Status::Pending | Status::Processing) => {
            &NEXT_STEP_TO_RETURN
        }
        (_, status) => {
            return Err(Error::forbidden_by(
                status,
                "payment",
                "given a later outcome",
                "on its way",
            ));
        }
    };
    schedule_next_step(books, payment, job)
}

fn schedule_next_step(books: &mut Books, payment: &Payment, job: &Job) -> Result<()> {
    let since = payment.meta.updated_at;
    let due = match (payment.status, payment.scheduled_date) {
        (Status::Scheduled, Some(date)) => calendar::start_of(date.0)?,
        (Status::Scheduled | Status::Pending, _) => ach::timetable(payment.speed, since)?.leaves,
        (Status::Processing, _) => payment.expected_arrival,
        (Status::Completed, _) => ach::late_return(since)?,
        (Status::Failed | Status::Returned | Status::Cancelled, _) => return Ok(()),
    };
    books.schedule(job, payment.id(), due);
    Ok(())
}

/// Takes a payment now, through the statuses between, to where `action` puts it.
pub async fn force(
    books: &mut Books,
    id: &Id<Payment>,
    action: Action,
    return_code: Option<ReturnCode>,
) -> Result<Payment> {
    let mut payment = books.load(id).await?;
    let returns_later = books.is_scheduled(&NEXT_STEP_TO_RETURN, id).await?;
    let on_the_way = [Action::FallDue, Action::Leave, Action::Complete];
    for step in on_the_way {
        if payment.status.after(action).is_err() && payment.status.after(step).is_ok() {
            apply(books, &mut payment, step).await?;
        }
    }
    payment.return_code = return_code;
    apply(books, &mut payment, action).await?;
    if returns_later {
        schedule_next_step(books, &payment, &NEXT_STEP_TO_RETURN)?;
    }
    Ok(payment)
}

pub(super) async fn apply(books: &mut Books, payment: &mut Payment, action: Action) -> Result<()> {
    let status = payment.status.after(action)?;
    let id = payment.meta.id.clone();
    let for_line = match status {
        Status::Scheduled | Status::Pending | Status::Processing | Status::Returned => None,
        Status::Completed => Some(balance::Action::Complete),
        Status::Failed => Some(balance::Action::Fail),
        Status::Cancelled => Some(balance::Action::Cancel),
    };
    if let Some(action) = for_line {
        balance::settle_payment(books, payment, action).await?;
    } else if status == Status::Returned {
        balance::return_payment(books, payment).await?;
    }
    (payment.status, payment.meta.updated_at) = (status, books.now());
    match (status, payment.last4.outcome(Direction::Credit)) {
        (Status::Scheduled | Status::Pending | Status::Processing, _)
        | (Status::Completed, BankOutcome::ReturnsLate(_)) => {
            schedule_next_step(books, payment, &NEXT_STEP)?;
        }
        _ => books.unschedule(&id),
    }
    books.revise(payment, status)?;
    payables::follow_payment(books, payment).await
}
