//! Where Penny differs from other APIs.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::engine::requests::idempotency::{Policy, Scope};
use crate::engine::webhooks::format::WebhookFormat;
use crate::operation::dialect::{Advice, Crowd, Dialect, Lists, Movements, OtherSide, Wire};
use crate::primitives::error::Code;
use crate::primitives::money::{Currency, DecimalAmount};

pub static DIALECT: Dialect = Dialect {
    name: "penny",
    title: "Penny",
    register: super::register,
    open: |books, _| Box::pin(super::accounts::open(books)),
    token_prefixes: &[],
    variables: |_, _| Vec::new(),
    path_prefixes: &[],
    link_rewrites: |_, _| Vec::new(),
    wire: Wire::OURS,
    keys: Policy {
        longest_key: 255,
        scope: Scope::Operation,
        mismatch: Code::IdempotencyMismatch,
        stores_failure: |_| false,
        failure_frees_key: true,
        retention: Some(Duration::from_hours(7 * 24)),
        unconfirmed: None,
        about_key: "The same for every retry of one action. Scoped to this route, and kept for 7 days.",
    },
    webhooks: WebhookFormat::STANDARD,
    lists: Lists {
        cursor: "start_key",
        next_cursor: |page| page.get("next_start_key")?.as_str(),
        id_field: |kind| format!("{kind}_id"),
    },
    movements: Movements {
        shown_in: &["/transactions"],
        read_amount,
        memo_fields: &["client_reference", "description"],
        reference_field: "client_reference",
        name_fields: &["name", "cardholder_name"],
        declined: &["declined"],
        undone: &["reversed", "refunded"],
        completed: &["settled"],
        default_party: |_| Box::pin(async { Ok(None) }),
        buyers: None,
        mishaps: &[],
        other_side: Some(OtherSide {
            marks: &[("type", "transfer"), ("direction", "credit")],
            requested_party: "to_account_id",
            party: "account_id",
            amount: "amount",
            created_at: "created_at",
        }),
        crowd,
    },
    advice: Advice {
        expired_key: "Penny forgets a key after 7 days. From then on, look the movement up by its \
            client_reference instead of retrying it.",
        look_up_tools: "penny_list_transactions",
        ..Advice::GENERAL
    },
};

fn read_amount(amount: &Value, body: &Value) -> Option<(i64, Currency)> {
    let currency = Currency::from_code(body.get("currency")?.as_str()?)?;
    let amount = DecimalAmount::try_from(amount.clone()).ok()?;
    Some((amount.exactly_in(currency).ok()?.get(), currency))
}

/// Pending credits, which move no money.
fn crowd(_: &'static str, fields: &Map<String, Value>, _: usize) -> Crowd {
    let text = |name| fields.get(name).and_then(Value::as_str);
    let currency = text("currency").and_then(Currency::from_code);
    let amount = DecimalAmount::of(1, currency.unwrap_or(Currency::USD));
    let credit = |account| {
        let body = json!({"account_id": account, "direction": "credit", "amount": amount});
        ("/transaction/payment", body)
    };
    let accounts = ["account_id", "to_account_id"].into_iter().filter_map(text);
    Crowd {
        funding: None,
        writes: accounts.map(credit).collect(),
    }
}
