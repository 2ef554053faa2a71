//! What one journal entry says about the client's knowledge.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::engine::requests::answer::Problem;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::operation::dialect::Dialect;
use crate::operation::{Catalog, MoneyFields};
use crate::primitives::path;

/// A journal entry, with the catalog's facts about its operation.
#[derive(Debug, Clone)]
pub struct Call {
    entry: JournalEntry,
    pub dialect: &'static Dialect,
    pub(super) key_scope: &'static str,
    pub(super) collection: &'static str,
    pub requires_key: bool,
    /// The template of its path.
    pub template: &'static str,
    pub money: Option<MoneyFields>,
}

impl std::ops::Deref for Call {
    type Target = JournalEntry;

    fn deref(&self) -> &JournalEntry {
        &self.entry
    }
}

impl Call {
    pub fn new(entry: JournalEntry, catalog: &Catalog) -> Option<Self> {
        let operation = catalog.named(&entry.operation)?;
        Some(Self {
            entry,
            dialect: operation.dialect?,
            key_scope: operation.key_scope()?,
            collection: operation.collection(),
            requires_key: operation.requires_key(),
            template: operation.path,
            money: operation.money,
        })
    }

    pub fn request(&self) -> Value {
        parse(self.request_body.as_deref())
    }

    pub(super) fn response(&self) -> Value {
        parse(self.response_body.as_deref())
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        (self.dialect.wire.errors.read)(self.response_body.as_deref()?.get())
    }

    pub(super) fn route(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    /// The field and the id of the resource whose status would refuse a second such call.
    pub fn once_for(&self) -> Option<(&'static str, String)> {
        let field = self.money?.once_for?;
        let in_path = path::captures(self.template, &self.path).find(|&(name, _)| name == field);
        let in_body = || Some(self.request().get(field)?.as_str()?.to_owned());
        Some((
            field,
            in_path.map(|(_, id)| id.to_owned()).or_else(in_body)?,
        ))
    }

    /// The id of the resource that it made, or that it replayed the making of.
    pub fn created_id(&self) -> Option<&str> {
        self.location.as_deref()?.rsplit('/').next()
    }

    pub(super) fn told_of_success(&self) -> bool {
        self.answer_sent && matches!(self.status, Some(200..=299))
    }

    /// Whether the operation itself said no, which proves that nothing happened under its key.
    pub(super) fn told_of_refusal(&self) -> bool {
        let has_run = matches!(self.outcome, Outcome::Refused | Outcome::Replayed)
            && (self.key.is_none() || self.reason.is_some());
        has_run
            && !self.told_of_success()
            && !self.leaves_doubt()
            && self.status != Some(429)
            && self.reason != Some(Reason::Mismatch)
    }

    /// Whether the client could not tell, from this call, if the action has happened.
    pub(super) fn leaves_doubt(&self) -> bool {
        let points_at_another = matches!(
            self.reason,
            Some(Reason::StillRunning | Reason::Unconfirmed | Reason::OutlivedLease)
        );
        !self.answer_sent || self.status >= Some(500) || points_at_another
    }

    /// Whether its client may be waiting for it even now.
    pub(super) fn is_awaited(&self) -> bool {
        self.ended_at.is_none() && !self.had_fault("hangUp")
    }

    /// Whether the client had this call's answer when it sent `later`.
    pub(super) fn was_answered_before(&self, later: &Self) -> bool {
        self.sequence < later.sequence && (!self.was_parked() || self.ended_before(later))
    }

    /// Whether `later` can have been a reaction to this call's failure. Calls in parallel cannot.
    pub(super) fn had_failed_before(&self, later: &Self) -> bool {
        // Nothing says when a client stopped waiting, if it was the one to hang up.
        let may_have_timed_out = !self.answer_sent && (self.was_parked() || self.fault.is_none());
        self.sequence < later.sequence && (may_have_timed_out || self.ended_before(later))
    }

    fn ended_before(&self, later: &Self) -> bool {
        self.ended_at.is_some_and(|end| end <= later.started_at)
    }

    pub(super) fn was_parked(&self) -> bool {
        self.had_fault(":hold") || self.had_fault(":delay")
    }

    fn had_fault(&self, word: &str) -> bool {
        self.fault.as_deref().is_some_and(|it| it.contains(word))
    }

    /// What the client saw, to follow "the client got".
    pub(super) fn answer_as_seen(&self) -> String {
        match (self.status.filter(|_| self.answer_sent), &self.code) {
            (None, _) => "no answer".to_owned(),
            (Some(status), None) => status.to_string(),
            (Some(status), Some(code)) => format!("{status} {code}"),
        }
    }
}

fn parse(body: Option<&RawValue>) -> Value {
    body.and_then(|body| serde_json::from_str(body.get()).ok())
        .unwrap_or_default()
}
