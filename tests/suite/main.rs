//! Every test here drives the real binary over real sockets.
//!
//! They run on SQLite files, or on Postgres if `PLAYMONEY_TEST_POSTGRES` holds a URL.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    clippy::indexing_slicing,
    reason = "a test fails by panicking"
)]

mod harness;

mod dashboard;
mod dialects;
mod fixtures;
mod operating;
mod proof;
mod protocol;
mod spec;
mod stripe;
mod surface;
mod verdicts;
mod webhooks;
