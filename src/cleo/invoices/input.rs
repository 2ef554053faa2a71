//! What clients send about invoices.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Invoice, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::line_items::{MAX_LINES, NewLineItem};
use crate::engine::page::{Cursor, Limit};
use crate::primitives::id::Id;
use crate::primitives::number::Flag;
use crate::primitives::time::Date;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewInvoice {
    pub contact_id: Id<Contact>,
    #[schemars(length(min = 1, max = MAX_LINES))]
    pub line_items: Vec<NewLineItem>,
    pub due_date: Option<Date>,
    pub memo: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OneInvoice {
    pub invoice_id: Id<Invoice>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InvoiceQuery {
    pub status: Option<Status>,
    pub contact_id: Option<Id<Contact>>,
    pub overdue: Option<Flag>,
    pub limit: Option<Limit>,
    pub cursor: Option<Cursor>,
}
