//! Resources: storing them, finding them, and the events of their changes.

pub mod events;
pub mod restatements;

pub mod page;

pub mod listing;
pub mod walk;

pub mod order;
pub mod storage;

pub mod filters;

pub(crate) use storage::record;
pub use storage::{Filters, Meta, Record};
