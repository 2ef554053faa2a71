//! Telling the user how far a drill has got.

pub trait Progress {
    /// A stage begins, such as that of the follow-ups. It has this many runs, if that is known.
    fn expect(&self, stage: &'static str, runs: Option<usize>);
    fn begin(&self, name: &str);
}
