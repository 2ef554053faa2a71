//! Reading a JSON body, and the checks that every field of every operation gets.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::source_text::{check_exact, check_unrepeated};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::decimal_of;
use crate::primitives::text::{MAX_TEXT, excerpt};

/// No operation's input is nearly this deep.
pub const MAX_DEPTH: usize = 16;

/// Reads any JSON. No body at all is `{}`.
pub fn parse(body: &[u8]) -> Result<Value> {
    if body.trim_ascii().is_empty() {
        return Ok(Value::Object(Map::new()));
    }
    let value = serde_json::from_slice(body).map_err(|cause| match cause.to_string() {
        cause if cause.starts_with("recursion limit") => too_deep(),
        cause if body.contains(&0) => Code::ValidationError.because(format!(
            "The body is not valid JSON: {cause}. It holds a NUL, as UTF-16 or gzip would: send plain UTF-8."
        )),
        cause => Code::ValidationError.because(format!("The body is not valid JSON: {cause}.")),
    })?;
    check_unrepeated(body).map(|()| value)
}

fn too_deep() -> Error {
    Code::ValidationError.because(format!(
        "The body is nested more than {MAX_DEPTH} levels deep."
    ))
}

/// Takes out the null members, which count as left out.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// JSON Schema calls `100.0` and `1e2` integers, and many languages write them so.
pub fn whole_numbers_as_integers(value: &mut Value) {
    match value {
        Value::Object(members) => members.values_mut().for_each(whole_numbers_as_integers),
        Value::Array(items) => items.iter_mut().for_each(whole_numbers_as_integers),
        number if number.is_f64() => {
            let whole = decimal_of(number).filter(Decimal::is_integer);
            if let Some(whole) = whole.and_then(|it| it.to_i64()) {
                *number = whole.into();
            }
        }
        _ => {}
    }
}

pub fn has_float(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.values().any(has_float),
        Value::Array(items) => items.iter().any(has_float),
        scalar => scalar.is_f64(),
    }
}

/// Refuses overlong text, a NUL, deep nesting, and a number that parsing `body` has rounded.
pub fn check(arguments: &Value, body: &[u8]) -> Result<()> {
    Walk::default().visit(arguments)?;
    match serde_json::from_slice::<&RawValue>(if has_float(arguments) { body } else { b"" }) {
        Ok(written) => check_exact(written, ""),
        Err(_) => Ok(()),
    }
}

#[derive(Default)]
struct Walk<'a> {
    path: Vec<Step<'a>>,
}

pub(super) enum Step<'a> {
    Member(&'a str),
    Item(usize),
}

impl<'a> Walk<'a> {
    fn visit(&mut self, value: &'a Value) -> Result<()> {
        match value {
            Value::Object(members) => members
                .iter()
                .try_for_each(|(name, member)| self.enter(Step::Member(name), member)),
            Value::Array(items) => (items.iter().enumerate())
                .try_for_each(|(index, item)| self.enter(Step::Item(index), item)),
            Value::String(text) if text.contains('\0') => {
                Err(self.refuse("must not hold a NUL character"))
            }
            Value::String(text) if text.len() > MAX_TEXT && text.chars().count() > MAX_TEXT => {
                Err(self.refuse(&format!("must be at most {MAX_TEXT} characters")))
            }
            _ => Ok(()),
        }
    }

    fn enter(&mut self, step: Step<'a>, value: &'a Value) -> Result<()> {
        if self.path.len() == MAX_DEPTH {
            return Err(too_deep());
        }
        self.path.push(step);
        self.visit(value)?;
        self.path.pop();
        Ok(())
    }

    fn refuse(&self, problem: &str) -> Error {
        let path = self
            .path
            .iter()
            .fold(String::new(), |path, step| step.after(&path));
        Error::invalid(path, problem)
    }
}

impl Step<'_> {
    pub(super) fn after(&self, path: &str) -> String {
        match self {
            Self::Member(name) if path.is_empty() => excerpt(name, 64),
            Self::Member(name) => format!("{path}.{}", excerpt(name, 64)),
            Self::Item(index) => format!("{path}[{index}]"),
        }
    }
}
