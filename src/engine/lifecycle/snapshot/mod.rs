//! One business as a file, which any server on either database can load.
//!
//! It holds the rows that a fork copies, and also the journal and the webhooks that are still to be sent.

mod export;
mod file;
mod restore;

pub use self::file::{MAX_BYTES, Snapshot, is_snapshot};
use crate::engine::business::BusinessId;

/// Stored links name their business. In a snapshot they name this one, whichever was exported.
pub const STAND_IN: BusinessId = BusinessId(i64::MAX);
