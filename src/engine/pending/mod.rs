//! Work that waits: scheduled jobs, and requests that a fault has parked.

pub mod parking;
pub mod scheduler;
