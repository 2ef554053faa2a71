//! What the command does when nothing goes wrong.

use super::books;
use super::comparison::{Expected, original_of};
use crate::audit::{self, Finding, FindingCode};
use crate::history::{History, Movement, listed};

/// What two clean runs agree on.
pub struct Baseline {
    /// That of the second, since the first may have set things up.
    pub history: History,
    pub end_state: EndState,
    pub(super) expected: Expected,
    pub findings: Vec<Finding>,
    /// Its movements that have the payee and the amount of another.
    pub repeats: Vec<Movement>,
    /// Whether the two runs had no key for money in common.
    pub has_fresh_keys: bool,
    /// Whether a relay's upstream does not say what moved, so that only the books are compared.
    pub is_by_books: bool,
}

/// What a run came to.
#[derive(Clone)]
pub struct EndState {
    pub movements: Vec<Movement>,
    pub books: Option<Vec<String>>,
}

pub enum Disagreement {
    Money(String),
    Books(Vec<String>),
}

impl EndState {
    pub fn of(history: &History) -> Self {
        Self {
            movements: history.movements(),
            books: history.books.clone(),
        }
    }
}

impl Baseline {
    pub fn of(first: &History, second: History) -> Result<Self, Disagreement> {
        use FindingCode::{NewKeyOnRetry, PaidTwice, PossiblyPaidTwice};
        let (mut earlier, mut end_state) = (first.movements(), EndState::of(&second));
        let is_by_books = first.unproved().or(second.unproved()).is_some();
        if is_by_books {
            (earlier, end_state.movements) = Default::default();
        }
        let movements = &end_state.movements;
        let expected = Expected::agreed_by(&earlier, movements).ok_or_else(|| {
            let [first, second] =
                [&earlier, movements].map(|all| listed(all.iter().map(|it| &it.money)));
            Disagreement::Money(format!("first {first}, then {second}"))
        })?;
        let books = first.books.as_ref().zip(second.books.as_ref());
        if let Some(diff) = books
            .map(|(a, b)| books::diff(a, b))
            .filter(|it| !it.is_empty())
        {
            return Err(Disagreement::Books(diff));
        }
        let mut findings = [audit::findings(first), audit::findings(&second)].concat();
        // With no fault there was nothing to retry, so equal requests were meant.
        findings.retain(|it| !matches!(it.code, PaidTwice | NewKeyOnRetry | PossiblyPaidTwice));

        let standing = movements.iter().filter(|it| it.stands());
        let repeats = standing.filter(|it| original_of(it, movements).is_some());
        Ok(Self {
            repeats: repeats.cloned().collect(),
            has_fresh_keys: !first.shares_a_key_with(&second),
            is_by_books,
            history: second,
            end_state,
            expected,
            findings,
        })
    }

    /// Whether both clean runs had the same payees and amounts.
    pub fn is_exact(&self) -> bool {
        self.expected.is_exact()
    }
}
