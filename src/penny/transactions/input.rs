//! What clients send about transactions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::Direction;
use super::{Status, Transaction};
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::penny::accounts::Account;
use crate::penny::cards::Card;
use crate::primitives::id::Id;
use crate::primitives::money::{Currency, DecimalAmount};
use crate::primitives::string_enum;
use crate::primitives::text::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTransfer {
    pub from_account_id: Id<Account>,
    pub to_account_id: Id<Account>,
    pub amount: DecimalAmount,
    /// That of both accounts.
    pub currency: Currency,
    pub description: Option<String>,
    /// Your own label, to look the transfer up by. It does not stop a duplicate.
    pub client_reference: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCardTransaction {
    pub card_id: Id<Card>,
    pub amount: DecimalAmount,
    pub merchant_name: Name,
    pub client_reference: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPaymentTransaction {
    pub account_id: Id<Account>,
    pub amount: DecimalAmount,
    pub direction: Direction,
    pub description: Option<String>,
    pub client_reference: Option<String>,
}

string_enum! {
    pub enum WantedStatus { Settled, Reversed, Refunded }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TransactionUpdate {
    pub transaction_id: Id<Transaction>,
    pub status: WantedStatus,
    /// To settle for less than is pending.
    pub amount: Option<DecimalAmount>,
    /// Refuse the update unless the transaction is at this version.
    pub version: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OneTransaction {
    pub transaction_id: Id<Transaction>,
}

list_query!(TransactionQuery in "snake_case", cursor: start_key, {
    pub account_id: Option<Id<Account>>,
    pub card_id: Option<Id<Card>>,
    pub status: Option<Status>,
});

list_query!(ReferenceQuery in "snake_case", cursor: start_key, {
    pub client_reference: String,
});
