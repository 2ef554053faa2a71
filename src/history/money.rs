//! Money that a call asked for or moved, and what has become of it.

use std::fmt;

use crate::primitives::money::Currency;
use crate::primitives::text::{excerpt, without_control_characters};

/// What a call asks for, in words that are the same in every run: names, and not ids.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Money {
    /// Such as `payment`. For an API that a relay does not know, it is the route.
    pub noun: String,
    /// As people read it, such as `$125.00`.
    pub amount: Option<String>,
    pub currency: Option<String>,
    /// With its preposition, such as `to Acme`.
    pub payee: Option<String>,
    /// Tells apart two payees of one name.
    pub last4: Option<String>,
    pub memo: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Stands,
    /// The client took it back.
    Cancelled,
    /// A bank failed or returned it.
    Bounced,
    /// A relay's upstream accepted the call, and its answer does not prove what moved.
    Unproved,
    /// The call moved no new money, but cancelled or settled a movement.
    Change {
        /// Whether that movement is from before the run.
        of_earlier: bool,
    },
}

#[derive(Debug, Clone)]
pub struct Movement {
    pub id: String,
    /// The sequence of the call that made it.
    pub call: i64,
    pub money: Money,
    pub state: State,
}

#[derive(Debug, Clone, Copy)]
pub struct Sum {
    pub minor_units: i64,
    pub currency: Currency,
}

impl Sum {
    pub fn times(self, count: usize) -> Self {
        let count = count.try_into().unwrap_or(i64::MAX);
        Self {
            minor_units: self.minor_units.saturating_mul(count),
            ..self
        }
    }
}

impl Money {
    pub fn new(noun: &str, sum: Option<Sum>) -> Self {
        Self {
            noun: noun.to_owned(),
            amount: sum.map(|it| it.currency.show(it.minor_units)),
            currency: sum.map(|it| it.currency.to_string()),
            ..Self::default()
        }
    }

    pub fn has_payee_of(&self, other: &Self) -> bool {
        self.payee == other.payee && self.last4 == other.last4
    }

    /// Such as `$125.00 to Acme "rent"`.
    pub fn short(&self) -> String {
        let memo = self
            .memo
            .as_ref()
            .map(|memo| format!("\"{}\"", excerpt(memo, 32)));
        let payee = self.payee.as_ref().map(|payee| excerpt(payee, 48));
        let parts: Vec<_> = [self.amount.clone(), payee, memo]
            .into_iter()
            .flatten()
            .collect();
        without_control_characters(&parts.join(" ")).replace(['\n', '\t'], " ")
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A relay's noun is a route.
        let (start, link) = if self.noun.contains('/') {
            ("call to ", " for")
        } else {
            ("", " of")
        };
        let link = if self.amount.is_some() { link } else { "" };
        f.write_str(format!("{start}{}{link} {}", self.noun, self.short()).trim_end())
    }
}

impl Movement {
    pub fn stands(&self) -> bool {
        self.state == State::Stands
    }
}

/// Such as `a payment of $5.00 to Acme (2 times), and 3 more`.
pub fn listed<'a>(money: impl IntoIterator<Item = &'a Money>) -> String {
    const MAX_NAMED: usize = 5;
    let mut counted: Vec<(&Money, usize)> = Vec::new();
    let mut more = 0;
    for item in money {
        let has_room = counted.len() < MAX_NAMED;
        match counted.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None if has_room => counted.push((item, 1)),
            None => more += 1,
        }
    }
    let name = |(money, count)| match count {
        1 => format!("a {money}"),
        _ => format!("a {money} ({count} times)"),
    };
    let mut names: Vec<_> = counted.into_iter().map(name).collect();
    names.extend((more > 0).then(|| format!("and {more} more")));
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relays_movement_is_named_as_a_call() {
        let money = |amount: Option<&str>| Money {
            noun: "POST /v1/charges".to_owned(),
            amount: amount.map(str::to_owned),
            ..Money::default()
        };
        assert_eq!(
            listed(&[money(Some("12500 USD")), money(None)]),
            "a call to POST /v1/charges for 12500 USD, a call to POST /v1/charges"
        );
    }
}
