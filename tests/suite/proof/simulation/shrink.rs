//! Cuts a failing history down to the steps that matter.

use std::time::{Duration, Instant};

use super::run::{Difference, Stage};
use super::workload::History;

const BUDGET: Duration = Duration::from_mins(2);

/// Drops ever smaller runs of steps, keeping each cut after which a difference remains.
pub fn shrink(
    stage: &mut Stage,
    mut history: History,
    mut difference: Difference,
) -> (History, Difference) {
    let deadline = Instant::now() + BUDGET;
    history.steps.truncate(difference.steps);
    let mut width = history.steps.len().div_ceil(2);
    while width > 0 {
        let (mut from, length) = (0, history.steps.len());
        while from < history.steps.len() && Instant::now() < deadline {
            let mut shorter = history.clone();
            shorter
                .steps
                .drain(from..(from + width).min(history.steps.len()));
            match stage.play(&shorter) {
                Ok(()) => from += width,
                Err(found) => {
                    shorter.steps.truncate(found.steps);
                    (history, difference) = (shorter, found);
                }
            }
        }
        // Dropping one step can free an earlier one, so single steps are tried until none goes.
        if width > 1 || history.steps.len() == length {
            width /= 2;
        }
    }
    (history, difference)
}
