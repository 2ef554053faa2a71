//! Telling the user how far a drill has got.

pub trait Progress {
    /// A run begins. `count` is its number within its stage, and how many are known to come in all.
    fn begin(&self, stage: &str, count: Option<(usize, usize)>, name: &str);
    /// A cause has been confirmed, while other cases are still to run.
    fn found(&self, line: &str);
}
