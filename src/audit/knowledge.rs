//! What one call says about the client's knowledge.

use crate::engine::requests::answer::Problem;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::history::Call;
use crate::operation::dialect::Wire;

impl Call {
    /// Such as `POST /v1/payments`.
    pub(super) fn line(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    pub(super) fn wire(&self) -> Option<&'static Wire> {
        Some(&self.dialect()?.wire)
    }

    /// The error in its answer.
    pub(super) fn problem(&self) -> Option<Problem> {
        (self.wire()?.errors.read)(self.response_body.as_deref()?.get())
    }

    pub(super) fn took_effect(&self) -> bool {
        self.outcome == Outcome::Executed && self.money.is_some() == self.has_moved_money()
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
        self.ended_at.is_none() && !self.was_hung_up_on()
    }

    /// Whether its client was still waiting for it when it sent `later`.
    pub(super) fn was_awaited_at(&self, later: &Self) -> bool {
        self.is_awaited() || self.awaited_until > Some(later.started_at)
    }

    /// Whether the client had this call's answer when it sent `later`.
    pub(super) fn was_answered_before(&self, later: &Self) -> bool {
        self.sequence < later.sequence && (!self.was_parked() || self.ended_before(later))
    }

    /// Whether `later` can have been a reaction to this call's failure. Calls in parallel cannot.
    pub(super) fn had_failed_before(&self, later: &Self) -> bool {
        let may_have_timed_out = !self.answer_sent && (self.was_parked() || !self.is_faulted());
        self.sequence < later.sequence && (may_have_timed_out || self.ended_before(later))
    }

    fn ended_before(&self, later: &Self) -> bool {
        self.ended_at.is_some_and(|end| end <= later.started_at)
    }

    /// What the client saw, to follow "the client got".
    pub(super) fn answer_as_seen(&self) -> String {
        match (self.told(), &self.code) {
            (None, _) => "no answer".to_owned(),
            (Some(status), None) => status.to_string(),
            (Some(status), Some(code)) => format!("{status} {code}"),
        }
    }

    /// Such as `payment of $125.00 (POST /v1/payments)`.
    pub(super) fn movement_in_words(calls: &[&Self]) -> String {
        let money = calls.iter().filter_map(|it| it.money.as_ref());
        let money = money.min_by_key(|it| it.amount.is_none());
        let line = calls.first().map(|it| it.line()).unwrap_or_default();
        let noun = money.map(|it| &*it.noun).filter(|it| !it.contains('/'));
        let amount = money.and_then(|it| it.amount.as_ref());
        let amount = amount.map(|it| format!(" of {it}")).unwrap_or_default();
        format!("{}{amount} ({line})", noun.unwrap_or("movement"))
    }
}
