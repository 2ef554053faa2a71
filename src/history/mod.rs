//! What happened between a client and its provider. The audit and the drill both judge this.
//!
//! Nothing here does I/O.

mod call;
mod event;
mod money;
mod prepared_movements;
mod queries;
pub mod route;
mod service;
mod visit;
#[cfg(test)]
pub mod written;

pub use self::call::{Call, digest};
pub use self::event::{Event, Exit, Role, Timing};
pub use self::money::{Money, Movement, State, Sum, listed};
pub use self::queries::History;
pub use self::route::Route;
pub use self::visit::{ServiceAnswer, Visit};
