//! Making requests go wrong on purpose.

mod fault;
pub mod parking;
pub mod rule;

pub use fault::{Action, Effect, Failure, Fault, HEADER, Loss, Options, Phase};
