//! The controls under `/_sandbox`: what a test does to the world around its client.

pub mod audit;
mod business;
mod clock;
mod faults;
pub mod fixtures;
mod holds;
mod inbox;
mod ledger;
mod outcomes;
mod requests;
mod wait;

use crate::engine::books::Books;
use crate::operation::{Api, Catalog};
use crate::primitives::error::Result;
use crate::{cleo, penny};

pub fn register(catalog: &mut Catalog) {
    let mut add = |tag, operations| catalog.add(&Api::CONTROLS, tag, operations);
    add("Sandbox: business", business::operations());
    add("Sandbox: business", fixtures::operations());
    add("Sandbox: clock", clock::operations());
    add("Sandbox: faults", faults::operations());
    add("Sandbox: faults", holds::operations());
    add("Sandbox: outcomes", outcomes::operations());
    add("Sandbox: inspection", requests::operations());
    add("Sandbox: inspection", audit::operations());
    add("Sandbox: inspection", ledger::operations());
    add("Sandbox: inspection", inbox::operations());
}

/// What a new business starts with, in both dialects.
pub async fn open_business(books: &mut Books) -> Result<()> {
    cleo::open(books, cleo::OPENING_CENTS).await?;
    penny::accounts::open(books).await
}
