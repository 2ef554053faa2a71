//! What clients send about the balance.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BalanceTransaction, Status, Type};
use crate::cleo::bank_accounts::BankAccount;
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::primitives::id::Id;
use crate::primitives::money::Amount;
use crate::primitives::text::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewBankTransfer {
    pub amount: Amount,
    /// The default is the account that was linked first.
    pub bank_account_id: Option<Id<BankAccount>>,
    pub memo: Option<String>,
    /// Your own id for it, to list it by. It does not stop a duplicate.
    pub external_id: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneTransaction {
    pub transaction_id: Id<BalanceTransaction>,
}

list_query!(TransactionQuery in "camelCase", cursor: cursor, {
    pub status: Option<Status>,
    #[serde(rename = "type")]
    pub kind: Option<Type>,
    pub source_id: Option<String>,
    pub external_id: Option<Name>,
});
