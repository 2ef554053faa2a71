//! Which calls move money, and when two of them ask for the same movement.

use rust_decimal::Decimal;
use serde_json::Value;

use super::Call;
use crate::engine::requests::journal::Outcome;
use crate::operation::MoneyFields;
use crate::primitives::money::{Currency, decimal_of};

/// A route, parties and an amount. A memo, a reference or a speed makes no other movement.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Movement {
    pub(super) noun: &'static str,
    path: String,
    parties: Vec<Option<String>>,
    amount: Option<Decimal>,
}

impl Movement {
    /// What the call asked for, whether or not it happened.
    pub fn of(call: &Call) -> Option<Self> {
        let MoneyFields {
            noun,
            parties,
            amount,
            ..
        } = call.money?;
        let body = call.request();
        let text = |field: &&str| Some(body.get(field)?.as_str()?.to_owned());
        Some(Self {
            noun,
            path: call.path.clone(),
            parties: parties.iter().map(text).collect(),
            amount: body.get(amount).and_then(decimal_of),
        })
    }

    /// Naming the default bank account asks for the same movement as naming none.
    pub(super) fn with_default(mut self, defaults: &[String]) -> Self {
        for party in &mut self.parties {
            party.take_if(|party| defaults.contains(party));
        }
        self
    }
}

impl Call {
    pub fn moves_money(&self) -> bool {
        self.money.is_some()
    }

    /// The id of the movement that this call cancelled, reversed or refunded.
    pub(super) fn undone_id(&self) -> Option<String> {
        let settles = || {
            self.request()
                .get("status")
                .and_then(Value::as_str)
                .is_some_and(|it| self.dialect.movements.completed.contains(&it))
        };
        let undoes = self.outcome == Outcome::Executed && self.location.is_none() && !settles();
        self.once_for().filter(|_| undoes).map(|(_, id)| id)
    }

    /// A declined card purchase succeeds as a call, and does nothing.
    pub(super) fn took_effect(&self) -> bool {
        let is_declined = || {
            self.response()
                .get("status")
                .and_then(Value::as_str)
                .is_some_and(|it| self.dialect.movements.declined.contains(&it))
        };
        self.outcome == Outcome::Executed && !(self.moves_money() && is_declined())
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sum {
    pub minor_units: i64,
    pub currency: Currency,
}

impl Sum {
    /// The amount of a movement. Some requests, such as a payable's, leave it to their answer.
    pub fn in_any(calls: &[&Call]) -> Option<Self> {
        calls.iter().find_map(|call| {
            let read = |body: Value| Self::read(&body, call);
            read(call.request()).or_else(|| read(call.response()))
        })
    }

    pub fn read(body: &Value, call: &Call) -> Option<Self> {
        let amount = body.get(call.money?.amount)?;
        let (minor_units, currency) = (call.dialect.movements.read_amount)(amount, body)?;
        Some(Self {
            minor_units,
            currency,
        })
    }

    pub fn times(self, count: usize) -> Self {
        let count = count.try_into().unwrap_or(i64::MAX);
        Self {
            minor_units: self.minor_units.saturating_mul(count),
            ..self
        }
    }
}

impl std::fmt::Display for Sum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.currency.show(self.minor_units))
    }
}
