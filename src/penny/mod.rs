//! The Penny dialect: accounts, transfers and cards, in snake_case and decimal strings.

pub mod accounts;
pub mod cards;
mod conventions;
pub mod transactions;

use std::time::Duration;

use crate::engine::idempotency::{Policy, Scope};
use crate::operation::{Api, Catalog, Dialect};
use crate::primitives::error::Code;

static API: Api = Api {
    dialect: Dialect::Penny,
    policy: Some(Policy {
        longest_key: 255,
        scope: Scope::Operation,
        mismatch: Code::IdempotencyMismatch,
        stores_refusal: |_| false,
        failure_frees_key: true,
        retention: Some(Duration::from_hours(7 * 24)),
        unconfirmed: None,
        about_key: "The same for every retry of one action. Scoped to this route, and kept for 7 days.",
    }),
};

pub fn register(catalog: &mut Catalog) {
    catalog.add(&API, "Penny: transactions", transactions::operations());
    catalog.add(&API, "Penny: accounts", accounts::operations());
    catalog.add(&API, "Penny: cards", cards::operations());

    catalog.add_events::<transactions::Transaction>();
    catalog.add_events::<cards::Card>();

    catalog.jobs.push(&transactions::EXPIRE);
}
