//! Forms whose names have brackets, such as `metadata[order]=7` and `expand[]=customer`.
//!
//! Every value is text, and `items[0]` is a member named `0`. Only a route's parameters say more.

use serde_json::{Map, Value};

use super::errors::{self, quoted};
use crate::primitives::error::{Code, Result};

/// Stripe's deepest parameter has six names.
const MAX_DEPTH: usize = 8;
const MAX_FIELDS: usize = 10_000;

pub fn read(bytes: &[u8]) -> Result<Value> {
    let refuse = |message: &str| Err(errors::own(Code::ValidationError, message));
    if bytes.trim_ascii_start().starts_with(b"{") {
        return refuse(
            "The body is JSON. Stripe's routes take a form, such as `amount=2000&currency=usd`.",
        );
    }
    let mut form = Value::Object(Map::new());
    for (count, (name, text)) in form_urlencoded::parse(bytes).enumerate() {
        let path = split(&name);
        if count == MAX_FIELDS {
            return refuse("A request may have at most 10000 parameters.");
        } else if path.len() > MAX_DEPTH {
            return refuse("A parameter may be at most 8 levels deep.");
        } else if place(&mut form, &path, &text).is_none() {
            let name = quoted(&name);
            let message = format!("Invalid parameter: {name} is also given as another type.");
            return Err(errors::invalid(&name, message));
        }
    }
    Ok(form)
}

/// `a[b][]` is `a`, `b` and an empty name. A name that is not of that form stays whole.
fn split(name: &str) -> Vec<&str> {
    match name.strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some((first, rest)) if !first.is_empty() => [first]
            .into_iter()
            .chain(rest.split("][").take(MAX_DEPTH))
            .collect(),
        _ => vec![name],
    }
}

/// Of two values with one name, the last wins.
fn place(slot: &mut Value, path: &[&str], text: &str) -> Option<()> {
    let Some((&name, rest)) = path.split_first() else {
        return (slot.is_null() || slot.is_string()).then(|| *slot = text.into());
    };
    if slot.is_null() {
        *slot = if name.is_empty() {
            Value::Array(Vec::new())
        } else {
            Map::new().into()
        };
    }
    match slot {
        Value::Array(items) if name.is_empty() => {
            // `a[][b]=1&a[][c]=2` fills one item, until a name comes again.
            let has_room = |item: &Value| {
                !rest.is_empty()
                    && rest
                        .iter()
                        .try_fold(item, |it, name| it.get(name))
                        .is_none()
            };
            if !items.last().is_some_and(has_room) {
                items.push(Value::Null);
            }
            place(items.last_mut()?, rest, text)
        }
        Value::Object(members) => place(members.entry(name).or_insert(Value::Null), rest, text),
        _ => None,
    }
}

/// A null is left out.
pub fn write(fields: &Map<String, Value>) -> String {
    let mut form = form_urlencoded::Serializer::new(String::new());
    for (name, value) in fields {
        flatten(name, value, &mut |name, text| {
            form.append_pair(name, text);
        });
    }
    form.finish()
}

fn flatten(name: &str, value: &Value, add: &mut dyn FnMut(&str, &str)) {
    match value {
        Value::Null => {}
        Value::String(text) => add(name, text),
        Value::Bool(_) | Value::Number(_) => add(name, &value.to_string()),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{name}[{index}]"), item, add);
            }
        }
        Value::Object(members) => {
            for (inner, member) in members {
                flatten(&format!("{name}[{inner}]"), member, add);
            }
        }
    }
}
