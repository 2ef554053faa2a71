//! Checks a state machine over every pair of state and action.

use std::fmt::{Debug, Display};

use strum::VariantArray;

use super::error::{Code, Result};

/// Each listed pair has its outcome. Any other is `invalid_state`, and names the status.
#[track_caller]
pub fn assert_only<S, A>(after: fn(S, A) -> Result<S>, table: &[(S, A, Result<S, Code>)])
where
    S: VariantArray + Copy + PartialEq + Debug + Display,
    A: VariantArray + Copy + PartialEq + Debug,
{
    for &status in S::VARIANTS {
        for &action in A::VARIANTS {
            let listed = table.iter().find(|row| (row.0, row.1) == (status, action));
            let found = after(status, action);
            assert_eq!(
                found.clone().map_err(|error| error.code),
                listed.map_or(Err(Code::InvalidState), |row| row.2),
                "{action:?} when {status:?}"
            );
            if let (None, Err(error)) = (listed, found) {
                assert!(error.message.contains(&format!("is `{status}`")), "{error}");
            }
        }
    }
}
