//! A server for each test, and a client that can see exactly how a connection ends.

mod business;
mod certificates;
mod connection;
mod database;
mod pipe;
mod reply;
mod request;
mod server;

use std::time::{Duration, Instant};

pub use business::{Business, OPERATING, RESERVE};
pub use certificates::{AUTHORITY_FOLDER, make_certificate, tls_session};
pub use database::Database;
pub use pipe::pipe;
pub use reply::{Lost, Reply};
pub use request::{Pending, Request, race};
pub use server::{Server, playmoney};

/// For what the server does in the background, and tells nobody of.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_mins(2);
    while !is_so() {
        assert!(Instant::now() < deadline, "{what} never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
