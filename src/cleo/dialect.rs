//! Where Cleo differs from other APIs.

use serde_json::{Map, Value, json};

use super::{OPENING_CENTS, balance, bank_accounts, refusals};
use crate::engine::books::Books;
use crate::engine::requests::idempotency::{Policy, Scope, Unconfirmed};
use crate::engine::webhooks::format::WebhookFormat;
use crate::operation::dialect::{Advice, Crowd, Dialect, Funding, Lists, Mishap, Movements, Wire};
use crate::primitives::error::{Code, Result};
use crate::primitives::money::Currency;

pub static DIALECT: Dialect = Dialect {
    name: "cleo",
    title: "Cleo",
    register: super::register,
    open: |books, cents| Box::pin(open(books, cents.unwrap_or(OPENING_CENTS))),
    token_prefixes: &[],
    variables: |_, _| Vec::new(),
    path_prefixes: &["/v1/balance", "/v1"],
    link_rewrites: super::invoices::link_rewrites,
    wire: Wire::OURS,
    keys: Policy {
        longest_key: 64,
        scope: Scope::Business { stored_as: "" },
        mismatch: Code::IdempotencyConflict,
        stores_failure: |error| {
            !matches!(error.status, 409 | 429 | 500..) && !refusals::OF_STATE.contains(&error.code)
        },
        failure_frees_key: false,
        retention: None,
        unconfirmed: Some(Unconfirmed {
            for_first_attempt: "This request failed after it had started, so money may have moved. \
                Look in GET /v1/payments or GET /v1/balance/transactions, and send it again, with \
                a new key, only if the movement is not there.",
            for_retry: "An earlier request with this idempotency key may have moved money, so the \
                key will never run again. Look in GET /v1/payments or GET \
                /v1/balance/transactions, and use a new key only if the movement is not there.",
        }),
        about_key: "The same for every retry of one action. Scoped to the business.",
    },
    webhooks: WebhookFormat::STANDARD,
    lists: Lists {
        cursor: "cursor",
        next_cursor: |page| page.get("nextCursor")?.as_str(),
        id_field: |_| "id".to_owned(),
    },
    movements: Movements {
        shown_in: &[
            "/v1/payments",
            "/v1/balance/transactions",
            "/v1/payables",
            "/v1/events",
        ],
        read_amount: |cents, _| Some((cents.as_i64()?.checked_abs()?, Currency::USD)),
        memo_fields: &["memo"],
        reference_field: "externalId",
        name_fields: &["name"],
        declined: &[],
        undone: &["cancelled"],
        completed: &[],
        default_party: |books| Box::pin(default_bank_account(books)),
        buyers: None,
        mishaps: &[
            Mishap {
                is_return: false,
                meaning: "fails later",
                id_prefixes: &["payment_"],
                control: "/_sandbox/payments/{id}/fail",
                earlier_event: Some("payment.processing"),
                events: &["payment.failed", "payable.payment_failed"],
            },
            Mishap {
                is_return: true,
                meaning: "is returned later",
                id_prefixes: &["payment_"],
                control: "/_sandbox/payments/{id}/return",
                earlier_event: Some("payment.completed"),
                events: &["payment.returned", "payable.payment_failed"],
            },
            Mishap {
                is_return: true,
                meaning: "is returned later",
                id_prefixes: &["balance_transaction_"],
                control: "/_sandbox/balance-transactions/{id}/return",
                earlier_event: Some("balance_transaction.completed"),
                events: &["balance_transaction.updated"],
            },
        ],
        other_side: None,
        crowd,
    },
    advice: Advice {
        after_unconfirmed: "After payment_unconfirmed the money may have moved. Look for it in \
            GET /v1/payments or GET /v1/balance/transactions, and use a new key only if it stays \
            absent.",
        look_up_tools: "list_payments or list_balance_transactions",
        ..Advice::GENERAL
    },
};

/// Links a new business's bank account, and posts its opening balance.
async fn open(books: &mut Books, cents: i64) -> Result<()> {
    bank_accounts::link_first(books)?;
    balance::open(books, cents).await
}

async fn default_bank_account(books: &mut Books) -> Result<Option<String>> {
    let account = bank_accounts::default(books).await?;
    Ok(account.map(|it| it.meta.id.to_string()))
}

/// Movements of one cent, which a deposit pays for.
fn crowd(route: &'static str, fields: &Map<String, Value>, count: usize) -> Crowd {
    let write = match fields.get("contactId").and_then(Value::as_str) {
        Some(contact) => ("/v1/payments", json!({"contactId": contact, "amount": 1})),
        None => (route, json!({"amount": 1})),
    };
    Crowd {
        funding: Some(Funding {
            path: "/v1/balance/deposits",
            body: json!({"amount": count}),
            settle: "/_sandbox/balance-transactions/{id}/settle",
        }),
        writes: vec![write],
    }
}
