//! Making the webhook attempts that are due: one at a time for each endpoint, by one server.

mod claim;
mod send;
mod wait;

pub use claim::WaitMode;
pub use send::start_due;
pub use wait::wait_for_due;
