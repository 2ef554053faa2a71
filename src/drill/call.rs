//! One call of the client's, as either target saw it.

use super::movement::Details;
use super::route::Route;
use crate::engine::faults::Phase;
use crate::operation::dialect::Dialect;

#[derive(Debug, Clone)]
pub struct Call {
    pub id: String,
    /// Its place in the order of arrival.
    pub sequence: i64,
    /// For a timeline. A relay leaves out the query, which may hold a secret.
    pub path: String,
    /// Calls of different runs are compared by this, because the ids in their paths differ.
    pub route: Route,
    pub key: Option<String>,
    /// A relay knows none.
    pub dialect: Option<&'static Dialect>,
    /// Set on a route that moves money.
    pub money: Option<Details>,
    /// The last phase in which a fault could have struck it.
    pub reached: Option<Phase>,
    /// The phase in which one did.
    pub faulted_in: Option<Phase>,
    /// Whether it ran only after the client had moved on.
    pub ran_late: bool,
    pub effect: Effect,
    pub answer: Answer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    MovedMoney,
    /// It succeeded, and moved no money.
    Done,
    Replayed,
    Refused,
    NotRun,
    Running,
    /// The upstream failed, or gave an answer with no id.
    Unknown,
}

/// What the client was told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Lost,
    Status(u16, Option<String>),
    StillRunning,
    /// The key belongs to another request.
    Mismatch(u16),
}

impl Call {
    pub fn is_read(&self) -> bool {
        self.route.method == "GET"
    }
}

impl Answer {
    pub fn is_success(&self) -> bool {
        matches!(self, Self::Status(200..=299, _))
    }

    pub fn is_unconfirmed(&self) -> bool {
        matches!(self, Self::Status(_, Some(code)) if code == "payment_unconfirmed")
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Lost => f.write_str("answer lost"),
            Self::Status(status, None) => write!(f, "told {status}"),
            Self::Status(status, Some(code)) => write!(f, "told {status} {code}"),
            Self::StillRunning => f.write_str("told 409: the first is still running"),
            Self::Mismatch(status) => write!(f, "told {status}: the key has another request"),
        }
    }
}
