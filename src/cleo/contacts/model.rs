//! A contact, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::bank_details::BankDetails;
use crate::engine::records::events::resource;
use crate::engine::records::{Filters, Meta, Record, record};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::Id;
use crate::primitives::text::{Email, Name};

/// Someone whom the business pays or bills.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Contact {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub external_id: Option<Name>,
    pub status: Status,
    pub name: Name,
    pub email: Option<Email>,
    pub bank_account: Option<BankDetails>,
}

impl Contact {
    /// The email that no other contact may have. An archived contact gives up its claim.
    pub fn claimed_email(&self) -> Option<String> {
        self.email
            .as_ref()
            .filter(|_| self.status == Status::Active)
            .map(Email::folded)
    }

    pub fn account_to_pay(&self) -> Result<&BankDetails> {
        let id = self.id();
        let cure = match (self.status, &self.bank_account) {
            (Status::Active, Some(account)) => return Ok(account),
            (Status::Active, None) => {
                format!("has no bank account. Add one with PATCH /v1/contacts/{id}")
            }
            (Status::Archived, _) => format!("is archived. Call POST /v1/contacts/{id}/unarchive"),
        };
        Err(Code::ContactNotPayable.because(format!(
            "This contact {cure}, then retry with the same key."
        )))
    }
}

record! {
    Contact in "contacts",
    name: "contact",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
    filters: |it| Filters::by("status", it.status).and_any("email", it.claimed_email())
        .and_external_id(it.external_id.as_ref()),
}

resource!(Contact, version: meta, changes: ["created", "updated", "archived", "active"]);
