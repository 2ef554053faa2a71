//! What the relay knows of the largest providers, as data: one table in each file.

mod adyen;
mod gocardless;
mod paypal;
mod square;
mod stripe;
mod table;

pub use self::table::{Api, Effect, MoneyRoute, Object, Unit};

pub static ALL: [&Api; 5] = [
    &stripe::API,
    &adyen::API,
    &paypal::API,
    &square::API,
    &gocardless::API,
];

/// The usual names, for any other API. One that is missed only makes the comparison coarser: it
/// then goes by counts. Any header with `idempoten` in its name is a key too.
#[rustfmt::skip]
pub static UNKNOWN: Api = Api {
    name: "",
    marks: &[],
    routes: &[],
    keys: &["paypal-request-id", "repeatability-request-id", "idempotency_key", "idempotencyKey"],
    amounts: &[("/amount", "/currency"), ("/amount/value", "/amount/currency"), ("/amount_money/amount", "/amount_money/currency")],
    unit: Unit::Unknown,
    parties: &["/destination", "/recipient", "/payee", "/contactId", "/to_account_id", "/to"],
    memos: &["/description", "/memo", "/note", "/reference", "/reference_id", "/client_reference"],
    originals: &[],
    internal_error: r#"{"error": {"type": "api_error", "message": "The drill made this request fail."}}"#,
    stores_errors: false,
};
