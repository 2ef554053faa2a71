//! What clients send about the balance.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BalanceTransaction, Status, Type};
use crate::cleo::bank_accounts::BankAccount;
use crate::engine::page::{Cursor, Limit};
use crate::primitives::id::Id;
use crate::primitives::money::Amount;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewBankTransfer {
    pub amount: Amount,
    /// The default is the account that was linked first.
    pub bank_account_id: Option<Id<BankAccount>>,
    pub memo: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneTransaction {
    pub transaction_id: Id<BalanceTransaction>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TransactionQuery {
    pub status: Option<Status>,
    #[serde(rename = "type")]
    pub kind: Option<Type>,
    pub source_id: Option<String>,
    pub limit: Option<Limit>,
    pub cursor: Option<Cursor>,
}
