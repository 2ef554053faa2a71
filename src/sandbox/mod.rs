//! The controls under `/_sandbox`: the routes with which a test drives and inspects a business.

pub mod business;
pub mod clock;
pub mod drain;
pub mod faults;
pub mod holds;
pub mod inbox;
pub mod ledger;
mod missed_faults;
pub mod outcomes;
pub mod requests;
mod wait;
