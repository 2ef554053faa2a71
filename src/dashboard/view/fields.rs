//! How one field of a resource is shown, decided by its name and its value.

use maud::{Markup, html};
use serde_json::Value;

use super::json::Members;
use super::widgets::{self, DAY, MINUTE, SECOND};
use crate::dashboard::collections;
use crate::dashboard::names::Names;
use crate::dashboard::viewer::Viewer;
use crate::primitives::money::{self, Currency};
use crate::primitives::time::{Date, Timestamp};

const MONEY: &[&str] = &[
    "total",
    "unitPrice",
    "unit_amount",
    "balance",
    "balanceAfter",
    "available_balance",
    "original_amount",
    "spent",
    "spend_limit",
    "fee",
    "net",
];

/// The fields in which Stripe names another object that has a page.
const LINKS: &[&str] = &[
    "balance_transaction",
    "charge",
    "customer",
    "default_payment_method",
    "default_price",
    "payment_intent",
    "product",
    "refund_of",
    "source",
];

/// Stripe's times, which are seconds.
const EPOCH_TIMES: &[&str] = &[
    "created",
    "canceled_at",
    "expires_at",
    "arrival_date",
    "available_on",
    "due_by",
];

/// The fields that hold one of the API's own words, such as `same_day`.
const KEYWORDS: &[&str] = &[
    "type",
    "speed",
    "direction",
    "accountType",
    "decline_reason",
    "reason",
    "cancellation_reason",
    "failure_reason",
    "capture_method",
    "payment_status",
    "reporting_category",
    "risk_level",
    "funding",
    "method",
    "usage",
];

/// A link to the resource that has this id.
pub fn reference(viewer: &Viewer, id: &str, name: Option<&str>) -> Markup {
    let text = html! { @if let Some(name) = name { (name) } @else { code { (id) } } };
    match collections::of_id(id) {
        Some(collection) => {
            html! { a href=(viewer.links.resource(collection, id)) { (text) } }
        }
        None => text,
    }
}

/// A link to an idempotency key's page.
pub fn key(viewer: &Viewer, name: &str) -> Markup {
    html! { a href=(viewer.links.key(name)) { code { (name) } } }
}

/// `fee` for `_fee`, `a.fee` and `fee|b`.
fn own_name(field: &str) -> &str {
    let first = field.split('|').next().unwrap_or(field);
    first
        .rsplit('.')
        .next()
        .unwrap_or(first)
        .trim_start_matches('_')
}

pub fn is_money(field: &str) -> bool {
    MONEY.contains(&own_name(field)) || own_name(field).starts_with("amount")
}

/// On one line and with no link, as a list shows it. `a|b` is `a`, or else `b`.
pub fn brief(resource: &Value, fields: &str, names: &Names) -> Markup {
    let Some(path) = resource.first_field(fields) else {
        return html! {};
    };
    let (field, value, text) = (own_name(path), resource.member(path), resource.text(path));
    html! {
        @match (field, value) {
            _ if is_money(field) => (amount(resource, path)),
            ("status", Value::Number(status)) => (widgets::http_status(status.as_u64().unwrap_or_default())),
            ("status", _) => (status(resource)),
            ("returnCode", _) => { code { (text) } " " (return_reason(text)) }
            (_, Value::Number(seconds)) if EPOCH_TIMES.contains(&field) => {
                (widgets::time(Timestamp::from_millis(seconds.as_i64().unwrap_or(0).saturating_mul(1000)), MINUTE))
            }
            ("fault", _) => (widgets::fault(text)),
            ("last4", _) => { "•••• " (text) }
            _ if KEYWORDS.contains(&field) && !text.contains('.') => (widgets::label(text)),
            ("attempts", Value::Array(attempts)) => {
                (attempts.len())
                @if let Some(last) = attempts.last() { " · " (brief(last, "status|error", names)) }
            }
            (_, Value::Array(items)) => (items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")),
            (_, Value::Bool(is_true)) => @if *is_true { "Yes" } @else { "No" },
            (_, Value::String(_)) => (string(field, text, names)),
            _ => (value.to_string()),
        }
    }
}

/// With what else is true of it, and why.
fn status(resource: &Value) -> Markup {
    html! {
        (widgets::badge(if resource.member("overdue") == true { "overdue" } else { resource.text("status") }))
        @if let Some(also) = resource.member("_also").as_str() { " " (widgets::badge(also)) }
        @if let Some(code) = resource.first_of("returnCode|_returnCode").as_str() { " " span.reason { code { (code) } " " (return_reason(code)) } }
        @if let Some(progress) = resource.member("_progress").as_str() { " " span.reason { (progress) } }
        @if let Some(why) = resource.member("_why").as_str() { " " span.reason { (why) } }
    }
}

/// NACHA's reason for a return code, in our words.
pub fn return_reason(code: &str) -> &'static str {
    match code {
        "R01" => "Insufficient funds",
        "R02" => "The account is closed",
        "R03" => "No such account",
        "R04" => "The account number is invalid",
        "R05" | "R10" | "R29" => "The account's holder did not authorize it",
        "R06" => "The sending bank asked for it back",
        "R07" => "The authorization was revoked",
        "R08" => "The account's holder stopped it",
        "R09" => "The funds are not yet collected",
        "R13" => "The routing number is invalid",
        "R14" | "R15" => "The account's holder has died",
        "R16" => "The account is frozen",
        "R20" => "The account takes no ACH entries",
        "R23" => "The receiver refused it",
        "R24" => "It is a duplicate",
        _ => "The bank sent it back",
    }
}

fn string(field: &str, text: &str, names: &Names) -> Markup {
    let is_time = ["At", "_at", "Arrival", "timestamp"]
        .iter()
        .any(|end| field.ends_with(end));
    html! {
        @if is_id(field) {
            @if let Some(name) = names.get(text) { (name) } @else { code { (text) } }
        } @else if let Some(instant) = text.parse().ok().filter(|_| is_time) {
            // A webhook is tried again after five seconds.
            (widgets::time(instant, if field.to_ascii_lowercase().contains("attempt") { SECOND } else { MINUTE }))
        } @else if let Some(Date(day)) = Date::try_from(text.to_owned()).ok().filter(|_| field.ends_with("Date")) {
            time datetime=(day) { (day.strftime(DAY)) }
        } @else {
            (text)
        }
    }
}

pub fn is_id(field: &str) -> bool {
    let field = own_name(field);
    field == "id" || field.ends_with("Id") || field.ends_with("_id") || LINKS.contains(&field)
}

/// Dollars, unless the resource names another.
pub fn currency(resource: &Value) -> Currency {
    Currency::from_code(&resource.text("currency").to_ascii_uppercase()).unwrap_or(Currency::USD)
}

/// Cleo's cents and Penny's decimal strings alike. A debit has a minus.
pub fn amount(resource: &Value, field: &str) -> String {
    let value = resource.member(field);
    let units = value
        .as_i64()
        .or_else(|| money::decimal_of(value)?.mantissa().try_into().ok());
    let sign = if resource.text("direction") == "debit" {
        -1
    } else {
        1
    };
    currency(resource).show(sign * units.unwrap_or_default())
}
