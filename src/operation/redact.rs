//! The copy of a body that the journal keeps: masked, and of bounded size.

use percent_encoding::percent_decode_str;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::arguments::MAX_DEPTH;
use super::dialect::{Dialect, OtherSide, Wire};
use crate::engine::webhooks::signature::SECRET_PREFIX;
use crate::primitives::text::excerpt;

const MAX_BYTES: usize = 64 * 1024;

/// Less, since a client may read the same page thousands of times.
const MAX_READ_BYTES: usize = 8 * 1024;

const MASK: &str = "****";

/// `length` is that of the text that `body` was read from.
pub fn request(wire: &Wire, body: &Value, length: usize) -> Option<Box<RawValue>> {
    match body {
        // A body that was encoded twice.
        Value::String(text) => unreadable_request(text.as_bytes()),
        _ if length > MAX_BYTES => {
            to_raw_value(&Masked(wire, &outline(body, plain_members), 0)).ok()
        }
        _ => to_raw_value(&Masked(wire, body, 0)).ok(),
    }
}

/// Nothing says where an account number stands in such a body, so every digit goes.
pub fn unreadable_request(body: &[u8]) -> Option<Box<RawValue>> {
    let start = String::from_utf8_lossy(body.get(..800).unwrap_or(body));
    let before_secret = start.split(SECRET_PREFIX).next().unwrap_or_default();
    to_raw_value(&excerpt(before_secret, 200).replace(|c: char| c.is_ascii_digit(), "#")).ok()
}

pub fn query(wire: &Wire, query: &str) -> String {
    let query = excerpt(query, 2_000);
    let pairs = query.split('&').map(|pair| match pair.split_once('=') {
        Some((name, value))
            if is_sensitive(wire, name)
                || value.contains(SECRET_PREFIX)
                || masks_encoded(wire, name, value) =>
        {
            format!("{name}={MASK}")
        }
        _ => pair.to_owned(),
    });
    pairs.collect::<Vec<_>>().join("&")
}

pub fn path(wire: &Wire, path: &str) -> String {
    let shown = |segment| {
        if masks_encoded(wire, "", segment) {
            MASK
        } else {
            segment
        }
    };
    path.split('/').map(shown).collect::<Vec<_>>().join("/")
}

fn masks_encoded(wire: &Wire, name: &str, text: &str) -> bool {
    let [name, text] = [name, text].map(|it| percent_decode_str(it).decode_utf8_lossy());
    (wire.masks)(&name, &text)
}

pub fn response(dialect: &Dialect, body: &RawValue) -> Option<Box<RawValue>> {
    let text = body.get();
    if text.len() <= MAX_BYTES && !text.contains(SECRET_PREFIX) {
        return Some(body.to_owned());
    }
    request(&dialect.wire, &serde_json::from_str(text).ok()?, text.len())
}

/// Of a long list, it keeps what the audit needs: which resources it showed.
pub fn response_to_read(dialect: &Dialect, body: &RawValue) -> Option<Box<RawValue>> {
    if body.get().len() <= MAX_READ_BYTES {
        return response(dialect, body);
    }
    let body = serde_json::from_str(body.get()).ok()?;
    let identity = |item: &Value| identity(item, dialect.movements.other_side.as_ref());
    to_raw_value(&Masked(&dialect.wire, &outline(&body, identity), 0)).ok()
}

/// Masks as it is written, because every call passes here and a copy would cost more.
struct Masked<'a>(&'a Wire, &'a Value, Depth);

type Depth = usize;

impl Serialize for Masked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(wire, value, depth) = self;
        let below = |value| Masked(wire, value, depth + 1);
        match value {
            // Or a page of the journal could be too deep for its reader's parser.
            _ if depth > MAX_DEPTH => serializer.serialize_str("…"),
            Value::Object(members) => {
                let mut map = serializer.serialize_map(Some(members.len()))?;
                for (name, member) in members {
                    let masks = |text| (wire.masks)(name, text);
                    if is_sensitive(wire, name) || member.as_str().is_some_and(masks) {
                        map.serialize_entry(name, MASK)?;
                    } else {
                        map.serialize_entry(name, &below(member))?;
                    }
                }
                map.end()
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(below)),
            Value::String(text) if text.contains(SECRET_PREFIX) => serializer.serialize_str(MASK),
            plain => plain.serialize(serializer),
        }
    }
}

/// Whatever the case and punctuation of the name.
fn is_sensitive(wire: &Wire, name: &str) -> bool {
    let letters = name.bytes().filter(u8::is_ascii_alphabetic);
    let letters = letters.map(|letter| letter.to_ascii_lowercase());
    let holds = |word: &&str| {
        let mut starts = 0..(name.len() + 1).saturating_sub(word.len());
        starts.any(|start| {
            letters
                .clone()
                .skip(start)
                .take(word.len())
                .eq(word.bytes())
        })
    };
    // No field's name is that long, and the search would be slow.
    name.len() > 64 || wire.masked_words.iter().any(holds)
}

/// A large body's short plain members, and what `abridge` leaves of each item of a list.
fn outline(body: &Value, abridge: impl Fn(&Value) -> Map<String, Value>) -> Value {
    let mut outline = plain_members(body);
    if let Some(items) = body.get("data").and_then(Value::as_array) {
        let items = items.iter().take(100).map(abridge).map(Value::Object);
        outline.insert("data".to_owned(), items.collect());
    }
    outline.insert("abridged".to_owned(), json!(true));
    Value::Object(outline)
}

/// An item's ids. An event shows a resource by that resource's own, which comes first in it.
fn identity(item: &Value, other_side: Option<&OtherSide>) -> Map<String, Value> {
    let is_id = |name: &str| name == "id" || name.ends_with("Id") || name.ends_with("_id");
    let other_side =
        other_side.filter(|it| it.marks.iter().all(|(mark, _)| item.get(mark).is_some()));
    let mut members = plain_members(item);
    members.retain(|name, member| {
        !member.is_null() && (is_id(name) || other_side.is_some_and(|it| it.reads(name)))
    });
    let mut resource = item
        .get("data")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    if let Some((name, id)) = resource.find(|(name, _)| is_id(name)) {
        members.insert("data".to_owned(), json!({name: id}));
    }
    members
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
