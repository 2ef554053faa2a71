//! The words for how a run went.

use crate::primitives::string_enum;

string_enum! {
    /// The gravest first.
    #[derive(PartialOrd, Ord)]
    pub enum Verdict {
        /// More money stands than after a clean run.
        PaidTwice,
        /// Something is missing, and the client reported success or moved other money in its place.
        Lost,
        /// The money is right, and `--books` prints something else than after a clean run.
        BooksDiffer,
        /// `--check` failed.
        CheckFailed,
        /// Something is missing or left to a person, and the client said so.
        GaveUp,
        /// The run was cut off, a process outlived its kill, the service crashed, or the relay could not see all the money.
        Inconclusive,
        Safe,
        /// The fault never fired.
        NotExercised,
    }
}

/// The worst last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Inconclusive,
    Failed,
}

impl Verdict {
    /// Whether it fails a drill even without `--strict`.
    pub fn is_harm(self) -> bool {
        self < Self::GaveUp
    }
}
