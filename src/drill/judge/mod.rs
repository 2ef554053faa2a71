//! The judge: clean histories and one history in, a verdict and its cause out.
//!
//! It does no I/O, and knows nothing of families or schedules.

mod baseline;
pub mod books;
mod cause;
mod comparison;
mod exercise;
mod judgement;
mod repeat;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::baseline::{Baseline, Disagreement, EndState};
pub use self::cause::Cause;
pub use self::comparison::{Difference, original_of};
pub use self::exercise::{Exercise, faulted_events};
pub use self::judgement::{Judgement, first_error};
pub use self::verdict::{Status, Verdict};
