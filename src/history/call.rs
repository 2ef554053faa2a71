//! One call of the client's: a journal's entry, and what it means for the money.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use serde_json::value::RawValue;

use super::money::{Money, Movement, State, Sum};
use super::route::Route;
use crate::engine::faults::{Action, Effect, Phase};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::operation::dialect::{Advice, Buyers, Dialect, Mishap, Movements};
use crate::operation::{Catalog, MoneyFields, Operation};
use crate::primitives::money::decimal_of;
use crate::primitives::path;

#[derive(Clone)]
pub struct Call {
    pub entry: JournalEntry,
    /// Calls of different runs are compared by this, because the ids in their paths differ.
    pub route: Route,
    /// None behind a relay.
    pub operation: Option<std::sync::Arc<Operation>>,
    /// What it asks to move, on a route that moves money.
    pub money: Option<Money>,
    /// What it did move.
    pub movement: Option<Movement>,
    /// Equal for two writes that may be one action sent twice. A memo makes no other movement.
    pub action: u64,
    /// Of what its body holds beside the parties and the amount, such as a memo.
    pub label: u64,
    /// Whether a relay's upstream failed, or gave an answer that does not say what it did.
    pub is_outcome_unknown: bool,
}

impl std::ops::Deref for Call {
    type Target = JournalEntry;

    fn deref(&self) -> &JournalEntry {
        &self.entry
    }
}

impl std::fmt::Debug for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.entry.fmt(f)
    }
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Call {
    /// A call that moves nothing, until its maker says more.
    pub fn new(entry: JournalEntry, route: Route) -> Self {
        Self {
            action: digest(entry.sequence),
            entry,
            route,
            operation: None,
            money: None,
            movement: None,
            label: 0,
            is_outcome_unknown: false,
        }
    }

    /// Naming one of the `default_parties`, such as a bank account, asks for the same as naming none.
    pub(super) fn of_operation(
        entry: JournalEntry,
        catalog: &Catalog,
        default_parties: &[String],
    ) -> Option<Self> {
        let operation = catalog.named(&entry.operation)?;
        let route = Route {
            method: entry.method.clone(),
            template: operation.path.to_owned(),
        };
        let mut call = Self::new(entry, route);
        call.operation = Some(operation.clone());
        let mut body = call.request();
        body.sort_all_objects();
        call.action = digest((&call.path, body.to_string()));
        if let Some(fields) = operation.money {
            let party = |name: &&str| body.get(name)?.as_str();
            let parties = fields.parties.iter().map(party);
            let parties: Vec<_> = parties
                .map(|it| it.filter(|&id| default_parties.iter().all(|default| default != id)))
                .collect();
            let amount = body.get(fields.amount).and_then(decimal_of);
            call.action = digest((&call.path, parties, amount));
            if let Some(members) = body.as_object_mut() {
                members
                    .retain(|name, _| name != fields.amount && !fields.parties.contains(&&**name));
            }
            call.money = Some(Money::new(fields.noun, call.sum()));
            call.movement = call.movement_by_the_journal();
        }
        call.label = digest(body.to_string());
        Some(call)
    }

    fn movement_by_the_journal(&self) -> Option<Movement> {
        // A declined card purchase succeeds as a call, and does nothing.
        if self.outcome != Outcome::Executed || self.has_status(&self.response(), |it| it.declined)
        {
            return None;
        }
        let (id, state) = match self.created_id() {
            Some(id) => (id.to_owned(), State::Stands),
            None => (
                self.once_for().map(|(_, id)| id).unwrap_or_default(),
                State::Change { of_earlier: true },
            ),
        };
        Some(Movement {
            id,
            call: self.sequence,
            money: self.money.clone()?,
            state,
        })
    }

    pub fn dialect(&self) -> Option<&'static Dialect> {
        self.operation.as_ref()?.dialect
    }

    pub fn movements(&self) -> Option<&'static Movements> {
        Some(&self.dialect()?.movements)
    }

    pub fn advice(&self) -> &'static Advice {
        Advice::of(self.dialect())
    }

    /// Whether the status in `body` is one of those that its dialect lists.
    pub fn has_status(
        &self,
        body: &Value,
        listed: fn(&Movements) -> &'static [&'static str],
    ) -> bool {
        let status = body.get("status").and_then(Value::as_str);
        status
            .zip(self.movements())
            .is_some_and(|(status, all)| listed(all).contains(&status))
    }

    pub fn money_fields(&self) -> Option<MoneyFields> {
        let of_checkout = self.buyers().filter(|_| self.is_checkout());
        self.operation
            .as_ref()?
            .money
            .or(of_checkout.map(|it| it.money))
    }

    pub fn buyers(&self) -> Option<&'static Buyers> {
        self.movements()?.buyers.as_ref()
    }

    /// Whether it asks for a page on which a buyer can pay.
    pub fn is_checkout(&self) -> bool {
        !self.is_read()
            && self
                .buyers()
                .is_some_and(|it| it.checkouts == self.route.template)
    }

    pub fn is_a_buyers_payment(&self) -> bool {
        let noun = self.money.as_ref().map(|it| &*it.noun);
        self.buyers().is_some_and(|it| Some(it.money.noun) == noun)
    }

    /// The ways in which what it has just made can still go wrong.
    pub fn mishaps(&self) -> impl Iterator<Item = &'static Mishap> {
        let id = self.created_id().filter(|_| !self.moved_nothing);
        let all = self.movements().map_or(&[][..], |it| it.mishaps).iter();
        all.filter(move |it| {
            id.is_some_and(|id| it.id_prefixes.iter().any(|it| id.starts_with(it)))
        })
    }

    pub fn is_relayed(&self) -> bool {
        self.operation.is_none()
    }

    pub fn is_read(&self) -> bool {
        self.method == "GET"
    }

    pub fn request(&self) -> Value {
        parse(self.request_body.as_deref())
    }

    pub fn response(&self) -> Value {
        parse(self.response_body.as_deref())
    }

    /// Some requests, such as a payable's, leave the amount to their answer.
    pub fn sum(&self) -> Option<Sum> {
        let read = |body: Value| self.sum_in(&body);
        read(self.request()).or_else(|| read(self.response()))
    }

    pub fn sum_in(&self, body: &Value) -> Option<Sum> {
        let amount = body.get(self.money_fields()?.amount)?;
        let (minor_units, currency) = (self.movements()?.read_amount)(amount, body)?;
        Some(Sum {
            minor_units,
            currency,
        })
    }

    /// The field and the id of the resource whose status would refuse a second such call.
    pub fn once_for(&self) -> Option<(&'static str, String)> {
        let (field, template) = (self.money_fields()?.once_for?, &self.route.template);
        let in_path = path::captures(template, &self.path).find(|&(name, _)| name == field);
        let in_body = || Some(self.request().get(field)?.as_str()?.to_owned());
        let id = in_path.map(|(_, id)| id.to_owned()).or_else(in_body)?;
        Some((field, id))
    }

    /// The same, unless it moves a part, after which that resource takes another.
    pub fn guard(&self) -> Option<(&'static str, String)> {
        let fields = self.money_fields()?;
        let names_an_amount = self
            .request()
            .get(fields.amount)
            .is_some_and(|it| !it.is_null());
        self.once_for()
            .filter(|_| !(fields.in_parts && names_an_amount))
    }

    /// The id of the resource that it made, or that it replayed the making of.
    pub fn created_id(&self) -> Option<&str> {
        self.location.as_deref()?.rsplit('/').next()
    }

    pub fn has_moved_money(&self) -> bool {
        self.movement.is_some()
    }

    pub fn is_faulted(&self) -> bool {
        !self.faults.0.is_empty()
    }

    pub fn has_fault(&self, phase: Phase, action: Action) -> bool {
        let mut faults = self.faults.0.iter();
        faults.any(|it| it.phase == phase && it.action == action)
    }

    /// Whether a hold or a delay stopped it, with its connection open or not.
    pub fn was_parked(&self) -> bool {
        let mut faults = self.faults.0.iter();
        faults.any(|it| matches!(it.effect, Effect::Park { .. }))
    }

    pub fn was_hung_up_on(&self) -> bool {
        let mut faults = self.faults.0.iter();
        faults.any(|it| matches!(it.effect, Effect::Park { hang_up: true, .. }))
    }

    /// Whether it could run only after the client had moved on.
    pub fn ran_late(&self) -> bool {
        let mut early = self
            .faults
            .0
            .iter()
            .filter(|it| it.phase != Phase::AfterCommit);
        early.any(|it| matches!(it.action, Action::Hold | Action::Late))
    }

    /// Whether a fault rule for `phase` saw this call, and let it go on.
    pub fn has_passed(&self, phase: Phase) -> bool {
        let is_struck =
            |wanted: &dyn Fn(u8) -> bool| self.faults.0.iter().any(|it| wanted(it.phase as u8));
        let has_taken_its_key = match (self.reason, &self.operation) {
            (_, None) => true,
            (None, Some(operation)) => self.status != Some(429) && !operation.requires_key(),
            (Some(reason), _) => matches!(
                reason,
                Reason::NewKey
                    | Reason::KeyExpired
                    | Reason::EarlierAttemptFailed
                    | Reason::EarlierAttemptDied
            ),
        };
        let has_reached = match phase {
            _ if self.outcome == Outcome::Executed => true,
            _ if self.is_faulted() => is_struck(&|it| it > phase as u8),
            Phase::BeforeReserve => has_taken_its_key || self.reason.is_some(),
            Phase::AfterReserve => has_taken_its_key,
            Phase::BeforeStore | Phase::AfterCommit => false,
        };
        has_reached && !is_struck(&|it| it == phase as u8)
    }

    /// The status that reached the client, if one did.
    pub fn told(&self) -> Option<u16> {
        self.status.filter(|_| self.answer_sent)
    }

    pub fn told_of_success(&self) -> bool {
        matches!(self.told(), Some(200..=299))
    }

    pub fn told_unconfirmed(&self) -> bool {
        self.answer_sent && self.code.as_deref() == Some("payment_unconfirmed")
    }

    /// Whether the client was told that its key led to this.
    pub fn told_that(&self, reason: Reason) -> bool {
        self.answer_sent && self.reason == Some(reason)
    }
}

fn parse(body: Option<&RawValue>) -> Value {
    body.and_then(|body| serde_json::from_str(body.get()).ok())
        .unwrap_or_default()
}
