//! What every one of Stripe's routes shares.

pub mod access;
pub mod errors;
mod expand;
pub mod form;
pub mod links;
pub mod lists;
pub mod money;
pub mod params;
#[rustfmt::skip]
pub mod refusals;
pub mod route;
pub mod schemas;
mod search;
