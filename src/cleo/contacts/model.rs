//! A contact, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use crate::cleo::bank_details::BankDetails;
use crate::engine::events::Resource;
use crate::engine::records::{Filters, Meta, Record};
use crate::primitives::error::{Code, Result};
use crate::primitives::id::{Id, Kind};
use crate::primitives::text::{Email, Name};
use crate::primitives::time::Timestamp;

/// Someone whom the business pays or bills.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Contact {
    #[serde(flatten)]
    pub meta: Meta<Self>,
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

impl Kind for Contact {
    const NAME: &'static str = "contact";
}

impl Record for Contact {
    const TABLE: &'static str = "contacts";

    fn id(&self) -> &Id<Self> {
        &self.meta.id
    }

    fn filters(&self) -> Filters {
        Filters::by("status", self.status).and_any("email", self.claimed_email())
    }
}

impl Resource for Contact {
    const CHANGES: &'static [&'static str] = &["created", "updated", "archived", "active"];

    fn touch(&mut self, now: Timestamp) {
        self.meta.touch(now);
    }
}
