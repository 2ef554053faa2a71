//! The lines of a payable or an invoice, and their exact total.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::primitives::error::{Error, Result};
use crate::primitives::money::{Amount, Cents, MAX_AMOUNT, decimal_of};
use crate::primitives::schema;
use crate::primitives::text::Name;

pub const MAX_LINES: usize = 500;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewLineItem {
    description: Name,
    quantity: Quantity,
    unit_price: Cents,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LineItem {
    pub description: Name,
    #[schemars(with = "serde_json::Number")]
    pub quantity: Quantity,
    pub unit_price: Cents,
    /// The quantity times the unit price, rounded half up to a cent.
    pub amount: i64,
}

/// Prices each line, and sums them.
pub fn price(lines: Vec<NewLineItem>) -> Result<(Vec<LineItem>, Amount)> {
    if !(1..=MAX_LINES).contains(&lines.len()) {
        return Err(Error::invalid(
            "lineItems",
            format_args!("must have 1 to {MAX_LINES} items"),
        ));
    }
    let price_line = |line: NewLineItem| LineItem {
        amount: line.quantity.times(line.unit_price),
        description: line.description,
        quantity: line.quantity,
        unit_price: line.unit_price,
    };
    let lines: Vec<_> = lines.into_iter().map(price_line).collect();
    let total = lines
        .iter()
        .map(|line| line.amount)
        .fold(0, i64::saturating_add);
    let refuse = |problem| {
        Error::invalid(
            "lineItems",
            format_args!("add up to a total that {problem}"),
        )
    };
    Ok((lines, Amount::new(total).map_err(refuse)?))
}

/// An exact decimal, short enough to survive any JSON reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Quantity(pub Decimal);

schema!(Quantity, {
    "type": ["number", "string"], "exclusiveMinimum": 0, "maximum": MAX_AMOUNT,
    "pattern": "^[0-9]+(\\.[0-9]+)?$",
    "description": "An exact decimal of at most 15 digits.", "examples": [1.5]
});

impl Quantity {
    /// Saturates, far past what a total may be.
    fn times(self, price: Cents) -> i64 {
        let one = 10_i128.pow(self.0.scale());
        let product = self.0.mantissa() * i128::from(price.get());
        ((product + one / 2) / one).try_into().unwrap_or(i64::MAX)
    }
}

impl TryFrom<Value> for Quantity {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let is_usable = |it: &Decimal| {
            (1..10_i128.pow(15)).contains(&it.mantissa())
                && it.scale() <= 15
                && *it <= MAX_AMOUNT.into()
        };
        let quantity = decimal_of(&value)
            .map(|it| it.normalize())
            .filter(is_usable);
        quantity
            .map(Self)
            .ok_or("must be a decimal above zero and up to 10^12, of at most 15 digits")
    }
}

impl Serialize for Quantity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = serde_json::value::RawValue::from_string(self.0.to_string());
        digits
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rust_decimal::RoundingStrategy::MidpointAwayFromZero;

    use super::*;

    proptest! {
        #![proptest_config(crate::primitives::seeded::config())]

        #[test]
        fn a_line_is_its_exact_product_rounded_half_up(
            digits in 1..1_000_000_000_i64,
            places in 0..=6_u32,
            cents in 0..1_000_000_i64,
        ) {
            let written = Decimal::new(digits, places);
            let quantity: Quantity = serde_json::from_str(&written.to_string()).unwrap();
            let exact = written * Decimal::from(cents);
            prop_assert_eq!(
                Decimal::from(quantity.times(Cents::try_from(Value::from(cents)).unwrap())),
                exact.round_dp_with_strategy(0, MidpointAwayFromZero)
            );
        }
    }
}
