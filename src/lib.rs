//! A mock payments API that loses answers on request, and tells you whether your client would
//! have paid twice.
//!
//! Most people run the `playmoney` binary. A Rust test can start the same server in one line with
//! [`Sandbox`], and then talk to it over HTTP.

// From the top layer down. A module imports only from the groups below its own.
mod cli;

mod drill;
mod embed;
mod mcp_stdio;

mod app;
mod client;

mod dashboard;
mod mcp;
mod rest;

mod certificates;
mod http;
mod sheets;

mod audit;
mod fixtures;

mod history;
mod sandbox;

mod cleo;
mod penny;
mod stripe;

mod operation;

mod engine;

mod db;
mod trust;

mod primitives;

/// The binary's entry point, and no part of the public API.
#[doc(hidden)]
pub use cli::main;
pub use embed::Sandbox;
