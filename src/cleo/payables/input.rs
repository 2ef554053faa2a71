//! What clients send about payables.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Payable, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::{MAX_LINES, NewLineItem};
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::operation::Patch;
use crate::primitives::ach::Speed;
use crate::primitives::id::Id;
use crate::primitives::money::Amount;
use crate::primitives::text::Name;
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
    /// Your own id for it, to list it by. It does not stop a duplicate.
    pub external_id: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PayableChanges {
    pub payable_id: Id<Payable>,
    #[serde(default)]
    pub contact_id: Patch<Id<Contact>>,
    /// Whole cents. It takes the place of any `lineItems`.
    #[serde(default)]
    pub amount: Patch<Amount>,
    /// They take the place of the earlier ones, and of `amount`.
    #[serde(default)]
    #[schemars(length(min = 1, max = MAX_LINES))]
    pub line_items: Patch<Vec<NewLineItem>>,
    #[serde(default)]
    pub due_date: Patch<Option<Date>>,
    #[serde(default)]
    pub invoice_number: Patch<Option<String>>,
    #[serde(default)]
    pub memo: Patch<Option<String>>,
    #[serde(default)]
    pub external_id: Patch<Option<Name>>,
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
    /// For the new payment.
    pub external_id: Option<Name>,
}

list_query!(PayableQuery in "camelCase", cursor: cursor, {
    pub status: Option<Status>,
    pub contact_id: Option<Id<Contact>>,
    pub external_id: Option<Name>,
    /// The whole number, in its own letter case.
    pub invoice_number: Option<String>,
    /// Exclusive. It leaves out those with no `dueDate`.
    pub due_before: Option<Date>,
});
