//! Ids that know what they name.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A kind of thing that has ids.
pub trait Kind {
    /// What its ids and its events start with.
    const NAME: &'static str;
    const ID_STYLE: IdStyle = IdStyle::Compact;
}

pub enum IdStyle {
    /// 26 characters of base 32.
    Compact,
    Uuid,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T>(String, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into(), PhantomData)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T: Kind> Id<T> {
    pub fn named(name: &str) -> Self {
        Self::new([T::NAME, "_", name].concat())
    }

    pub fn from_uuid(uuid: Uuid) -> Self {
        match T::ID_STYLE {
            IdStyle::Compact => Self::named(&base32(uuid.as_u128())),
            IdStyle::Uuid => Self::named(&uuid.to_string()),
        }
    }
}

/// Crockford's alphabet, which keeps the order of the numbers.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// The UUID that an id ends with, in either style.
pub fn uuid_of(id: &str) -> Option<Uuid> {
    let (_, end) = id.rsplit_once('_')?;
    if end.len() != 26 {
        return end.parse().ok();
    }
    let bits = end.bytes().try_fold(0, |bits: u128, digit| {
        Some(bits << 5 | DIGITS.iter().position(|&it| it == digit)? as u128)
    });
    bits.map(Uuid::from_u128)
}

pub fn base32(bits: u128) -> String {
    (0..26)
        .rev()
        .filter_map(|place| DIGITS.get((bits >> (5 * place)) as usize % 32))
        .map(|&digit| char::from(digit))
        .collect()
}

// By hand, because deriving these would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        Self::new(self.as_str())
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<T: Kind> JsonSchema for Id<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}_id", T::NAME).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let example = Self::from_uuid(Uuid::from_u128(0x01a3_79d9_a170_796b_867a_a170_96b6_7a21));
        json_schema!({"type": "string", "examples": [example]})
    }
}
