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

use crate::engine::books::Books;
use crate::primitives::error::Result;
use crate::{cleo, penny};

/// What a new business starts with, in both dialects.
pub async fn open_business(books: &mut Books) -> Result<()> {
    cleo::open(books, cleo::OPENING_CENTS).await?;
    penny::accounts::open(books).await
}
