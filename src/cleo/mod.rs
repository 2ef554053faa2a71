//! The Cleo dialect: bill pay and invoicing over ACH, in camelCase and whole cents.

pub mod balance;
pub mod bank_accounts;
pub mod bank_details;
pub mod contacts;
pub mod invoices;
pub mod line_items;
pub mod payables;
pub mod payments;
mod refusals;
pub mod webhooks;

use crate::engine::books::Books;
use crate::engine::idempotency::{Policy, Scope, Unconfirmed};
use crate::operation::{Api, Catalog, Dialect};
use crate::primitives::error::{Code, Result};

static API: Api = Api {
    dialect: Dialect::Cleo,
    policy: Some(Policy {
        longest_key: 64,
        scope: Scope::Business,
        mismatch: Code::IdempotencyConflict,
        stores_refusal: |error| {
            ![409, 429].contains(&error.status) && !refusals::OF_STATE.contains(&error.code)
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
    }),
};

/// What a new business has available: $10,000.00.
pub const OPENING_CENTS: i64 = 1_000_000;

pub fn register(catalog: &mut Catalog) {
    catalog.add(&API, "Cleo: contacts", contacts::operations());
    catalog.add(&API, "Cleo: payments", payments::operations());
    catalog.add(&API, "Cleo: payables", payables::operations());
    catalog.add(&API, "Cleo: balance", balance::operations());
    catalog.add(&API, "Cleo: invoices", invoices::operations());
    catalog.add(&API, "Cleo: bank accounts", bank_accounts::operations());
    catalog.add(&API, "Cleo: webhooks", webhooks::operations());

    catalog.add_events::<contacts::Contact>();
    catalog.add_events::<payments::Payment>();
    catalog.add_events::<payables::Payable>();
    catalog.add_events::<balance::BalanceTransaction>();
    catalog.add_events::<invoices::Invoice>();
    catalog.add_events::<bank_accounts::BankAccount>();

    catalog.jobs.extend([
        &payments::NEXT_STEP,
        &payments::NEXT_STEP_TO_FAILURE,
        &payments::NEXT_STEP_TO_RETURN,
        &balance::NEXT_STEP,
        &invoices::FALL_OVERDUE,
    ]);
}

/// Links a new business's bank account, and posts its opening balance.
pub async fn open(books: &mut Books, cents: i64) -> Result<()> {
    bank_accounts::link_first(books)?;
    balance::open(books, cents).await
}
