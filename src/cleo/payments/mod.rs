//! `/v1/payments`

mod input;
mod lifecycle;
mod model;
mod order;
mod status;

pub use lifecycle::{NEXT_STEP, NEXT_STEP_TO_FAILURE, NEXT_STEP_TO_RETURN, force, force_later};
pub use model::Payment;
pub use order::{Order, Payee, REFUSALS, place};
pub use status::{Action, Status};

use self::input::{NewPayment, OnePayment, PaymentQuery};
use super::payables;
use crate::engine::books::Books;
use crate::engine::records::page::Page;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Error, Result};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("create_payment", Post, "/v1/payments", create)
            .about("Pay a contact, or all or part of an approved payable. The money leaves the available balance at once, and comes back if the payment is cancelled, fails or is returned.")
            .example(r#"{"contactId": "contact_example", "amount": 12500, "memo": "March rent"}"#)
            .key(KeyUse::Required)
            .moves_money("payment", &["contactId", "payableId"], "amount")
            .once_for("payableId")
            .in_parts()
            .refuses(REFUSALS),
        Operation::new("list_payments", Get, "/v1/payments", list)
            .about("List payments. Look here after `payment_unconfirmed`."),
        Operation::new("get_payment", Get, "/v1/payments/{paymentId}", get).about("Get a payment."),
        Operation::new("cancel_payment", Post, "/v1/payments/{paymentId}/cancel", cancel)
            .about("Cancel a payment that is still `scheduled` or `pending`.")
            .key(KeyUse::Required)
            .moves_money("cancellation", &["contactId"], "amount")
            .once_for("paymentId")
            .refuses(&[Code::InvalidState]),
    ]
}

async fn create(books: &mut Books, input: NewPayment) -> Result<Created<Payment>> {
    let payee = match (input.payable_id, input.contact_id, input.amount) {
        (Some(payable), None, part) => Payee::Payable(payable, payables::Action::Pay, part),
        (None, Some(contact), Some(amount)) => Payee::Contact(contact, amount),
        (Some(_), Some(_), _) => {
            return Err(Error::invalid(
                "contactId",
                "cannot be sent with `payableId`",
            ));
        }
        (None, None, _) => return Err(Error::invalid("contactId", "or `payableId` is required")),
        (None, Some(_), None) => {
            return Err(Error::invalid("amount", "is required with `contactId`"));
        }
    };
    let order = Order {
        payee,
        speed: input.speed.unwrap_or_default(),
        scheduled_date: input.scheduled_date,
        memo: input.memo,
        external_id: input.external_id,
    };
    place(books, order).await
}

async fn list(books: &mut Books, query: PaymentQuery) -> Result<Page<Payment>> {
    let filters = query
        .by_time()
        .and_external_id(query.external_id.as_ref())
        .and_any("status", query.status)
        .and_any("contact_id", query.contact_id)
        .and_any("payable_id", query.payable_id);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OnePayment) -> Result<Payment> {
    books.load(&input.payment_id).await
}

async fn cancel(books: &mut Books, input: OnePayment) -> Result<Payment> {
    let mut payment = books.load(&input.payment_id).await?;
    lifecycle::apply(books, &mut payment, Action::Cancel).await?;
    Ok(payment)
}
