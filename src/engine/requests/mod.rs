//! What is kept about a vendor request: its key, its answer and its entry in the journal.

pub mod journal;

pub mod idempotency;
pub mod rate_limit;

pub mod answer;
pub mod request_id;
