//! What the API reference says of each state, outcome and reason, so that the two never disagree.

use std::fmt::Display;

use maud::Markup;
use schemars::SchemaGenerator;
use serde_json::Value;

use crate::dashboard::view::json::Members;
use crate::dashboard::view::widgets;
use crate::dashboard::viewer::Viewer;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::primitives::error::Result;

pub const TIMELINE: &str = "sandbox_get_idempotency_key";

pub struct Glossary(Value);

impl Glossary {
    pub fn of(viewer: &Viewer) -> Result<Self> {
        let mut generator = SchemaGenerator::default();
        (viewer.operation(TIMELINE)?.output_schema)(&mut generator);
        Ok(Self(generator.take_definitions(false).into()))
    }

    /// Why the key gave the request its answer. A reason for running is left out if it did not run.
    pub fn reason(&self, request: &JournalEntry) -> Option<Markup> {
        use Reason::{EarlierAttemptDied, EarlierAttemptFailed, KeyExpired, NewKey};
        let reason = request.reason?;
        let let_it_run = matches!(
            reason,
            NewKey | KeyExpired | EarlierAttemptFailed | EarlierAttemptDied
        );
        (!let_it_run || request.outcome == Outcome::Executed)
            .then(|| self.meaning("Reason", reason))
    }

    pub fn meaning(&self, schema: &str, word: impl Display) -> Markup {
        let word = word.to_string();
        let found = self
            .0
            .member(schema)
            .items("oneOf")
            .iter()
            .find(|it| it.text("const") == word);
        widgets::prose(found.map_or("", |it| it.text("description")))
    }
}
