//! What the command does when nothing goes wrong.

use super::comparison::{Expected, original_of};
use crate::audit::{self, Finding, FindingCode};
use crate::history::{History, Movement, listed};

/// What two clean runs agree on.
pub struct Baseline {
    /// That of the second, since the first may have set things up.
    pub history: History,
    pub movements: Vec<Movement>,
    pub(super) expected: Expected,
    pub findings: Vec<Finding>,
    /// Whether it makes two movements of one payee and amount.
    pub(super) means_equal_movements: bool,
    /// The movements that it makes twice, memo and all, unless the user has said that it should.
    pub unexplained_repeats: Vec<Movement>,
}

impl Baseline {
    /// The error says how they disagree.
    pub fn of(first: &History, second: History, is_count_confirmed: bool) -> Result<Self, String> {
        use FindingCode::{NewKeyOnRetry, PaidTwice, PossiblyPaidTwice};
        let (earlier, movements) = (first.movements(), second.movements());
        let expected = Expected::agreed_by(&earlier, &movements).ok_or_else(|| {
            let [first, second] =
                [&earlier, &movements].map(|all| listed(all.iter().map(|it| &it.money)));
            format!("first {first}, then {second}")
        })?;
        let mut findings = [audit::findings(first), audit::findings(&second)].concat();
        // With no fault there was nothing to retry, so equal requests were meant.
        findings.retain(|it| !matches!(it.code, PaidTwice | NewKeyOnRetry | PossiblyPaidTwice));

        let standing = movements.iter().filter(|it| it.stands());
        let equal: Vec<_> = standing
            .filter_map(|it| Some((it, original_of(it, &movements)?)))
            .collect();
        let identical = equal
            .iter()
            .filter(|(a, b)| a.money == b.money && !is_count_confirmed);
        Ok(Self {
            unexplained_repeats: identical.map(|&(it, _)| it.clone()).collect(),
            means_equal_movements: !equal.is_empty(),
            history: second,
            movements,
            expected,
            findings,
        })
    }

    /// Whether both clean runs had the same payees and amounts.
    pub fn is_exact(&self) -> bool {
        self.expected.is_exact()
    }
}
