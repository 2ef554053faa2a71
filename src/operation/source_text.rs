//! Checks of the JSON text for what parsing drops silently: a repeated member, and excess digits.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::arguments::Step;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::{decimal_of, exact_decimal};
use crate::primitives::text::excerpt;

/// Both checks, for arguments that another parser has read.
pub fn check_as_written(arguments: &RawValue) -> Result<()> {
    check_unrepeated(arguments.get().as_bytes())?;
    check_exact(arguments, "")
}

/// The JSON parser holds a fraction as a float, and the types read it back from its shortest
/// text. That is exact only if this text is the number that the client wrote.
pub(super) fn check_exact(written: &RawValue, path: &str) -> Result<()> {
    let text = written.get();
    if text.starts_with('{') {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        let check =
            |(name, member): (String, _)| check_exact(member, &Step::Member(&name).after(path));
        return members.into_iter().try_for_each(check);
    }
    if text.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(text)?;
        let check = |(index, item)| check_exact(item, &Step::Item(index).after(path));
        return items.into_iter().enumerate().try_for_each(check);
    }
    match serde_json::from_str::<Value>(text) {
        Ok(read) if read.is_f64() && decimal_of(&read) != exact_decimal(text) => {
            Err(Error::invalid(
                path,
                "is too large, or has more digits than a JSON number holds exactly",
            ))
        }
        _ => Ok(()),
    }
}

/// Of two amounts, a parser keeps the last, and the client may have meant the first.
pub(super) fn check_unrepeated(json: &[u8]) -> Result<()> {
    match serde_json::from_slice(json) {
        Ok(Unrepeated) => Ok(()),
        Err(cause) => Err(Code::ValidationError.because(format!("The body has {cause}."))),
    }
}

/// Any JSON in which no object has two members of one name.
struct Unrepeated;

impl<'de> Deserialize<'de> for Unrepeated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $scalar)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Unrepeated {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut names = BTreeSet::new();
        while let Some((name, Self)) = members.next_entry::<String, Self>()? {
            // The JSON parser would take this member's text for the whole object, unchecked.
            if name.starts_with("$serde_json::private") {
                return Err(de::Error::custom("a member with a reserved name"));
            }
            if let Some(name) = names.replace(name) {
                let name = excerpt(&name, 64);
                return Err(de::Error::custom(format_args!("`{name}` twice")));
            }
        }
        Ok(self)
    }
}
