//! What both dialects stand on: businesses, their books, keys, clocks, faults and webhooks.

// From the top layer down, as in `lib.rs`.
pub mod worker;

pub mod advance;
pub mod cleanup;
pub mod fork;

pub mod directory;
pub mod draft;
pub mod release;
pub mod summaries;
pub mod uptime;

pub mod dispatch;

pub mod tenant;

pub mod state;

pub mod parking;
pub mod scheduler;

pub mod journal;
pub mod webhooks;

pub mod events;
pub mod idempotency;
pub mod ledger;
pub mod rate_limit;

pub mod page;

pub mod listing;

pub mod records;

pub mod books;

pub mod changes;

pub mod business;

pub mod faults;

pub mod address_guard;
pub mod answer;
pub mod clock;
pub mod filters;
pub mod request_id;
pub mod token;

pub mod system;
pub mod table_walk;
