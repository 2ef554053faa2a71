//! `/v1/payables`

mod input;
mod model;
mod status;

pub use model::Payable;
pub use status::{Action, Status};

use self::input::{NewPayable, OnePayable, PayableQuery, Retry};
use super::payments::{self, Order, Payee, Payment};
use super::{line_items, refusals};
use crate::engine::books::Books;
use crate::engine::idempotency::KeyUse;
use crate::engine::page::Page;
use crate::engine::records::{Filters, Meta};
use crate::operation::Method::{Get, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::Currency;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("create_payable", Post, "/v1/payables", create)
            .about("Record a bill, as a draft. Nothing stops a duplicate but a key.")
            .example(r#"{"contactId": "contact_acme", "amount": 420000, "invoiceNumber": "A-1042"}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::NotFound]),
        Operation::new("list_payables", Get, "/v1/payables", list).about("List payables."),
        Operation::new("get_payable", Get, "/v1/payables/{payableId}", get).about("Get a payable."),
        Operation::new("submit_payable", Post, "/v1/payables/{payableId}/submit", submit)
            .about("Submit a payable. It is approved at once, unless it is above the approval threshold.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("retry_payment", Post, "/v1/payables/{payableId}/retry-payment", retry)
            .about("Pay a payable again after its payment failed. It makes a new payment, to the contact's current bank account.")
            .key(KeyUse::Required)
            .moves_money("payment", &[], "amount")
            .refuses(payments::REFUSALS),
    ]
}

async fn create(books: &mut Books, input: NewPayable) -> Result<Created<Payable>> {
    let (line_items, amount) = match (input.amount, input.line_items) {
        (Some(amount), None) => (Vec::new(), amount),
        (None, Some(lines)) => line_items::price(lines)?,
        (None, None) => return Err(Error::invalid("amount", "or `lineItems` is required")),
        (Some(_), Some(_)) => {
            return Err(Error::invalid("amount", "cannot be sent with `lineItems`"));
        }
    };
    books.load(&input.contact_id).await?;
    let payable = Payable {
        meta: Meta::new(books),
        status: Status::Draft,
        contact_id: input.contact_id,
        amount,
        currency: Currency::USD,
        line_items,
        due_date: input.due_date,
        invoice_number: input.invoice_number,
        memo: input.memo,
        payment_id: None,
    };
    books.create(&payable)?;
    Ok(Created::within("/v1/payables", payable))
}

async fn list(books: &mut Books, query: PayableQuery) -> Result<Page<Payable>> {
    let filters = Filters::by_any("status", query.status).and_any("contact_id", query.contact_id);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OnePayable) -> Result<Payable> {
    books.load(&input.payable_id).await
}

async fn submit(books: &mut Books, input: OnePayable) -> Result<Payable> {
    let payable = books.load(&input.payable_id).await?;
    if refusals::needs_approval(books, payable.amount) {
        apply(books, payable, Action::SubmitForApproval)
    } else {
        apply(books, payable, Action::Submit)
    }
}

async fn retry(books: &mut Books, input: Retry) -> Result<Created<Payment>> {
    let order = Order {
        payee: Payee::Payable(input.payable_id, Action::Retry),
        speed: input.speed.unwrap_or_default(),
        scheduled_date: None,
        memo: None,
    };
    payments::place(books, order).await
}

pub fn apply(books: &mut Books, mut payable: Payable, action: Action) -> Result<Payable> {
    let status = payable.status.after(action)?;
    payable.status = status;
    books.revise(&mut payable, status)?;
    Ok(payable)
}
