//! The `wait` and `count` of the controls that block until something has happened.

use std::time::Duration;

use crate::primitives::error::{Error, Result};
use crate::primitives::number::{Seconds, Whole};

const LONGEST: Duration = Duration::from_mins(10);

/// How many matches to wait for.
pub type Count = Whole<0, 10_000>;

/// In wall time. With no `wait`, a control answers at once.
pub fn limit(wait: Option<Seconds>) -> Result<Duration> {
    match wait.unwrap_or_default() {
        Seconds(limit) if limit <= LONGEST => Ok(limit),
        _ => Err(Error::invalid("wait", "must be at most 600 seconds")),
    }
}

pub fn is_reached(count: Option<Count>, total: i64) -> bool {
    total >= count.map_or(1, Count::get)
}
