//! The variables that turn a short run into a long one.

use std::process::Command;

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

/// A quiet server: this build's, or the one that `PLAYMONEY_TEST_BINARY` names.
pub fn server(database: &Database) -> Server {
    let mut command =
        std::env::var_os("PLAYMONEY_TEST_BINARY").map_or_else(playmoney, Command::new);
    Server::on(database, command.args(["serve", "--quiet"]))
}
