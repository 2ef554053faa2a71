//! A payment, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::bank_details::Last4;
use crate::cleo::contacts::Contact;
use crate::cleo::payables::Payable;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, Meta, record};
use crate::primitives::ach::{ReturnCode, Speed};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, Currency};
use crate::primitives::text::Name;
use crate::primitives::time::{Date, Timestamp};

/// Money sent to a contact by ACH.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payment {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub external_id: Option<Name>,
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

record! {
    Payment in "payments",
    name: "payment",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status)
        .and("contact_id", &it.contact_id)
        .and_any("payable_id", it.payable_id.as_ref())
        .and_external_id(it.external_id.as_ref()),
}

resource! {
    Payment, version: meta,
    changes: ["created", "pending", "processing", "completed", "failed", "returned", "cancelled"]
}
