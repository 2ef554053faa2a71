//! The `wait` and `count` of the controls that block until something has happened.

use std::time::Duration;

use crate::engine::server::tenant::Wait;
use crate::operation::Context;
use crate::primitives::error::{Error, Result};
use crate::primitives::number::{Seconds, Whole};

const LONGEST: Duration = Duration::from_mins(10);

/// How many matches to wait for.
pub type Count = Whole<0, 10_000>;

/// In wall time. With no `wait`, a control answers at once.
pub fn of(context: &Context, wait: Option<Seconds>) -> Result<Wait> {
    let Seconds(limit) = wait.unwrap_or_default();
    if limit > LONGEST {
        return Err(Error::invalid("wait", "must be at most 600 seconds"));
    }
    let caller_left = context.caller_left.clone();
    Ok(Wait { limit, caller_left })
}

/// How many more matches must come.
pub fn missing(count: Option<Count>, total: i64) -> i64 {
    count.map_or(1, Count::get) - total
}
