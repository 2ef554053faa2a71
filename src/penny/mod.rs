//! The Penny dialect: accounts, transfers and cards, in snake_case and decimal strings.

pub mod accounts;
pub mod cards;
mod conventions;
mod dialect;
pub mod transactions;

pub use self::dialect::DIALECT;
use crate::operation::Catalog;

fn register(catalog: &mut Catalog) {
    catalog.add("Penny: transactions", transactions::operations());
    catalog.add("Penny: accounts", accounts::operations());
    catalog.add("Penny: cards", cards::operations());

    catalog.add_events::<transactions::Transaction>();
    catalog.add_events::<cards::Card>();

    catalog.jobs.push(&transactions::EXPIRE);
}
