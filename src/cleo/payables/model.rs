//! A payable, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::LineItem;
use crate::cleo::payments::Payment;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, Meta, record};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::text::Name;
use crate::primitives::time::Date;

/// A bill that the business owes.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payable {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub external_id: Option<Name>,
    pub status: Status,
    pub contact_id: Id<Contact>,
    pub amount: Amount,
    pub currency: Currency,
    pub line_items: Vec<LineItem>,
    pub due_date: Option<Date>,
    /// The number on the contact's own invoice.
    pub invoice_number: Option<String>,
    pub memo: Option<String>,
    /// Its latest payment.
    pub payment_id: Option<Id<Payment>>,
}

record! {
    Payable in "payables",
    name: "payable",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status).and("contact_id", &it.contact_id)
        .and_external_id(it.external_id.as_ref()),
}

resource! {
    Payable, version: meta,
    changes: ["created", "pending_approval", "approved", "declined", "processing", "paid", "payment_failed", "updated", "void"]
}
