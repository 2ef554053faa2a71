//! What clients send about contacts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Contact, Status};
use crate::cleo::bank_details::NewBankDetails;
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::operation::Patch;
use crate::primitives::id::Id;
use crate::primitives::text::{Email, Name};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewContact {
    pub name: Name,
    /// No other active contact may have it, in any letter case.
    pub email: Option<Email>,
    /// Needed before the contact can be paid.
    pub bank_account: Option<NewBankDetails>,
    /// Your own id for it, to list it by. It does not stop a duplicate.
    pub external_id: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactChanges {
    pub contact_id: Id<Contact>,
    #[serde(default)]
    pub name: Patch<Name>,
    #[serde(default)]
    pub email: Patch<Option<Email>>,
    #[serde(default)]
    pub bank_account: Patch<Option<NewBankDetails>>,
    #[serde(default)]
    pub external_id: Patch<Option<Name>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneContact {
    pub contact_id: Id<Contact>,
}

list_query!(ContactQuery in "camelCase", cursor: cursor, {
    pub status: Option<Status>,
    /// Finds the active contact with this email.
    pub email: Option<Email>,
    pub external_id: Option<Name>,
});
