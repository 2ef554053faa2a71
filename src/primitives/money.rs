//! Money is a whole number of minor units. Decimals exist only at the edges, and floats nowhere.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schema;

pub const MAX_AMOUNT: i64 = 1_000_000_000_000;

/// What one movement carries: 1 to 10^12 minor units. On the wire it is Cleo's whole cents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Cents")]
pub struct Amount(i64);

schema!(Amount, {
    "type": "integer", "format": "int64", "minimum": 1, "maximum": MAX_AMOUNT,
    "description": "Whole cents.", "examples": [12_500]
});

impl Amount {
    pub fn new(minor_units: i64) -> Result<Self, String> {
        match minor_units {
            ..=0 => Err("must be more than zero".to_owned()),
            1..=MAX_AMOUNT => Ok(Self(minor_units)),
            _ => Err(past_the_limit()),
        }
    }

    pub const fn get(self) -> i64 {
        self.0
    }
}

fn past_the_limit() -> String {
    format!("must be at most {MAX_AMOUNT} (10^12) minor units")
}

impl TryFrom<Cents> for Amount {
    type Error = String;

    fn try_from(Cents(cents): Cents) -> Result<Self, String> {
        Self::new(cents)
    }
}

/// Whole cents, where zero makes sense too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Cents(i64);

schema!(Cents, {
    "type": "integer", "format": "int64", "minimum": 0, "maximum": MAX_AMOUNT,
    "description": "Whole cents.", "examples": [12_500]
});

impl Cents {
    pub const fn get(self) -> i64 {
        self.0
    }
}

impl TryFrom<Value> for Cents {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let is_huge = || decimal_of(&value).is_none_or(|number| number > MAX_AMOUNT.into());
        match value.as_i64() {
            Some(..0) => Err("must not be negative".to_owned()),
            Some(cents @ 0..=MAX_AMOUNT) => Ok(Self(cents)),
            _ if value.is_number() && is_huge() => Err(past_the_limit()),
            _ => Err(
                "must be a whole number of cents, with no quotes or decimal point: \
                      $12.50 is 1250"
                    .to_owned(),
            ),
        }
    }
}

/// A JSON number or string as the decimal that it spells.
pub fn decimal_of(value: &Value) -> Option<Decimal> {
    match value {
        Value::String(text) => plain_decimal(text),
        Value::Number(number) => exact_decimal(&number.to_string()),
        _ => None,
    }
}

/// A JSON number's text, with or without an exponent, if a `Decimal` holds all of it.
pub fn exact_decimal(text: &str) -> Option<Decimal> {
    match text.split_once(['e', 'E']) {
        Some((digits, _)) => Decimal::from_str_exact(digits).and(Decimal::from_scientific(text)),
        None => Decimal::from_str_exact(text),
    }
    .ok()
}

/// Digits with at most one point between them: no sign, exponent, space or separator.
fn plain_decimal(text: &str) -> Option<Decimal> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let is_plain = text.splitn(2, '.').all(is_digits);
    Decimal::from_str_exact(text).ok().filter(|_| is_plain)
}

/// Penny's amount: a decimal string, which needs a currency to become an [`Amount`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct DecimalAmount(Decimal);

schema!(DecimalAmount, {
    "type": "string", "pattern": "^[0-9]+(\\.[0-9]+)?$",
    "description": "A decimal string with at most the currency's ISO 4217 digits.",
    "examples": ["100.00"]
});

impl DecimalAmount {
    pub fn of(minor_units: i64, currency: Currency) -> Self {
        Self(Decimal::new(minor_units, currency.digits))
    }

    /// Undoes [`Self::of`], which writes every digit of its currency.
    pub fn minor_units(self) -> i64 {
        self.0.mantissa().try_into().unwrap_or(i64::MAX)
    }

    pub fn exactly_in(self, currency: Currency) -> Result<Amount, String> {
        let Some(missing_digits) = currency.digits.checked_sub(self.0.scale()) else {
            return Err(format!(
                "has too many decimal places: {currency} has {}",
                currency.digits
            ));
        };
        let minor_units = self.0.mantissa().checked_mul(10_i128.pow(missing_digits));
        minor_units
            .and_then(|units| units.try_into().ok())
            .ok_or_else(past_the_limit)
            .and_then(Amount::new)
    }
}

impl TryFrom<Value> for DecimalAmount {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Number(_) => Err("must be a decimal string such as \"100.00\", not a number"),
            _ => decimal_of(&value).map(Self).ok_or(
                "must be a positive decimal string such as \"100.00\", of at most 10^12 minor units",
            ),
        }
    }
}

impl fmt::Display for DecimalAmount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for DecimalAmount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An ISO 4217 currency that has minor units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Currency {
    code: &'static str,
    digits: u32,
}

schema!(Currency, {"type": "string", "pattern": "^[A-Z]{3}$", "examples": ["USD"]});

impl Currency {
    pub const USD: Self = Self {
        code: "USD",
        digits: 2,
    };

    pub fn from_code(code: &str) -> Option<Self> {
        let currency = iso_currency::Currency::from_code(code)?;
        Some(Self {
            code: currency.code(),
            digits: currency.exponent()?.into(),
        })
    }

    pub fn code(self) -> &'static str {
        self.code
    }

    /// How many decimal places its amounts have.
    pub fn digits(self) -> u32 {
        self.digits
    }

    /// For people: `$1,234.50`, or `1,234.500 KWD`.
    pub fn show(self, minor_units: i64) -> String {
        let plain = Decimal::new(minor_units, self.digits).abs().to_string();
        let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
        let mut grouped = String::new();
        for (index, digit) in whole.char_indices() {
            if index > 0 && (whole.len() - index) % 3 == 0 {
                grouped.push(',');
            }
            grouped.push(digit);
        }
        let sign = if minor_units < 0 { "-" } else { "" };
        if self == Self::USD {
            format!("{sign}${grouped}{fraction}")
        } else {
            format!("{sign}{grouped}{fraction} {self}")
        }
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

impl Serialize for Currency {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

impl<'de> Deserialize<'de> for Currency {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_code(&String::deserialize(deserializer)?).ok_or_else(|| {
            serde::de::Error::custom(
                "must be the ISO 4217 code of a currency with minor units, in capitals, such as USD",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn currency(code: &str) -> Currency {
        Currency::from_code(code).unwrap()
    }

    fn read(text: &str, currency: Currency) -> Option<i64> {
        let amount = DecimalAmount::try_from(json!(text)).ok()?;
        amount.exactly_in(currency).ok().map(Amount::get)
    }

    fn currencies() -> impl Strategy<Value = Currency> {
        prop::sample::select(["JPY", "USD", "KWD", "CLF"].map(currency).to_vec())
    }

    #[test]
    fn a_decimal_is_plain_digits_above_zero_and_within_the_limit() {
        assert_eq!(read("7", Currency::USD), Some(700));
        assert_eq!(read("0.1", Currency::USD), Some(10));
        assert_eq!(read("10000000000.00", Currency::USD), Some(MAX_AMOUNT));
        for text in "0.00|-1|+1|1e2|1.|.5|1,000|1_000| 1||1.2.3|NaN|١|10000000000.01".split('|') {
            assert_eq!(read(text, Currency::USD), None, "{text:?}");
        }
    }

    #[test]
    fn people_see_thousands_and_every_digit_of_the_currency() {
        assert_eq!(Currency::USD.show(5), "$0.05");
        assert_eq!(Currency::USD.show(-123_456_789), "-$1,234,567.89");
        assert_eq!(currency("JPY").show(100_000), "100,000 JPY");
        assert_eq!(currency("KWD").show(1_234_500), "1,234.500 KWD");
    }

    proptest! {
        #![proptest_config(crate::primitives::seeded::config())]

        #[test]
        fn an_amount_survives_being_written_and_read(units in 1..=MAX_AMOUNT, it in currencies()) {
            prop_assert_eq!(read(&DecimalAmount::of(units, it).to_string(), it), Some(units));
        }

        #[test]
        fn a_further_digit_is_refused_even_if_it_is_zero(units in 1..MAX_AMOUNT, it in currencies()) {
            let finer = Decimal::new(units * 10, it.digits + 1);
            prop_assert_eq!(read(&finer.to_string(), it), None);
        }

        #[test]
        fn no_run_of_digits_overflows(text in "[0-9]{1,40}", it in currencies()) {
            let units = text.parse::<i64>().ok().and_then(|n| n.checked_mul(10_i64.pow(it.digits)));
            prop_assert_eq!(read(&text, it), units.filter(|n| (1..=MAX_AMOUNT).contains(n)));
        }

        #[test]
        fn cents_are_whole_json_numbers_only(cents in 0..=MAX_AMOUNT) {
            let read = |text: String| serde_json::from_str(&text).ok().map(Cents::get);
            prop_assert_eq!(read(cents.to_string()), Some(cents));
            prop_assert_eq!(read(format!("{cents}.0")), None);
            prop_assert_eq!(read(format!("\"{cents}\"")), None);
        }
    }
}
