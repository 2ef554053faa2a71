//! What clients send about accounts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Account;
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::operation::Patch;
use crate::primitives::id::Id;
use crate::primitives::money::Currency;
use crate::primitives::text::Name;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAccount {
    pub name: Name,
    pub currency: Currency,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountChanges {
    pub account_id: Id<Account>,
    #[serde(default)]
    pub name: Patch<Name>,
    /// Refuse the update unless the account is at this version.
    pub version: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OneAccount {
    pub account_id: Id<Account>,
}

list_query!(AccountQuery in "snake_case", cursor: start_key, {});
