//! `/v1/payables`

mod input;
mod lifecycle;
mod model;
mod status;

pub use lifecycle::{
    REAPPROVE, apply, approve, follow_payment, needs_reapproval, note_new_bank_account,
};
pub use model::Payable;
pub use status::{Action, Status};

use self::input::{NewPayable, OnePayable, PayableChanges, PayableQuery, Retry};
use super::line_items::{self, LineItem, NewLineItem};
use super::payments::{self, Order, Payee, Payment};
use super::progress::Progress;
use super::refusals;
use crate::engine::books::Books;
use crate::engine::records::Meta;
use crate::engine::records::page::Page;
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Patch, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::{Amount, Currency};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("create_payable", Post, "/v1/payables", create)
            .about("Record a bill, as a draft. Nothing stops a duplicate but a key.")
            .example(r#"{"contactId": "contact_example", "amount": 420000, "invoiceNumber": "A-1042"}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::NotFound]),
        Operation::new("list_payables", Get, "/v1/payables", list).about("List payables."),
        Operation::new("get_payable", Get, "/v1/payables/{payableId}", get).about("Get a payable."),
        Operation::new("update_payable", Patch, "/v1/payables/{payableId}", update)
            .about("Update a payable that has no payment on its way. A new amount or contact makes it a draft again.")
            .example(r#"{"amount": 240000}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("void_payable", Post, "/v1/payables/{payableId}/void", void)
            .about("Void a payable that has no payment on its way. This is final.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("mark_payable_paid", Post, "/v1/payables/{payableId}/mark-paid", mark_paid)
            .about("Mark what remains of a payable as paid elsewhere. No money moves.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("submit_payable", Post, "/v1/payables/{payableId}/submit", submit)
            .about("Submit a payable. It is approved at once, unless it is above the approval threshold.")
            .key(KeyUse::Optional)
            .refuses(&[Code::InvalidState]),
        Operation::new("retry_payment", Post, "/v1/payables/{payableId}/retry-payment", retry)
            .about("Pay a payable again after its payment failed. It makes a new payment of `amountFailed`, to the contact's current bank account.")
            .key(KeyUse::Required)
            .moves_money("payment", &["contactId"], "amount")
            .once_for("payableId")
            .refuses(payments::REFUSALS),
    ]
}

async fn create(books: &mut Books, input: NewPayable) -> Result<Created<Payable>> {
    let (line_items, amount) = price(input.amount, input.line_items)?
        .ok_or_else(|| Error::invalid("amount", "or `lineItems` is required"))?;
    super::contacts::load_or_example(books, &input.contact_id).await?;
    let payable = Payable {
        meta: Meta::new(books),
        external_id: input.external_id,
        status: Status::Draft,
        contact_id: input.contact_id,
        amount,
        progress: Progress::new(amount, 0),
        amount_failed: 0,
        currency: Currency::USD,
        line_items,
        due_date: input.due_date,
        invoice_number: input.invoice_number,
        memo: input.memo,
        payment_id: None,
        approved_bank_account: None,
    };
    books.create(&payable)?;
    Ok(Created::within("/v1/payables", payable))
}

/// The lines and the amount, from whichever was sent.
fn price(
    amount: Option<Amount>,
    lines: Option<Vec<NewLineItem>>,
) -> Result<Option<(Vec<LineItem>, Amount)>> {
    match (amount, lines) {
        (Some(amount), None) => Ok(Some((Vec::new(), amount))),
        (None, lines) => lines.map(line_items::price).transpose(),
        (Some(_), Some(_)) => Err(Error::invalid("amount", "cannot be sent with `lineItems`")),
    }
}

async fn list(books: &mut Books, query: PayableQuery) -> Result<Page<Payable>> {
    let filters = query
        .by_time()
        .and_external_id(query.external_id.as_ref())
        .and_digest("invoice_number", query.invoice_number.as_deref())
        .and_below("due_date", query.due_before.map(|date| date.0))
        .and_any("status", query.status)
        .and_any("contact_id", query.contact_id);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OnePayable) -> Result<Payable> {
    books.load(&input.payable_id).await
}

async fn update(books: &mut Books, changes: PayableChanges) -> Result<Payable> {
    let price = price(changes.amount.given(), changes.line_items.given())?;
    let mut payable = books.load(&changes.payable_id).await?;
    let approved = (payable.contact_id.clone(), payable.amount);
    if let Some(contact_id) = changes.contact_id.given() {
        payable.contact_id = books.load(&contact_id).await?.meta.id;
    }
    if let Some(price) = price {
        (payable.line_items, payable.amount) = price;
    }
    let action = if (&payable.contact_id, payable.amount) == (&approved.0, approved.1) {
        Action::Edit
    } else {
        Action::ChangeTerms
    };
    payable.status = payable.status.after(action)?;
    if action == Action::ChangeTerms {
        check_keeps_what_is_paid(&payable, payable.contact_id != approved.0)?;
        payable.progress = Progress::new(payable.amount, payable.progress.amount_paid);
        payable.amount_failed = 0;
        payable
            .approved_bank_account
            .take_if(|_| payable.contact_id != approved.0);
    }
    changes.due_date.apply(&mut payable.due_date);
    changes.invoice_number.apply(&mut payable.invoice_number);
    changes.memo.apply(&mut payable.memo);
    changes.external_id.apply(&mut payable.external_id);
    books.revise(&mut payable, "updated")?;
    Ok(payable)
}

fn check_keeps_what_is_paid(payable: &Payable, has_new_contact: bool) -> Result<()> {
    let paid = payable.progress.amount_paid;
    let (field, problem) = match paid {
        1.. if has_new_contact => ("contactId", "cannot change"),
        _ if payable.amount.get() <= paid => ("amount", "must be more than that"),
        _ => return Ok(()),
    };
    let paid = payable.currency.show(paid);
    let message = format!(
        "{paid} of this payable is paid, so `{field}` {problem}. To close it, void it or mark it as paid."
    );
    Err(Code::InvalidState.because(message).detail(field, problem))
}

async fn mark_paid(books: &mut Books, input: OnePayable) -> Result<Payable> {
    let payable = books.load(&input.payable_id).await?;
    apply(books, payable, Action::MarkPaid).await
}

async fn void(books: &mut Books, input: OnePayable) -> Result<Payable> {
    let payable = books.load(&input.payable_id).await?;
    apply(books, payable, Action::Void).await
}

async fn submit(books: &mut Books, input: OnePayable) -> Result<Payable> {
    let payable = books.load(&input.payable_id).await?;
    if refusals::needs_approval(books, payable.amount) || needs_reapproval(books, &payable).await? {
        apply(books, payable, Action::SubmitForApproval).await
    } else {
        apply(books, payable, Action::Submit).await
    }
}

async fn retry(books: &mut Books, input: Retry) -> Result<Created<Payment>> {
    let order = Order {
        payee: Payee::Payable(input.payable_id, Action::Retry, None),
        speed: input.speed.unwrap_or_default(),
        scheduled_date: None,
        memo: None,
        external_id: input.external_id,
    };
    payments::place(books, order).await
}
