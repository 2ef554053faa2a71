//! What clients send about bank accounts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::BankAccount;
use crate::cleo::bank_details::{AccountNumber, AccountType, RoutingNumber};
use crate::primitives::id::Id;
use crate::primitives::text::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewBankAccount {
    pub name: Option<Name>,
    pub routing_number: RoutingNumber,
    pub account_number: AccountNumber,
    pub account_type: Option<AccountType>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneBankAccount {
    pub bank_account_id: Id<BankAccount>,
}
