//! The variables that turn a short run into a long one.

use crate::harness::{Database, Server, playmoney};

pub fn number(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| {
        text.parse()
            .unwrap_or_else(|_| panic!("{variable} must be a whole number, not `{text}`"))
    })
}

pub fn first_seed() -> u64 {
    number("PLAYMONEY_TEST_SEED", 1)
}

pub fn server(database: &Database) -> Server {
    Server::on(database, playmoney().args(["serve", "--quiet"]))
}
