//! What a button can do. Each action is an operation of the catalog, and a form is its arguments.

use actix_web::HttpResponse;
use actix_web::http::header;
use maud::{Markup, html};
use serde_json::Value;
use url::{Position, Url};

use super::see_other;
use super::viewer::{Arguments, Viewer};
use crate::http::request;
use crate::primitives::error::{Error, Result};

/// The operations that pages offer, each with what is said once it is done.
const OFFERED: &[(&str, &str)] = &[
    ("sandbox_advance_clock", "The clock has moved on"),
    ("sandbox_set_clock", "The clock is set"),
    ("sandbox_approve_payable", "Approved"),
    ("sandbox_decline_payable", "Declined"),
    ("sandbox_settle_payment", "The payment has completed"),
    ("sandbox_fail_payment", "The payment has failed"),
    ("sandbox_return_payment", "The payment has been returned"),
    (
        "sandbox_settle_balance_transaction",
        "The transfer has completed",
    ),
    (
        "sandbox_fail_balance_transaction",
        "The transfer has failed",
    ),
    ("sandbox_pay_invoice", "The invoice is paid"),
    ("penny_update_transaction", "The transaction is updated"),
    ("sandbox_create_fault", "The fault is armed"),
    ("sandbox_delete_fault", "The rule is removed"),
    ("sandbox_clear_faults", "Every rule is removed"),
    ("sandbox_release_hold", "The request has gone on"),
    ("redeliver_webhook", "Another attempt is queued"),
    ("sandbox_load_fixture", "The demo is loaded"),
    ("sandbox_reset", "The business is reset"),
];

/// A field of this name holds a JSON object of several arguments. Any other holds one argument.
pub const SEVERAL: &str = "with";

pub fn form(viewer: &Viewer, operation: &str, fields: &Markup) -> Markup {
    let done = OFFERED
        .iter()
        .find(|(name, _)| *name == operation)
        .map(|(_, done)| done);
    html! {
        form.action method="post" action=(viewer.link("/actions")) data-done=[done] {
            input type="hidden" name="operation" value=(operation);
            (fields)
        }
    }
}

pub fn button(viewer: &Viewer, label: &str, operation: &str, arguments: &Value) -> Markup {
    let fields = html! {
        input type="hidden" name=(SEVERAL) value=(arguments.to_string());
        button { (label) }
    };
    form(viewer, operation, &fields)
}

pub async fn perform(viewer: &Viewer<'_>, form: &[u8]) -> Result<HttpResponse> {
    let mut operation = None;
    let mut arguments = Arguments::new();
    for (name, value) in form_urlencoded::parse(form).filter(|(_, value)| !value.is_empty()) {
        match (name.as_ref(), serde_json::from_str(&value)) {
            ("operation", _) => operation = OFFERED.iter().find(|(name, _)| *name == value),
            (SEVERAL, Ok(Value::Object(several))) => arguments.extend(several),
            (_, json) => drop(arguments.insert(name.into(), json.unwrap_or_else(|_| value.into()))),
        }
    }
    let (operation, _) = operation
        .ok_or_else(|| Error::invalid("operation", "is not one that the dashboard offers"))?;
    viewer.call(operation, arguments).await?;
    Ok(see_other(&way_back(viewer)))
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
