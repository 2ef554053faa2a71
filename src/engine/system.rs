//! The only use of the machine's clock and random numbers. Operations get both from their `Books`.

#![expect(clippy::disallowed_methods, reason = "the one module that may")]

use crate::primitives::time::Timestamp;

pub fn wall_time() -> Timestamp {
    jiff::Timestamp::now().into()
}

/// Good enough for secrets.
pub fn entropy() -> u128 {
    rand::random()
}

/// Positive, and small enough for any JSON reader.
pub fn random_number() -> i64 {
    rand::random::<i64>() & ((1 << 47) - 1)
}
