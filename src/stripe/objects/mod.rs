//! Stripe's objects: what kinds there are, and how one is stored, changed and shown.

pub mod kind;
#[rustfmt::skip]
pub mod kinds;
mod members;
mod object;

pub use self::members::Members;
pub(super) use self::object::job;
pub use self::object::{Object, emit, new_id, seconds};
