//! A server for each test, and a client that can see exactly how a connection ends.

mod business;
mod database;
mod reply;
mod request;
mod server;

pub use business::{Business, OPERATING, RESERVE};
pub use database::Database;
pub use reply::{Lost, Reply};
pub use request::{Pending, Request, race};
pub use server::{Server, playmoney};
