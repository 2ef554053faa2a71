//! What every dialect stands on: businesses, their books, keys, clocks, faults and webhooks.

// From the top layer down, as in `lib.rs`.
pub mod worker;

pub mod lifecycle;
pub mod resuming;

pub mod dispatch;

pub mod server;

pub mod pending;

pub mod webhooks;

pub mod ledger;
pub mod requests;

pub mod records;

pub mod books;

pub mod business;

pub mod faults;

pub mod access;

pub mod system;
