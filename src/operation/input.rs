//! From checked arguments to an operation's input type, or a 400 that names the field.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::primitives::error::{Error, Result};
use crate::primitives::text::excerpt;

/// The input of an operation that takes none.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// A field of an update. With `Patch<Option<T>>`, a null clears it.
#[derive(Clone, Default)]
pub enum Patch<T> {
    #[default]
    Keep,
    Set(T),
}

impl<T> Patch<T> {
    pub fn apply(self, field: &mut T) {
        if let Self::Set(value) = self {
            *field = value;
        }
    }

    pub fn given(self) -> Option<T> {
        match self {
            Self::Keep => None,
            Self::Set(value) => Some(value),
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Patch<U> {
        match self {
            Self::Keep => Patch::Keep,
            Self::Set(value) => Patch::Set(convert(value)),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Patch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::Set)
    }
}

impl<T: JsonSchema> JsonSchema for Patch<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Patch{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

pub fn parse<I: DeserializeOwned>(arguments: &Value) -> Result<I> {
    serde_path_to_error::deserialize(arguments)
        .map_err(|error| explain(&error.path().to_string(), &error.inner().to_string()))
}

/// Puts serde's message in a client's terms. It never repeats a value, which may be an account number.
fn explain(path: &str, message: &str) -> Error {
    let path = excerpt(path, 200);
    let expected = message
        .rsplit_once(", expected ")
        .map(|(_, expected)| expected);
    if let Some(name) = message.strip_prefix("missing field `") {
        let parent = if path == "." {
            String::new()
        } else {
            path + "."
        };
        Error::invalid(parent + name.trim_end_matches('`'), "is required")
    } else if message.starts_with("unknown field") {
        match expected {
            Some(known) => Error::invalid(path, format_args!("is not a field here. Use {known}")),
            None => Error::invalid(path, "is not a field here: this call takes none"),
        }
    } else if let Some(expected) = expected {
        Error::invalid(path, format_args!("must be {}", in_json_terms(expected)))
    } else {
        Error::invalid(path, message)
    }
}

fn in_json_terms(expected: &str) -> &str {
    match expected {
        "a sequence" => "an array",
        "a map" => "an object",
        "f64" => "a number",
        "i64" => "a whole number",
        "u16" | "u32" | "u64" => "a whole number that is neither negative nor huge",
        "a nonzero u32" => "a whole number from 1",
        "string or map" | "map with a single key" => "a string",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    }
}
