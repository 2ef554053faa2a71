//! What a button can do. Each action is an operation of the catalog, and a form is its arguments.

use actix_web::HttpResponse;
use actix_web::http::header;
use maud::{Markup, html};
use serde_json::Value;
use url::{Position, Url};

use self::Then::{GoToList, OpenLink, Reveal, Say};
use super::form::{Form, JSON_FIELD};
use super::view::json::Members;
use super::viewer::Viewer;
use super::{pages, see_other};
use crate::http::prefix::public_path;
use crate::http::request;
use crate::primitives::error::{Error, Result};

/// What follows an action that succeeded.
#[derive(Clone, Copy)]
enum Then {
    /// Stay on the page, and say this.
    Say(&'static str),
    /// The page's resource is gone.
    GoToList,
    OpenLink,
    /// Show this member of the answer, which cannot be read again.
    Reveal(&'static str),
}

/// The operations that pages offer.
#[rustfmt::skip]
const OFFERED: &[(&str, Then)] = &[
    ("sandbox_advance_clock", Say("The clock has moved on")),
    ("sandbox_set_clock", Say("The clock is set")),
    ("sandbox_load_fixture", Say("The demo is loaded")),
    ("sandbox_reset", Say("The business is reset")),
    ("sandbox_fork_business", Reveal("token")),
    ("sandbox_create_fault", Say("The fault is armed")),
    ("sandbox_delete_fault", Say("The rule is removed")),
    ("sandbox_clear_faults", Say("Every rule is removed")),
    ("sandbox_release_hold", Say("The request has gone on")),
    ("create_payment", Say("The payment is on its way")),
    ("cancel_payment", Say("The payment is cancelled")),
    ("sandbox_settle_payment", Say("The payment has completed")),
    ("sandbox_fail_payment", Say("The payment has failed")),
    ("sandbox_return_payment", Say("The payment has been returned")),
    ("create_payable", Say("The payable is drafted")),
    ("update_payable", Say("The payable is updated")),
    ("void_payable", Say("The payable is void")),
    ("submit_payable", Say("The payable is submitted")),
    ("sandbox_approve_payable", Say("Approved")),
    ("sandbox_decline_payable", Say("Declined")),
    ("retry_payment", Say("A new payment is on its way")),
    ("create_invoice", Say("The invoice is drafted")),
    ("update_invoice", Say("The invoice is updated")),
    ("send_invoice", Say("The invoice is sent")),
    ("create_payment_link", OpenLink),
    ("sandbox_pay_invoice", Say("The invoice is paid")),
    ("mark_invoice_paid", Say("The invoice is marked as paid")),
    ("void_invoice", Say("The invoice is void")),
    ("create_contact", Say("The contact is added")),
    ("update_contact", Say("The contact is updated")),
    ("archive_contact", Say("The contact is archived")),
    ("unarchive_contact", Say("The contact is active")),
    ("create_deposit", Say("The deposit is on its way")),
    ("create_withdrawal", Say("The withdrawal is on its way")),
    ("sandbox_settle_balance_transaction", Say("The transfer has completed")),
    ("sandbox_fail_balance_transaction", Say("The transfer has failed")),
    ("create_bank_account", Say("The account is linked")),
    ("delete_bank_account", GoToList),
    ("penny_create_account", Say("The account is open")),
    ("penny_update_account", Say("The account is updated")),
    ("penny_transfer", Say("The money is transferred")),
    ("penny_simulate_payment", Say("The payment is recorded")),
    ("penny_update_transaction", Say("The transaction is updated")),
    ("penny_create_card", Say("The card is issued")),
    ("penny_update_card", Say("The card is updated")),
    ("penny_simulate_card", Say("The purchase is recorded")),
    ("redeliver_webhook", Say("Another attempt is queued")),
    ("create_webhook_endpoint", Reveal("secret")),
    ("update_webhook_endpoint", Say("The endpoint is updated")),
    ("rotate_webhook_secret", Reveal("secret")),
    ("delete_webhook_endpoint", GoToList),
];

fn then(operation: &str) -> Option<Then> {
    let offered = OFFERED.iter().find(|(name, _)| *name == operation);
    offered.map(|&(_, then)| then)
}

/// `data-action` tells the script one form from another, so that none turns into the next under a
/// pointer or the focus. The script sends a form itself only if it has `data-done`.
pub fn form(viewer: &Viewer, operation: &str, arguments: &Value, fields: &Markup) -> Markup {
    let done = match then(operation) {
        Some(Say(done)) => Some(done),
        _ => None,
    };
    html! {
        form.action method="post" action=(viewer.link("/actions")) data-action={ (operation) (arguments.to_string()) } data-done=[done] {
            input type="hidden" name="operation" value=(operation);
            input type="hidden" name=(JSON_FIELD) value=(arguments.to_string());
            (fields)
        }
    }
}

pub fn button(viewer: &Viewer, label: &str, operation: &str, arguments: &Value) -> Markup {
    form(viewer, operation, arguments, &html! { button { (label) } })
}

pub async fn perform(viewer: &Viewer<'_>, body: &[u8]) -> Result<HttpResponse> {
    let Form {
        operation,
        key,
        arguments,
    } = Form::read(body)?;
    let then = then(&operation)
        .ok_or_else(|| Error::invalid("operation", "is not one that the dashboard offers"))?;
    let answer = viewer.call_with_key(&operation, key, arguments).await?;
    let back = way_back(viewer);
    Ok(match then {
        Say(_) => see_other(&back),
        GoToList => {
            let list = back.rsplit_once('/').map(|(list, _)| list);
            see_other(
                list.filter(|it| it.starts_with(&viewer.link("")))
                    .unwrap_or(&back),
            )
        }
        // By its path, since the server may not know the name that this browser calls it.
        OpenLink => {
            let token = answer.text("url").rsplit('/').next().unwrap_or_default();
            see_other(&public_path(viewer.http, format_args!("/pay/{token}")))
        }
        Reveal(member) => pages::secret::show(viewer, member, answer.text(member), &back),
    })
}

/// The page that the form was on, if it is one of this business's.
fn way_back(viewer: &Viewer) -> String {
    let home = viewer.link("");
    request::header(viewer.http, header::REFERER)
        .and_then(|referer| Url::parse(&referer).ok())
        .map(|url| url[Position::BeforePath..Position::AfterQuery].to_owned())
        .filter(|address| address.starts_with(&home))
        .unwrap_or(home)
}
