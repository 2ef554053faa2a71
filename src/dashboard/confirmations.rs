//! What a page says after an action whose result a person cannot foresee.

use serde_json::{Value, json};

use super::view::json::Members;
use super::view::{fields, widgets};
use super::viewer::{Arguments, Viewer};
use crate::cleo::contacts::Contact;
use crate::cleo::payables::{self, Payable};
use crate::engine::books::Books;
use crate::engine::business::clock::Clock;
use crate::primitives::error::Result;
use crate::primitives::id::Id;
use crate::primitives::text::counted;
use crate::primitives::time::Timestamp;

/// What an action is compared with.
pub struct Moment {
    clock: Clock,
    now: Timestamp,
    reapproves_on_bank_change: bool,
    /// Of the bill, and of the contact, that the action is about.
    status: Option<payables::Status>,
    bank_account: Value,
}

impl Moment {
    pub async fn read(viewer: &Viewer<'_>, arguments: &Arguments) -> Result<Self> {
        let id = |name| {
            let id = arguments.get(name).and_then(Value::as_str);
            id.filter(|it| !it.contains('\0')).unwrap_or_default()
        };
        let (bill, contact) = (
            Id::<Payable>::new(id("payableId")),
            Id::<Contact>::new(id("contactId")),
        );
        let read = async move |books: &mut Books| {
            Ok(Self {
                clock: books.business.clock,
                now: books.now(),
                reapproves_on_bank_change: books.business.settings.reapprove_on_bank_change,
                status: books.find(&bill).await?.map(|it| it.status),
                bank_account: json!(books.find(&contact).await?.and_then(|it| it.bank_account)),
            })
        };
        viewer.tenant.with_books(read).await
    }
}

pub struct Change {
    pub before: Moment,
    pub after: Moment,
    pub answer: Value,
}

pub fn of_advance(Change { before, after, .. }: &Change) -> String {
    // A running clock shows another time anyway, so its setting is what tells.
    if before.clock == after.clock {
        return "Nothing was on its way, so the clock has not moved".to_owned();
    }
    let minutes = (after.now.since(before.now).as_secs() + 30) / 60;
    let units = [
        (minutes / 1_440, "day"),
        (minutes / 60 % 24, "hour"),
        (minutes % 60, "minute"),
    ];
    let units = units.into_iter().filter(|&(count, _)| count > 0).take(2);
    let parts: Vec<_> = units.map(|(count, unit)| counted(count, unit)).collect();
    let span = if parts.is_empty() {
        "under a minute".to_owned()
    } else {
        parts.join(" and ")
    };
    let now = widgets::in_new_york(after.now, "%a %b %-d, %H:%M");
    format!("The clock moved on {span}, to {now}")
}

pub fn of_bill_edit(Change { before, after, .. }: &Change) -> String {
    if before.status == after.status {
        return "The payable is updated".to_owned();
    }
    "The payable is a draft again, because its amount or its contact changed. Submit it again"
        .to_owned()
}

pub fn of_contact_edit(Change { before, after, .. }: &Change) -> String {
    match (
        before.bank_account == after.bank_account,
        after.reapproves_on_bank_change,
    ) {
        (true, _) => "The contact is updated",
        (false, true) => "The bank account is changed. Its approved bills need approval again",
        (false, false) => {
            "The bank account is changed. Its approved bills will be paid to the new one"
        }
    }
    .to_owned()
}

pub fn of_invoice_payment(Change { answer, .. }: &Change) -> String {
    match answer.text("status") {
        "paid" => "The invoice is paid".to_owned(),
        _ => format!(
            "The part is received, and {} is left",
            fields::amount(answer, "amountRemaining")
        ),
    }
}

pub fn of_submission(change: &Change) -> String {
    match change.answer.text("status") {
        "approved" => "The payable is approved, since it is within the approval threshold",
        _ => "The payable awaits approval",
    }
    .to_owned()
}

pub fn of_return(Change { answer, .. }: &Change) -> String {
    let code = answer.text("returnCode");
    let status = if answer.text("status") == "failed" {
        "Failed"
    } else {
        "Returned"
    };
    format!("{status} with {code}: {}", fields::return_reason(code))
}

pub fn of_purchase(Change { answer, .. }: &Change) -> String {
    match answer.member("decline_reason").as_str() {
        Some(reason) => format!("The purchase was declined: {}", reason.replace('_', " ")),
        None => "The purchase is recorded".to_owned(),
    }
}

/// The answer is an intent, or a buyer's step.
pub fn of_card_payment(Change { answer, .. }: &Change) -> String {
    match answer.text("status") {
        "succeeded" => "It succeeded",
        "requires_capture" => "The money is held on the card, until you capture it",
        "requires_action" => "The card asks for 3-D Secure",
        "requires_confirmation" => "It waits to be confirmed",
        _ => answer
            .member("decline")
            .as_str()
            .unwrap_or("The card was declined"),
    }
    .to_owned()
}

pub fn of_refund(Change { answer, .. }: &Change) -> String {
    let state = if answer.text("status") == "pending" {
        "is being"
    } else {
        "is"
    };
    format!("{} {state} refunded", fields::amount(answer, "amount"))
}
