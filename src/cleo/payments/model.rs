//! A payment, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::bank_details::Last4;
use crate::cleo::contacts::Contact;
use crate::cleo::payables::Payable;
use crate::engine::events::Resource;
use crate::engine::records::{Filters, Meta, Record};
use crate::primitives::ach::{ReturnCode, Speed};
use crate::primitives::id::{Id, Kind};
use crate::primitives::money::{Amount, Currency};
use crate::primitives::time::{Date, Timestamp};

/// Money sent to a contact by ACH.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payment {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub status: Status,
    pub amount: Amount,
    pub currency: Currency,
    pub contact_id: Id<Contact>,
    pub payable_id: Option<Id<Payable>>,
    /// Of the account that the contact had when the payment was made.
    pub last4: Last4,
    pub speed: Speed,
    pub scheduled_date: Option<Date>,
    pub expected_arrival: Timestamp,
    /// Why it failed or was returned.
    pub return_code: Option<ReturnCode>,
    pub memo: Option<String>,
}

impl Kind for Payment {
    const NAME: &'static str = "payment";
}

impl Record for Payment {
    const TABLE: &'static str = "payments";

    fn id(&self) -> &Id<Self> {
        &self.meta.id
    }

    fn filters(&self) -> Filters {
        Filters::by("status", self.status)
            .and("contact_id", &self.contact_id)
            .and_any("payable_id", self.payable_id.as_ref())
    }
}

impl Resource for Payment {
    const CHANGES: &'static [&'static str] = &[
        "created",
        "pending",
        "processing",
        "completed",
        "failed",
        "returned",
        "cancelled",
    ];

    fn touch(&mut self, now: Timestamp) {
        self.meta.touch(now);
    }
}
