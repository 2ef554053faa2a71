//! The `rateLimit` setting. It counts in wall time, so that waiting cures it under a frozen clock.

use std::time::Duration;

use crate::engine::books::Books;
use crate::engine::business::RateWindow;
use crate::primitives::error::{Code, Result};

pub fn count_request(books: &mut Books) -> Result<()> {
    let Some(limit) = books.business.settings.rate_limit else {
        return Ok(());
    };
    let wall = books.wall_time();
    let window = &mut books.business.rate_window;
    window.take_if(|window| window.ends <= wall);
    let window = window.get_or_insert(RateWindow {
        ends: wall + Duration::from_secs(1),
        requests: 0,
    });
    if window.requests >= limit.get() {
        let message = format!(
            "This business may make {limit} requests a second. Wait for Retry-After, then send \
             the same request with the same Idempotency-Key."
        );
        return Err(Code::RateLimited.because(message).retry_after(1));
    }
    window.requests += 1;
    Ok(())
}
