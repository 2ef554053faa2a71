//! A schedule with a name.

use std::hash::Hash;

use super::schedule::Schedule;
use crate::history::{Route, digest};

/// What stands between a case's name and that of its follow-up.
pub const FOLLOWED_BY: &str = " + ";

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// The families that built it, the first one first.
    pub lineage: Vec<&'static str>,
    pub aim: Aim,
    /// Such as `after_commit:drop`.
    pub name: String,
    /// Such as `done, answer lost`.
    pub meaning: String,
    pub schedule: Schedule,
    /// Cases of one family and aim that agree in this would turn out alike, so only the first runs.
    pub likeness: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Aim {
    /// A movement, or a write that leads to one, by its place among those of its route, from 1.
    Write(Route, usize),
    Webhooks,
    InvoicePayments,
    /// It comes from a replay file, and its name says what it is aimed at.
    Replayed,
}

impl Case {
    /// The selection fills in its lineage and its aim.
    pub fn new(
        name: impl Into<String>,
        meaning: impl Into<String>,
        schedule: impl Into<Schedule>,
    ) -> Self {
        let schedule = schedule.into();
        Self {
            lineage: Vec::new(),
            aim: Aim::Webhooks,
            name: name.into(),
            meaning: meaning.into(),
            likeness: digest(&schedule),
            schedule,
        }
    }

    /// This case, with `more` joined to its schedule.
    pub fn follow_up(&self, name: &str, meaning: &str, more: impl Into<Schedule>) -> Self {
        let name = [&self.name, FOLLOWED_BY, name].concat();
        let meaning = format!("{}; then {meaning}", self.meaning);
        Self {
            lineage: self.lineage.clone(),
            aim: self.aim.clone(),
            ..Self::new(name, meaning, self.schedule.join(more))
        }
    }

    /// Says that the client's `situation`, and not the way to it, decides how this case ends.
    pub fn alike_in(self, situation: impl Hash) -> Self {
        let likeness = digest(situation);
        Self { likeness, ..self }
    }

    pub fn family(&self) -> &'static str {
        self.lineage.last().copied().unwrap_or_default()
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.aim {
            Aim::Write(route, _) => Some(route),
            Aim::Webhooks | Aim::InvoicePayments | Aim::Replayed => None,
        }
    }

    /// Such as `POST /v1/payments #1 after_commit:drop`.
    pub fn full_name(&self) -> String {
        match self.aim {
            Aim::Write(..) => format!("{} {}", self.aim, self.name),
            Aim::Webhooks | Aim::InvoicePayments | Aim::Replayed => self.name.clone(),
        }
    }
}

impl std::fmt::Display for Aim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Write(route, place) => write!(f, "{route} #{place}"),
            Self::Webhooks => f.write_str("Every webhook"),
            Self::InvoicePayments => f.write_str("Payments of invoices"),
            Self::Replayed => f.write_str("Replayed"),
        }
    }
}
