//! One business as a file, which any server on either database can load.
//!
//! It holds the rows that a fork copies, and also the journal and the webhooks that are still to be sent.

mod export;
mod file;
mod links;
mod restore;
mod rows;

pub use self::file::{MAX_BYTES, Snapshot, is_snapshot};
pub use self::links::Links;
