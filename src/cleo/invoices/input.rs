//! What clients send about invoices.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Invoice, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::{MAX_LINES, NewLineItem};
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::operation::Patch;
use crate::primitives::id::Id;
use crate::primitives::number::Flag;
use crate::primitives::text::Name;
use crate::primitives::time::Date;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewInvoice {
    pub contact_id: Id<Contact>,
    #[schemars(length(min = 1, max = MAX_LINES))]
    pub line_items: Vec<NewLineItem>,
    /// Your own number for it, such as INV-2040, which its customer sees. It need not be unique.
    pub reference: Option<Name>,
    pub due_date: Option<Date>,
    pub memo: Option<String>,
    /// Your own id for it, to list it by. It does not stop a duplicate.
    pub external_id: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvoiceChanges {
    pub invoice_id: Id<Invoice>,
    #[serde(default)]
    pub contact_id: Patch<Id<Contact>>,
    /// They take the place of the earlier ones.
    #[serde(default)]
    #[schemars(length(min = 1, max = MAX_LINES))]
    pub line_items: Patch<Vec<NewLineItem>>,
    #[serde(default)]
    pub reference: Patch<Option<Name>>,
    #[serde(default)]
    pub due_date: Patch<Option<Date>>,
    #[serde(default)]
    pub memo: Patch<Option<String>>,
    #[serde(default)]
    pub external_id: Patch<Option<Name>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneInvoice {
    pub invoice_id: Id<Invoice>,
}

list_query!(InvoiceQuery in "camelCase", cursor: cursor, {
    pub status: Option<Status>,
    pub contact_id: Option<Id<Contact>>,
    pub overdue: Option<Flag>,
    pub reference: Option<Name>,
    pub external_id: Option<Name>,
});
