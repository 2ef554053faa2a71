//! An invoice, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::LineItem;
use crate::engine::events::Resource;
use crate::engine::records::{Filters, Meta, Record};
use crate::primitives::id::{Id, Kind};
use crate::primitives::money::{Amount, Currency};
use crate::primitives::time::{Date, Timestamp};

/// A bill that the business is owed.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invoice {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    /// Counts from 1, with no gap.
    pub number: i64,
    pub status: Status,
    /// Whether it is `sent` and its due date has ended in New York.
    pub overdue: bool,
    pub contact_id: Id<Contact>,
    pub line_items: Vec<LineItem>,
    pub total: Amount,
    pub currency: Currency,
    pub due_date: Option<Date>,
    pub memo: Option<String>,
    pub paid_at: Option<Timestamp>,
    /// The end of its payment link, once it has one.
    pub payment_token: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PaymentLink {
    /// A page where the invoice can be paid, once.
    pub url: String,
}

impl Kind for Invoice {
    const NAME: &'static str = "invoice";
}

impl Record for Invoice {
    const TABLE: &'static str = "invoices";

    fn id(&self) -> &Id<Self> {
        &self.meta.id
    }

    fn filters(&self) -> Filters {
        Filters::by("status", self.status)
            .and("contact_id", &self.contact_id)
            .and("overdue", self.overdue)
            .and_any("payment_token", self.payment_token.as_ref())
    }
}

impl Resource for Invoice {
    const CHANGES: &'static [&'static str] =
        &["created", "sent", "overdue", "paid", "void", "updated"];

    fn touch(&mut self, now: Timestamp) {
        self.meta.touch(now);
    }
}
