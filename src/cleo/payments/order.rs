//! Making a payment: check everything in the documented order, then write.

use super::{NEXT_STEP, Payment, Status};
use crate::cleo::balance;
use crate::cleo::contacts::{self, Contact};
use crate::cleo::payables::{self, Payable};
use crate::cleo::refusals;
use crate::engine::books::Books;
use crate::engine::business::Feature;
use crate::engine::records::{Meta, Record};
use crate::operation::Created;
use crate::primitives::ach::{self, SAME_DAY_LIMIT_CENTS, Speed};
use crate::primitives::calendar;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::text::Name;
use crate::primitives::time::{Date, Timestamp};

pub const REFUSALS: &[Code] = &[
    Code::NotFound,
    Code::SetupIncomplete,
    Code::PaymentsLocked,
    Code::FeatureUnavailable,
    Code::InvalidState,
    Code::PaymentInProgress,
    Code::ApprovalRequired,
    Code::ContactNotPayable,
    Code::InsufficientBalance,
];

pub struct Order {
    pub payee: Payee,
    pub speed: Speed,
    pub scheduled_date: Option<Date>,
    pub memo: Option<String>,
    pub external_id: Option<Name>,
}

pub enum Payee {
    Contact(Id<Contact>, Amount),
    /// With the action, `Pay` or `Retry`, that the payable must allow, and the part to pay.
    Payable(Id<Payable>, payables::Action, Option<Amount>),
}

pub async fn place(books: &mut Books, order: Order) -> Result<Created<Payment>> {
    let starts = start_of_later_day(books, order.scheduled_date)?;
    let (contact_id, amount, bill) = match order.payee {
        Payee::Contact(contact_id, amount) => (contact_id, amount, None),
        Payee::Payable(id, action, part) => {
            let payable = books.load(&id).await?;
            (
                payable.contact_id.clone(),
                part.unwrap_or(payable.next_payment(action)),
                Some((payable, action)),
            )
        }
    };
    if order.speed == Speed::SameDay && amount.get() > SAME_DAY_LIMIT_CENTS {
        return Err(Error::invalid(
            "speed",
            "must be `standard` for an amount above $1,000,000",
        ));
    }
    let contact = contacts::load_or_example(books, &contact_id).await?;

    refusals::check_may_move_money(books)?;
    if order.speed == Speed::SameDay {
        refusals::check_feature(books, Feature::SameDay)?;
    }
    match &bill {
        Some((payable, action)) => {
            payable.check_may_pay(*action, amount)?;
            if payables::needs_reapproval(books, payable).await? {
                return Err(other_bank_account());
            }
        }
        None if refusals::needs_approval(books, amount) => return Err(above_threshold()),
        None => {}
    }
    let last4 = contact.account_to_pay()?.last4.clone();

    let timetable = ach::timetable(order.speed, starts.unwrap_or(books.now()))?;
    let payment = Payment {
        meta: Meta::new(books),
        external_id: order.external_id,
        status: starts.map_or(Status::Pending, |_| Status::Scheduled),
        amount,
        currency: Currency::USD,
        contact_id,
        payable_id: bill.as_ref().map(|(payable, _)| payable.id().clone()),
        last4,
        speed: order.speed,
        scheduled_date: order.scheduled_date,
        expected_arrival: timetable.arrives,
        return_code: None,
        memo: order.memo.or_else(|| bill.as_ref()?.0.memo.clone()),
    };
    balance::start_payment(books, &payment).await?;
    books.schedule(&NEXT_STEP, payment.id(), starts.unwrap_or(timetable.leaves));
    books.create(&payment)?;
    if let Some((mut payable, action)) = bill {
        payable.payment_id = Some(payment.id().clone());
        payables::apply(books, payable, action).await?;
    }
    Ok(Created::within("/v1/payments", payment))
}

/// When a scheduled date begins, unless it is today.
fn start_of_later_day(books: &Books, date: Option<Date>) -> Result<Option<Timestamp>> {
    let Some(Date(date)) = date else {
        return Ok(None);
    };
    let today = calendar::date_of(books.now());
    if date < today {
        let problem = format_args!(
            "must not be before today, which is {today} in New York on this business's clock"
        );
        return Err(Error::invalid("scheduledDate", problem));
    }
    (date > today).then(|| calendar::start_of(date)).transpose()
}

fn above_threshold() -> Error {
    Code::ApprovalRequired.because(
        "This amount is above the business's approval threshold. Pay it through an approved \
         payable, or raise `approvalThreshold` with PATCH /_sandbox/business and retry with the \
         same key.",
    )
}

fn other_bank_account() -> Error {
    Code::ApprovalRequired.because(
        "This payable was approved for another bank account than its contact has now. Approve it \
         again with POST /_sandbox/payables/{id}/approve, then retry with the same key.",
    )
}
