//! The Stripe dialect.

mod checkout;
mod conventions;
mod keys;
mod money;
mod payments;
mod sandbox;
pub mod shop;
mod webhooks;
