//! The Cleo dialect: bill pay and invoicing over ACH, in camelCase and whole cents.

pub mod balance;
pub mod bank_accounts;
pub mod bank_details;
pub mod contacts;
mod dialect;
pub mod invoices;
pub mod line_items;
pub mod payables;
pub mod payments;
pub mod progress;
mod refusals;
mod upgrade;
pub mod webhooks;

pub use self::dialect::DIALECT;
use crate::operation::Catalog;

/// What a new business has available: $10,000.00.
pub const OPENING_CENTS: i64 = 1_000_000;

fn register(catalog: &mut Catalog) {
    catalog.add("Cleo: contacts", contacts::operations());
    catalog.add("Cleo: payments", payments::operations());
    catalog.add("Cleo: payables", payables::operations());
    catalog.add("Cleo: balance", balance::operations());
    catalog.add("Cleo: invoices", invoices::operations());
    catalog.add("Cleo: bank accounts", bank_accounts::operations());
    catalog.add("Cleo: webhooks", webhooks::operations());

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
        &balance::NEXT_STEP_TO_RETURN,
        &payables::REAPPROVE,
        &invoices::FALL_OVERDUE,
    ]);
    catalog.jobs.extend(&upgrade::JOBS);
}
