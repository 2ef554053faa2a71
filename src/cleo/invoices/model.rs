//! An invoice, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::LineItem;
use crate::cleo::progress::Progress;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, Meta, record};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::text::Name;
use crate::primitives::time::{Date, Timestamp};

/// A bill that the business is owed.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invoice {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub external_id: Option<Name>,
    /// Counts from 1, with no gap.
    pub number: i64,
    /// Your own number for it, such as INV-2040, which its customer sees.
    pub reference: Option<Name>,
    pub status: Status,
    /// Whether it is `sent` and its due date has ended in New York.
    pub overdue: bool,
    pub contact_id: Id<Contact>,
    pub line_items: Vec<LineItem>,
    pub total: Amount,
    #[serde(flatten)]
    pub progress: Progress,
    pub currency: Currency,
    pub due_date: Option<Date>,
    pub memo: Option<String>,
    pub paid_at: Option<Timestamp>,
    /// The end of its payment link, once it has one.
    pub payment_token: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PaymentLink {
    /// A page where what remains of the invoice can be paid.
    pub url: String,
}

record! {
    Invoice in "invoices",
    name: "invoice",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status)
        .and("contact_id", &it.contact_id)
        .and("overdue", it.overdue)
        .and_any("payment_token", it.payment_token.as_ref())
        .and_external_id(it.external_id.as_ref())
        .and_digest("reference", it.reference.as_ref().map(Name::as_str)),
}

resource! {
    Invoice, version: meta,
    changes: ["created", "sent", "overdue", "partially_paid", "paid", "payment_returned", "void", "updated"]
}
