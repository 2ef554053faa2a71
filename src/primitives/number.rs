//! Numbers that are not money. Each reads from JSON, or from the text of a query string.

use std::borrow::Cow;
use std::time::Duration;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::money::decimal_of;
use super::schema;

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Whole<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> Whole<MIN, MAX> {
    pub fn get(self) -> i64 {
        self.0
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<Value> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_i64().or_else(|| value.as_str()?.parse().ok());
        number
            .filter(|number| (MIN..=MAX).contains(number))
            .map(Self)
            .ok_or_else(|| format!("must be a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for Whole<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Whole{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}

/// A length of time, kept to the millisecond.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Value")]
pub struct Seconds(pub Duration);

/// Over 300 years, and still few enough digits to be read back as they were written.
const MAX_MILLIS: u64 = 10_u64.pow(13);

schema!(Seconds, {"type": "number", "minimum": 0});

impl TryFrom<Value> for Seconds {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        decimal_of(&value)
            .and_then(|seconds| seconds.checked_mul(Decimal::ONE_THOUSAND)?.round().to_u64())
            .filter(|&millis| millis <= MAX_MILLIS)
            .map(|millis| Self(Duration::from_millis(millis)))
            .ok_or("must be a number of seconds, zero or more, that ends by the year 2200")
    }
}

impl Serialize for Seconds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.subsec_millis() {
            0 => serializer.serialize_u64(self.0.as_secs()),
            _ => serializer.serialize_f64(self.0.as_secs_f64()),
        }
    }
}

/// `true` or `false`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Flag(pub bool);

schema!(Flag, {"type": "boolean"});

impl TryFrom<Value> for Flag {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let flag = value.as_bool().or_else(|| value.as_str()?.parse().ok());
        flag.map(Self).ok_or("must be true or false")
    }
}

/// The same bits for the same two numbers, on every machine and in every release.
pub fn seeded_bits(seed: i64, counter: i64) -> u128 {
    let digest = Sha256::digest([seed.to_be_bytes(), counter.to_be_bytes()].as_flattened());
    digest.first_chunk().copied().map_or(0, u128::from_be_bytes)
}
