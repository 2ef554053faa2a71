//! The copy of a body that the journal keeps: masked, and of bounded size.

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use crate::primitives::text::excerpt;

/// Holds a page of 100 ordinary payments.
const MAX_BYTES: usize = 64 * 1024;

/// Members whose values are masked, whatever the case and punctuation of their names.
const SENSITIVE: [&str; 2] = ["accountnumber", "secret"];

/// `length` is that of the text that `body` was read from.
pub fn request(body: &Value, length: usize) -> Option<Box<RawValue>> {
    let mut body = if length > MAX_BYTES {
        outline(body)
    } else {
        body.clone()
    };
    mask(&mut body);
    to_raw_value(&body).ok()
}

/// Nothing says where an account number stands in such a body, so every digit goes.
pub fn unreadable_request(body: &[u8]) -> Option<Box<RawValue>> {
    let start = String::from_utf8_lossy(body.get(..800).unwrap_or(body));
    to_raw_value(&excerpt(&start, 200).replace(|c: char| c.is_ascii_digit(), "#")).ok()
}

pub fn response(body: &RawValue) -> Option<Box<RawValue>> {
    let text = body.get();
    if text.len() <= MAX_BYTES && !text.contains("whsec_") {
        return Some(body.to_owned());
    }
    request(&serde_json::from_str(text).ok()?, text.len())
}

fn mask(value: &mut Value) {
    match value {
        Value::Object(members) => {
            for (name, member) in members {
                let plain = name.to_ascii_lowercase().replace(['_', '-'], "");
                if SENSITIVE.iter().any(|word| plain.contains(word)) {
                    *member = "****".into();
                }
                mask(member);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(mask),
        _ => {}
    }
}

/// What the audit needs of a large body: its short plain members, and those of a list's items.
fn outline(body: &Value) -> Value {
    let mut outline = plain_members(body);
    if let Some(items) = body.get("data").and_then(Value::as_array) {
        let items = items.iter().take(100).map(plain_members).map(Value::Object);
        outline.insert("data".to_owned(), items.collect());
    }
    outline.insert("abridged".to_owned(), json!(true));
    Value::Object(outline)
}

fn plain_members(value: &Value) -> Map<String, Value> {
    let is_plain = |(name, member): &(&String, &Value)| match member {
        _ if name.len() > 32 => false,
        Value::String(text) => text.len() <= 100,
        other => !other.is_object() && !other.is_array(),
    };
    let members = value
        .as_object()
        .into_iter()
        .flatten()
        .filter(is_plain)
        .take(20);
    members
        .map(|(name, member)| (name.clone(), member.clone()))
        .collect()
}
