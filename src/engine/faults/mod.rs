//! Making requests go wrong on purpose.

mod fault;
mod header;
pub mod rule;

pub use fault::{Action, Effect, Failure, Fault, Loss, Options, Phase};
pub use header::{Fired, HEADER};
