//! One of the business's own bank accounts, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cleo::bank_details::BankDetails;
use crate::engine::events::Resource;
use crate::engine::records::{Meta, Record};
use crate::primitives::id::{Id, Kind};
use crate::primitives::text::Name;
use crate::primitives::time::Timestamp;

/// Where deposits come from and withdrawals go.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct BankAccount {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub name: Option<Name>,
    #[serde(flatten)]
    pub details: BankDetails,
}

impl Kind for BankAccount {
    const NAME: &'static str = "bank_account";
}

impl Record for BankAccount {
    const TABLE: &'static str = "bank_accounts";

    fn id(&self) -> &Id<Self> {
        &self.meta.id
    }
}

impl Resource for BankAccount {
    const CHANGES: &'static [&'static str] = &["created", "deleted"];

    fn touch(&mut self, now: Timestamp) {
        self.meta.touch(now);
    }
}
