//! From a posted form to an operation's arguments.

use std::collections::BTreeMap;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};

use super::collections::{self, Collection};
use super::viewer::Arguments;
use crate::primitives::error::{Error, Result};
use crate::primitives::money::decimal_of;
use crate::primitives::text::excerpt;

/// A field of this name holds a JSON object of several arguments.
pub const JSON_FIELD: &str = "with";

#[derive(Default)]
pub struct Form {
    pub operation: String,
    pub key: Option<String>,
    pub arguments: Arguments,
    /// The arguments that take an id, with the name or the id that was typed for each.
    pub named: BTreeMap<String, (&'static Collection, String)>,
}

impl Form {
    /// A field named `text:a.b`, `dollars:a.b` or `list:a.b` has that type, and is null if blank.
    /// One named `contacts:a` names one of that collection.
    /// A bare name holds JSON or else text, and is left out if blank.
    pub fn read(body: &[u8]) -> Result<Self> {
        let mut form = Self::default();
        for (name, value) in form_urlencoded::parse(body) {
            if let Some((kind, path)) = name.split_once(':') {
                match collections::at(kind) {
                    Some(it) => drop(form.named.insert(path.into(), (it, value.trim().into()))),
                    None => form.set(path, typed(kind, path, value.trim())?),
                }
                continue;
            }
            match (&*name, serde_json::from_str(&value)) {
                _ if value.is_empty() => {}
                ("operation", _) => form.operation = value.into(),
                ("key", _) => form.key = Some(value.into()),
                (JSON_FIELD, Ok(Value::Object(several))) => form.arguments.extend(several),
                (_, json) => drop(
                    form.arguments
                        .insert(name.into(), json.unwrap_or_else(|_| value.into())),
                ),
            }
        }
        // Lines are named by number, and a blank one leaves a gap.
        if let Some(lines) = form.arguments.get_mut("lineItems")
            && let Value::Object(numbered) = lines
        {
            *lines = numbered.values().cloned().collect();
        }
        Ok(form)
    }

    fn set(&mut self, path: &str, value: Value) {
        if path.starts_with("lineItems.") {
            // So that blanking every line is refused, and not taken for no change.
            self.arguments
                .entry("lineItems")
                .or_insert_with(|| json!({}));
        }
        if value.is_null() && path.contains('.') {
            return;
        }
        let (parents, last) = path.rsplit_once('.').unwrap_or(("", path));
        let mut members = &mut self.arguments;
        for name in parents.splitn(2, '.').filter(|name| !name.is_empty()) {
            match members.entry(name).or_insert_with(|| json!({})) {
                Value::Object(inner) => members = inner,
                _ => return,
            }
        }
        members.insert(last.to_owned(), value);
    }
}

fn typed(kind: &str, path: &str, text: &str) -> Result<Value> {
    Ok(match kind {
        _ if text.is_empty() => Value::Null,
        "list" => text.split(',').map(str::trim).collect(),
        "dollars" => {
            let cents =
                decimal_of(&text.into()).and_then(|it| it.checked_mul(Decimal::ONE_HUNDRED));
            let cents = cents.filter(Decimal::is_integer).and_then(|it| it.to_i64());
            let refuse = || {
                Error::invalid(
                    excerpt(path, 64),
                    "must be dollars and cents, such as 12.50",
                )
            };
            cents.ok_or_else(refuse)?.into()
        }
        _ => text.into(),
    })
}
