//! What clients send about payments.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Payment, Status};
use crate::cleo::contacts::Contact;
use crate::cleo::payables::Payable;
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit};
use crate::primitives::ach::Speed;
use crate::primitives::id::Id;
use crate::primitives::money::Amount;
use crate::primitives::text::Name;
use crate::primitives::time::Date;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewPayment {
    /// An approved payable. Send this or `contactId`.
    pub payable_id: Option<Id<Payable>>,
    pub contact_id: Option<Id<Contact>>,
    /// Whole cents. With `payableId`, the default is all that remains to be paid.
    pub amount: Option<Amount>,
    /// The default is `standard`. `same_day` carries up to $1,000,000.
    pub speed: Option<Speed>,
    /// The day in New York when it goes out. The money is set aside at once.
    pub scheduled_date: Option<Date>,
    pub memo: Option<String>,
    /// Your own id for it, to list it by. It does not stop a duplicate.
    pub external_id: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OnePayment {
    pub payment_id: Id<Payment>,
}

list_query!(PaymentQuery in "camelCase", cursor: cursor, {
    pub status: Option<Status>,
    pub contact_id: Option<Id<Contact>>,
    pub payable_id: Option<Id<Payable>>,
    pub external_id: Option<Name>,
});
