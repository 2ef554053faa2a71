//! A payable, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::LineItem;
use crate::cleo::payments::Payment;
use crate::engine::events::Resource;
use crate::engine::records::{Filters, Meta, Record};
use crate::primitives::id::{Id, Kind};
use crate::primitives::money::{Amount, Currency};
use crate::primitives::time::{Date, Timestamp};

/// A bill that the business owes.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payable {
    #[serde(flatten)]
    pub meta: Meta<Self>,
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

impl Kind for Payable {
    const NAME: &'static str = "payable";
}

impl Record for Payable {
    const TABLE: &'static str = "payables";

    fn id(&self) -> &Id<Self> {
        &self.meta.id
    }

    fn filters(&self) -> Filters {
        Filters::by("status", self.status).and("contact_id", &self.contact_id)
    }
}

impl Resource for Payable {
    const CHANGES: &'static [&'static str] = &[
        "created",
        "pending_approval",
        "approved",
        "declined",
        "processing",
        "paid",
        "payment_failed",
    ];

    fn touch(&mut self, now: Timestamp) {
        self.meta.touch(now);
    }
}
