//! `/v1/invoices`

mod input;
mod lifecycle;
mod model;
mod status;

pub use lifecycle::{FALL_OVERDUE, business_of, link_rewrites, pay_by_link, reopen};
pub use model::Invoice;
pub use status::Status;

use self::input::{InvoiceChanges, InvoiceQuery, NewInvoice, OneInvoice};
use self::model::PaymentLink;
use self::status::Action;
use super::progress::Progress;
use super::{line_items, refusals};
use crate::engine::books::Books;
use crate::engine::business::Feature;
use crate::engine::records::page::Page;
use crate::engine::records::{Filters, Meta};
use crate::engine::requests::idempotency::KeyUse;
use crate::operation::Method::{Get, Patch, Post};
use crate::operation::{Created, Operation};
use crate::primitives::error::{Code, Result};
use crate::primitives::money::Currency;
use crate::primitives::text::Name;

const ACTION_REFUSALS: &[Code] = &[Code::FeatureUnavailable, Code::InvalidState];

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("create_invoice", Post, "/v1/invoices", create)
            .about("Create an invoice, as a draft. Each line is rounded half up to a cent.")
            .example(r#"{"contactId": "contact_example", "lineItems": [{"description": "Design", "quantity": 2.5, "unitPrice": 12000}]}"#)
            .key(KeyUse::Optional)
            .refuses(&[Code::NotFound, Code::FeatureUnavailable]),
        Operation::new("list_invoices", Get, "/v1/invoices", list).about("List invoices."),
        Operation::new("get_invoice", Get, "/v1/invoices/{invoiceId}", get).about("Get an invoice."),
        Operation::new("update_invoice", Patch, "/v1/invoices/{invoiceId}", update)
            .about("Update a draft invoice. A field that is left out stays, and a null clears it.")
            .example(r#"{"memo": "Net 30"}"#)
            .key(KeyUse::Optional)
            .refuses(ACTION_REFUSALS),
        Operation::new("send_invoice", Post, "/v1/invoices/{invoiceId}/send", send)
            .about("Send a draft invoice. No email leaves the sandbox.")
            .key(KeyUse::Optional)
            .refuses(ACTION_REFUSALS),
        Operation::new("void_invoice", Post, "/v1/invoices/{invoiceId}/void", void)
            .about("Void an invoice that is not paid.")
            .key(KeyUse::Optional)
            .refuses(ACTION_REFUSALS),
        Operation::new("mark_invoice_paid", Post, "/v1/invoices/{invoiceId}/mark-paid", mark_paid)
            .about("Mark what remains of a sent invoice as paid elsewhere. No money moves.")
            .key(KeyUse::Optional)
            .refuses(ACTION_REFUSALS),
        Operation::new("create_payment_link", Post, "/v1/invoices/{invoiceId}/payment-link", link)
            .about("Get the link where a sent invoice can be paid. An invoice has one link.")
            .key(KeyUse::Optional)
            .refuses(ACTION_REFUSALS),
    ]
}

async fn create(books: &mut Books, input: NewInvoice) -> Result<Created<Invoice>> {
    let (line_items, total) = line_items::price(input.line_items)?;
    super::contacts::load_or_example(books, &input.contact_id).await?;
    refusals::check_feature(books, Feature::Invoices)?;
    let latest = books.newest::<Invoice>(Filters::default()).await?;
    let invoice = Invoice {
        meta: Meta::new(books),
        external_id: input.external_id,
        number: latest.map_or(1, |latest| latest.number + 1),
        reference: input.reference,
        status: Status::Draft,
        overdue: false,
        contact_id: input.contact_id,
        line_items,
        total,
        progress: Progress::new(total, 0),
        currency: Currency::USD,
        due_date: input.due_date,
        memo: input.memo,
        paid_at: None,
        payment_token: None,
    };
    books.create(&invoice)?;
    Ok(Created::within("/v1/invoices", invoice))
}

async fn list(books: &mut Books, query: InvoiceQuery) -> Result<Page<Invoice>> {
    let filters = query
        .by_time()
        .and_external_id(query.external_id.as_ref())
        .and_digest("reference", query.reference.as_ref().map(Name::as_str))
        .and_any("status", query.status)
        .and_any("contact_id", query.contact_id)
        .and_any("overdue", query.overdue.map(|flag| flag.0));
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneInvoice) -> Result<Invoice> {
    books.load(&input.invoice_id).await
}

async fn update(books: &mut Books, changes: InvoiceChanges) -> Result<Invoice> {
    let price = changes
        .line_items
        .given()
        .map(line_items::price)
        .transpose()?;
    let contact_id = changes.contact_id.given();
    if let Some(id) = &contact_id {
        books.load(id).await?;
    }
    let mut invoice = lifecycle::load_for(books, &changes.invoice_id, Action::Edit, &[]).await?;
    invoice.contact_id = contact_id.unwrap_or(invoice.contact_id);
    if let Some(price) = price {
        (invoice.line_items, invoice.total) = price;
        invoice.progress = Progress::new(invoice.total, 0);
    }
    changes.reference.apply(&mut invoice.reference);
    changes.due_date.apply(&mut invoice.due_date);
    changes.memo.apply(&mut invoice.memo);
    changes.external_id.apply(&mut invoice.external_id);
    books.revise(&mut invoice, "updated")?;
    Ok(invoice)
}

async fn send(books: &mut Books, input: OneInvoice) -> Result<Invoice> {
    act(books, input, Action::Send).await
}

async fn void(books: &mut Books, input: OneInvoice) -> Result<Invoice> {
    act(books, input, Action::Void).await
}

async fn mark_paid(books: &mut Books, input: OneInvoice) -> Result<Invoice> {
    act(books, input, Action::Pay).await
}

async fn act(books: &mut Books, input: OneInvoice, action: Action) -> Result<Invoice> {
    let invoice = lifecycle::load_for(books, &input.invoice_id, action, &[]).await?;
    let status = invoice.status;
    lifecycle::save(books, invoice, status)
}

async fn link(books: &mut Books, input: OneInvoice) -> Result<PaymentLink> {
    let features = [Feature::PaymentLinks];
    let mut invoice =
        lifecycle::load_for(books, &input.invoice_id, Action::Link, &features).await?;
    if invoice.payment_token.is_none() {
        invoice.payment_token = Some(lifecycle::new_payment_token(books));
        books.revise(&mut invoice, "updated")?;
    }
    let url = format!(
        "{}/pay/{}",
        books.url(),
        invoice.payment_token.unwrap_or_default()
    );
    Ok(PaymentLink { url })
}
