//! What clients send about cards.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Card, Status};
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::operation::Patch;
use crate::penny::accounts::Account;
use crate::primitives::id::Id;
use crate::primitives::money::DecimalAmount;
use crate::primitives::text::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCard {
    pub account_id: Id<Account>,
    pub cardholder_name: Name,
    /// The most that the card's pending and settled transactions may add up to.
    pub spend_limit: Option<DecimalAmount>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CardChanges {
    pub card_id: Id<Card>,
    /// `closed` is final.
    #[serde(default)]
    pub status: Patch<Status>,
    #[serde(default)]
    pub cardholder_name: Patch<Name>,
    #[serde(default)]
    pub spend_limit: Patch<Option<DecimalAmount>>,
    /// Refuse the update unless the card is at this version.
    pub version: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OneCard {
    pub card_id: Id<Card>,
}

list_query!(CardQuery in "snake_case", cursor: start_key, {
    pub account_id: Option<Id<Account>>,
    pub status: Option<Status>,
});
