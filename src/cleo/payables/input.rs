//! What clients send about payables.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Payable, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::{MAX_LINES, NewLineItem};
use crate::engine::page::{Cursor, Limit};
use crate::primitives::ach::Speed;
use crate::primitives::id::Id;
use crate::primitives::money::Amount;
use crate::primitives::time::Date;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewPayable {
    pub contact_id: Id<Contact>,
    /// Whole cents. Send this or `lineItems`.
    pub amount: Option<Amount>,
    #[schemars(length(min = 1, max = MAX_LINES))]
    pub line_items: Option<Vec<NewLineItem>>,
    pub due_date: Option<Date>,
    pub invoice_number: Option<String>,
    pub memo: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OnePayable {
    pub payable_id: Id<Payable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Retry {
    pub payable_id: Id<Payable>,
    /// The default is `standard`.
    pub speed: Option<Speed>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PayableQuery {
    pub status: Option<Status>,
    pub contact_id: Option<Id<Contact>>,
    pub limit: Option<Limit>,
    pub cursor: Option<Cursor>,
}
