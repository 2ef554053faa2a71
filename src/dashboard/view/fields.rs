//! How one field of a resource is shown, decided by its name and its value.

use std::collections::{BTreeSet, HashMap};

use maud::{Markup, html};
use serde_json::Value;

use super::json::{self, Members};
use super::widgets::{self, DAY, MINUTE};
use crate::cleo::contacts::Contact;
use crate::dashboard::collections;
use crate::dashboard::offers::ON_ITS_WAY;
use crate::dashboard::viewer::Viewer;
use crate::engine::books::Books;
use crate::engine::webhooks::endpoint::Endpoint;
use crate::penny::accounts::Account;
use crate::primitives::error::Result;
use crate::primitives::id::{Id, Kind};
use crate::primitives::money::{self, Currency};
use crate::primitives::text::Name;
use crate::primitives::time::{Date, Timestamp};

const MONEY: &[&str] = &[
    "amount",
    "total",
    "unitPrice",
    "balance",
    "available_balance",
    "original_amount",
    "spent",
    "spend_limit",
];

/// The fields in which Stripe names another object that has a page.
const LINKS: [&str; 4] = ["charge", "customer", "latest_charge", "payment_intent"];

/// The names of the contacts, accounts and endpoints that a page refers to by id.
#[derive(Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    pub async fn in_resources(viewer: &Viewer<'_>, resources: &[Value]) -> Result<Self> {
        let ids = resources
            .iter()
            .flat_map(|it| ["contactId", "account_id", "endpointId"].map(|field| it.text(field)));
        Self::of(viewer, ids.map(str::to_owned).collect()).await
    }

    pub async fn of(viewer: &Viewer<'_>, ids: BTreeSet<String>) -> Result<Self> {
        let read = async |books: &mut Books| {
            let mut names = HashMap::new();
            for id in ids {
                names.extend(name_of(books, &id).await?.map(|name| (id, name)));
            }
            Ok(Self(names))
        };
        viewer.tenant.with_books(read).await
    }

    pub fn get(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(String::as_str)
    }
}

async fn name_of(books: &mut Books, id: &str) -> Result<Option<String>> {
    let kind = collections::of_id(id).map(|collection| collection.kind);
    let text = |name: Name| name.as_str().to_owned();
    Ok(match kind {
        Some(Contact::NAME) => (books.find::<Contact>(&Id::new(id)).await?).map(|it| text(it.name)),
        Some(Account::NAME) => (books.find::<Account>(&Id::new(id)).await?).map(|it| text(it.name)),
        Some(Endpoint::NAME) => {
            (books.find::<Endpoint>(&Id::new(id)).await?).map(|it| it.shown.url.into())
        }
        _ => None,
    })
}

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

pub fn is_money(field: &str) -> bool {
    MONEY.contains(&field) || field.starts_with("amount_")
}

/// On one line and with no link, as a list shows it. `a|b` is `a`, or else `b`.
pub fn brief(resource: &Value, fields: &str, names: &Names) -> Markup {
    let is_there = |field: &&str| !resource.member(field).is_null() && resource.member(field) != "";
    let Some(field) = fields.split('|').find(is_there) else {
        return html! {};
    };
    let (value, text) = (resource.member(field), resource.text(field));
    html! {
        @match (field, value) {
            _ if is_money(field) => (amount(resource, field)),
            ("status", Value::Number(status)) => (widgets::http_status(status.as_u64().unwrap_or_default())),
            ("status", _) => {
                (widgets::badge(if resource.member("overdue") == true { "overdue" } else { text }))
                @if let Some(code) = resource.member("returnCode").as_str() { " " code title=(return_reason(code)) { (code) } " " span.reason { (return_reason(code)) } }
            }
            ("returnCode", _) => { code { (text) } " " (return_reason(text)) }
            ("created" | "canceled_at" | "expires_at" | "arrival_date", Value::Number(seconds)) => {
                (widgets::time(Timestamp::from_millis(seconds.as_i64().unwrap_or(0).saturating_mul(1000)), MINUTE))
            }
            ("fault", _) => (widgets::fault(text)),
            ("last4", _) => { "•••• " (text) }
            ("type" | "speed" | "direction" | "accountType" | "decline_reason", _) if !text.contains('.') => (widgets::label(text)),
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

/// NACHA's reason for a return code, in our words.
fn return_reason(code: &str) -> &'static str {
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
            (widgets::time(instant, MINUTE))
        } @else if let Some(Date(day)) = Date::try_from(text.to_owned()).ok().filter(|_| field.ends_with("Date")) {
            time datetime=(day) { (day.strftime(DAY)) }
        } @else {
            (text)
        }
    }
}

fn is_id(field: &str) -> bool {
    field == "id" || field.ends_with("Id") || field.ends_with("_id") || LINKS.contains(&field)
}

/// Cleo's cents and Penny's decimal strings alike. A debit has a minus.
pub fn amount(resource: &Value, field: &str) -> String {
    let currency = Currency::from_code(&resource.text("currency").to_ascii_uppercase());
    let currency = currency.unwrap_or(Currency::USD);
    let value = resource.member(field);
    let units = value
        .as_i64()
        .or_else(|| money::decimal_of(value)?.mantissa().try_into().ok());
    let sign = if resource.text("direction") == "debit" {
        -1
    } else {
        1
    };
    currency.show(sign * units.unwrap_or_default())
}

/// Every field that has a value, but those in `left_out`. Lists of objects are for [`rows`].
pub fn facts(viewer: &Viewer, resource: &Value, names: &Names, left_out: &[&str]) -> Markup {
    let is_shown = |(field, value): &(&String, &Value)| {
        let is_table = value
            .as_array()
            .is_some_and(|items| items.iter().all(Value::is_object));
        let is_outdated =
            *field == "expectedArrival" && !ON_ITS_WAY.contains(&resource.text("status"));
        !value.is_null() && !is_table && !is_outdated && !left_out.contains(&field.as_str())
    };
    html! {
        dl.facts {
            @for (field, value) in resource.as_object().into_iter().flatten().filter(is_shown) {
                @let heading = widgets::label(field);
                dt { (heading.trim_end_matches(" id").trim_end_matches(" at")) }
                dd {
                    @match value {
                        Value::String(id) if is_id(field) => (reference(viewer, id, names.get(id))),
                        Value::Object(_) if field == "data" => (json::block(value)),
                        Value::Object(_) => (facts(viewer, value, names, &[])),
                        _ => (brief(resource, field, names)),
                    }
                }
            }
        }
    }
}

/// A list of objects, such as line items or attempts, as a table.
pub fn rows(items: &[Value], names: &Names) -> Markup {
    let fullest = items
        .iter()
        .filter_map(Value::as_object)
        .max_by_key(|it| it.len());
    let is_used = |field: &&String| items.iter().any(|it| !it.member(field).is_null());
    let fields: Vec<_> = fullest
        .into_iter()
        .flat_map(|it| it.keys())
        .filter(is_used)
        .collect();
    let is_long = |field: &str| ["response", "error", "description"].contains(&field);
    let headings: Vec<_> = fields.iter().map(|field| widgets::label(field)).collect();
    let row = |item| html! { tr { @for field in &fields { td.figure[is_money(field)].whole[is_long(field)] { (brief(item, field, names)) } } } };
    let rows: Vec<_> = items.iter().map(row).collect();
    widgets::table(
        &headings.iter().map(String::as_str).collect::<Vec<_>>(),
        &rows,
        "None.",
    )
}
