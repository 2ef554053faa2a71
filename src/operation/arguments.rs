//! Reading a JSON body, and the checks that every field of every operation gets.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::{decimal_of, exact_decimal};
use crate::primitives::text::{MAX_TEXT, excerpt};

/// No operation's input is nearly this deep.
const MAX_DEPTH: usize = 16;

/// Reads any JSON. No body at all is `{}`.
pub fn parse(body: &[u8]) -> Result<Value> {
    if body.trim_ascii().is_empty() {
        return Ok(Value::Object(Map::new()));
    }
    serde_json::from_slice(body).map_err(|cause| match cause.to_string() {
        cause if cause.starts_with("recursion limit") => too_deep(),
        cause => Code::ValidationError.because(format!("The body is not valid JSON: {cause}.")),
    })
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

/// Refuses overlong text, a NUL, deep nesting, and a number that parsing `body` has rounded.
pub fn check(arguments: &Value, body: &[u8]) -> Result<()> {
    let mut walk = Walk::default();
    walk.visit(arguments)?;
    match serde_json::from_slice::<&RawValue>(if walk.saw_fraction { body } else { b"" }) {
        Ok(written) => check_exact(written, ""),
        Err(_) => Ok(()),
    }
}

#[derive(Default)]
struct Walk<'a> {
    path: Vec<Step<'a>>,
    saw_fraction: bool,
}

enum Step<'a> {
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
            scalar => {
                self.saw_fraction |= scalar.is_f64();
                Ok(())
            }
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
    fn after(&self, path: &str) -> String {
        match self {
            Self::Member(name) if path.is_empty() => excerpt(name, 64),
            Self::Member(name) => format!("{path}.{}", excerpt(name, 64)),
            Self::Item(index) => format!("{path}[{index}]"),
        }
    }
}

/// The JSON parser holds a fraction as a float, and the types read it back from its shortest
/// text. That is exact only if this text is the number that the client wrote.
pub fn check_exact(written: &RawValue, path: &str) -> Result<()> {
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
