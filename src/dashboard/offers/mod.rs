//! What can be done to each kind of resource, and how a new one is made.

pub mod business;
pub mod cleo;
mod offer;
pub mod penny;
pub mod stripe;
pub mod webhooks;

pub use self::offer::{Field, Fits, Input, Offer};
