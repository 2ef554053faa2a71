//! What Cleo's and Penny's resources do, and the controls that move them along.

mod balance;
mod bank_accounts;
mod cards;
mod clock;
mod contacts;
mod forks;
mod invoices;
mod key_classes;
mod ledger;
mod lists;
mod mending;
mod outcomes;
mod pay_page;
mod payables;
mod payments;
mod races;
mod random_operations;
mod reconciling;
mod refusals;
mod resources;
pub mod scene;
mod settings;
mod simulations;
mod transfers;
