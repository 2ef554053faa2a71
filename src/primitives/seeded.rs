//! Makes a property test try the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

pub fn config() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1_000,
        ..Config::default()
    }
}
