//! A payable, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::{Action, Status};
use crate::cleo::bank_details::BankDetails;
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::LineItem;
use crate::cleo::payments::Payment;
use crate::cleo::progress::Progress;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, Meta, record};
use crate::primitives::error::Result;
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
    #[serde(flatten)]
    pub progress: Progress,
    /// In cents: what has failed or come back since its latest payment was made. A retry pays this.
    #[serde(default)]
    pub amount_failed: i64,
    pub currency: Currency,
    pub line_items: Vec<LineItem>,
    pub due_date: Option<Date>,
    /// The number on the contact's own invoice.
    pub invoice_number: Option<String>,
    pub memo: Option<String>,
    /// Its latest payment.
    pub payment_id: Option<Id<Payment>>,
    /// The account that its contact had when it was last approved.
    pub approved_bank_account: Option<BankDetails>,
}

impl Payable {
    /// The amount of a payment that names none.
    pub fn next_payment(&self, action: Action) -> Amount {
        let failed = Amount::new(self.amount_failed).ok();
        let failed = failed.filter(|_| action == Action::Retry);
        // With nothing left, its status refuses the payment.
        failed.or(self.progress.remaining()).unwrap_or(self.amount)
    }

    pub fn check_may_pay(&self, action: Action, amount: Amount) -> Result<()> {
        self.status.after(action)?;
        self.progress.check_has_room_for(amount, "payable")
    }
}

record! {
    Payable in "payables",
    name: "payable",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status).and("contact_id", &it.contact_id)
        .and_external_id(it.external_id.as_ref())
        .and_digest("invoice_number", it.invoice_number.as_deref())
        .and_any("due_date", it.due_date.map(|date| date.0)),
}

resource! {
    Payable, version: meta,
    changes: ["created", "pending_approval", "approved", "declined", "processing", "partially_paid", "paid", "payment_failed", "updated", "void"]
}
