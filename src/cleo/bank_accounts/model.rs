//! One of the business's own bank accounts, as stored and shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cleo::bank_details::BankDetails;
use crate::engine::records::events::resource;
use crate::engine::records::{Meta, record};
use crate::primitives::id::Id;
use crate::primitives::text::Name;

/// Where deposits come from and withdrawals go.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct BankAccount {
    #[serde(flatten)]
    pub meta: Meta<Self>,
    pub name: Option<Name>,
    #[serde(flatten)]
    pub details: BankDetails,
}

record! {
    BankAccount in "bank_accounts",
    name: "bank_account",
    id: meta.id,
    created: meta.created_at,
    updated: meta.updated_at,
}

resource!(BankAccount, version: meta, changes: ["created", "deleted"]);
