//! Webhooks, from event to attempt.
//!
//! `fan_out` queues deliveries in the transaction that made the event. `dispatch` claims what
//! is due from the `outbox`, has the `sender` post it with no lock held, and records the attempt.

pub mod delivery;
pub mod endpoint;
pub mod fan_out;
pub mod format;
pub mod inbox;
pub mod outbox;
pub mod sender;
pub mod signature;
