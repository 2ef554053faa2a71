//! Stripe's objects: what kinds there are, and how one is stored, changed and shown.

pub mod kinds;
mod members;
mod object;

pub use self::members::Members;
pub use self::object::{Object, new_id, seconds};
