//! A route's parameters as a table, and the check that turns a form's texts into typed values.
//!
//! An empty text becomes null, which unsets.

use super::errors::quoted;
use crate::stripe::prelude::*;

/// Each row names one or more parameters of one shape. A `!` marks one that is required.
pub type Params = &'static [(&'static str, Shape)];

macro_rules! params {
    ($($(#[$about:meta])* $visibility:vis $name:ident = $rows:expr;)*) => {
        $($(#[$about])* $visibility const $name: Params = &$rows;)*
    };
}
pub(crate) use params;

pub enum Shape {
    Text,
    /// A whole number, from this one up.
    Int(i64),
    Bool,
    /// Each of these words means true too.
    BoolOr(&'static str),
    Word(&'static str),
    Url,
    Email,
    CurrencyCode,
    Metadata,
    /// A time in seconds, or its bounds. It becomes the bounds.
    Range,
    List(&'static Shape),
    /// Members that change one at a time.
    Hash(Params),
    /// Members that replace those before them, so that those left out are null.
    Whole(Params),
    /// Shown as it came, and not checked.
    Echoed,
    /// Accepted, to no effect.
    Ignored,
    /// It needs this feature, which we lack. Only false or an empty text is accepted.
    Lacking(&'static str),
}

const MAX_ITEMS: usize = 300;

pub const CONNECT: Shape = Lacking("Connect");
pub const BILLING: Shape = Lacking("Billing");

params! {
    pub METADATA = [("metadata", Metadata)];
    pub CREATED = [("created", Range)];
    pub BOUNDS = [("gt gte lt lte", Int(i64::MIN))];
    pub ADDRESS = [("city country line1 line2 postal_code state", Text)];
    pub SHIPPING = [("address!", Whole(ADDRESS)), ("carrier name! phone tracking_number", Text)];
}

/// Each name of a table, with its shape and whether it is required.
pub fn each(groups: &[Params]) -> impl Iterator<Item = (&'static str, &'static Shape, bool)> {
    groups.iter().copied().flatten().flat_map(|(names, shape)| {
        let names = names.split(' ');
        names.map(move |name| (name.trim_end_matches('!'), shape, name.ends_with('!')))
    })
}

pub fn entries(hash: &Value) -> impl Iterator<Item = (&String, &Value)> {
    hash.as_object().into_iter().flatten()
}

pub fn is_among(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|it| it == word)
}

/// `parent` is the parameter that holds these, if one does.
pub fn check(groups: &[Params], given: &Value, parent: &str) -> Result<Map<String, Value>> {
    let within = |name: &str| match parent {
        "" => quoted(name),
        _ => format!("{parent}[{}]", quoted(name)),
    };
    let mut checked = Map::new();
    for (name, value) in entries(given).filter(|it| !it.1.is_null()) {
        let (param, row) = (within(name), each(groups).find(|it| it.0 == name));
        match row.ok_or_else(|| refusals::UNKNOWN.of(&param))? {
            (_, Ignored, _) => {}
            (_, Lacking(_), _) if value == "" || as_bool(value) == Some(false) => {}
            (_, Lacking(feature), _) => return Err(errors::lacking(&param, feature)),
            (_, _, true) if value == "" => return Err(refusals::EMPTY.of(&param)),
            (_, shape, _) => _ = checked.insert(name.clone(), convert(shape, value, &param)?),
        }
    }
    let absent = each(groups).find(|it| it.2 && !checked.contains_key(it.0));
    absent.map_or(Ok(checked), |it| Err(refusals::REQUIRED.of(&within(it.0))))
}

fn convert(shape: &Shape, value: &Value, param: &str) -> Result<Value> {
    let given = || as_text(value).map_or("a hash or an array".to_owned(), |it| quoted(&it));
    let wrong = |what: &str| refusals::WRONG_TYPE.at(param, &[&what, &given()]);
    let text = || as_text(value).ok_or_else(|| wrong("string"));
    Ok(match shape {
        Int(_) | Bool if value == "" => return Err(refusals::EMPTY.of(param)),
        _ if value == "" => Value::Null,
        Int(least) => match text()?.parse::<i64>() {
            Ok(number) if number >= *least => number.into(),
            Ok(_) => return Err(refusals::TOO_LOW.at(param, &[least])),
            Err(_) => return Err(refusals::NOT_INTEGER.at(param, &[&given()])),
        },
        BoolOr(words) if is_among(words, &text()?) => true.into(),
        Bool | BoolOr(_) => as_bool(value).ok_or_else(|| wrong("boolean"))?.into(),
        Word(words) if !is_among(words, &text()?) => {
            let choice = format!("must be one of {}", words.replace(' ', ", "));
            return Err(refusals::WRONG_TYPE.at(param, &[&param, &choice]));
        }
        Url if !is_url(&text()?) => return Err(refusals::NOT_URL.at(param, &[&given()])),
        Email if !is_email(&text()?) => return Err(refusals::NOT_EMAIL.at(param, &[&given()])),
        CurrencyCode if money::currency(&text()?).is_none() => return Err(wrong("currency")),
        CurrencyCode => text()?.to_ascii_lowercase().into(),
        Text | Word(_) | Url | Email => text()?.into(),
        Range if value.is_object() => convert(&Hash(BOUNDS), value, param)?,
        Range => convert(&Hash(BOUNDS), &json!({"gte": value, "lte": value}), param)?,
        List(item) => {
            let items = as_items(value).ok_or_else(|| wrong("array"))?;
            if items.len() > MAX_ITEMS {
                return Err(refusals::MANY_ITEMS.at(param, &[&param, &MAX_ITEMS]));
            }
            let items = items.into_iter().enumerate().filter(|(_, it)| *it != "");
            let convert = |(index, it)| convert(item, it, &format!("{param}[{index}]"));
            items.map(convert).collect::<Result<_>>()?
        }
        Metadata | Hash(_) | Whole(_) if !value.is_object() => return Err(wrong("object")),
        Metadata => {
            let entries = entries(value).map(|(key, it)| metadata(key, it, param));
            Value::Object(entries.collect::<Result<_>>()?)
        }
        Hash(params) => check(&[params], value, param)?.into(),
        Whole(params) => {
            let nulls = each(std::slice::from_ref(params)).map(|it| (it.0.into(), Value::Null));
            nulls.chain(check(&[params], value, param)?).collect()
        }
        Echoed => guessed("", value),
        Ignored | Lacking(_) => Value::Null,
    })
}

/// A fixture and the dashboard give numbers as numbers.
fn as_text(value: &Value) -> Option<String> {
    let plain = (value.is_number() || value.is_boolean()).then(|| value.to_string());
    plain.or_else(|| value.as_str().map(str::to_owned))
}

fn as_bool(value: &Value) -> Option<bool> {
    as_text(value)?.to_ascii_lowercase().parse().ok()
}

/// The items of `a[]=…`, or of `a[0]=…` in the order of their numbers.
fn as_items(value: &Value) -> Option<Vec<&Value>> {
    if let Value::Array(items) = value {
        return Some(items.iter().collect());
    }
    let numbered = |(name, item): (&String, _)| Some((name.parse::<u32>().ok()?, item));
    let items = value.as_object()?.iter().map(numbered);
    let items: std::collections::BTreeMap<_, _> = items.collect::<Option<_>>()?;
    Some(items.into_values().collect())
}

/// A page may link to it, so it must not be a script.
fn is_url(text: &str) -> bool {
    url::Url::parse(text).is_ok_and(|it| !it.cannot_be_a_base() && it.scheme() != "javascript")
}

pub fn is_email(text: &str) -> bool {
    let (name, host) = text.trim().split_once('@').unwrap_or_default();
    !name.is_empty() && !host.is_empty() && !host.contains([' ', '@'])
}

fn metadata(key: &str, value: &Value, parent: &str) -> Result<(String, Value)> {
    let param = format!("{parent}[{}]", quoted(key));
    let value = convert(&Text, value, &param)?;
    if key.chars().count() > 40 || value.as_str().is_some_and(|it| it.chars().count() > 500) {
        return Err(refusals::LONG_METADATA.at(&param, &[]));
    }
    Ok((key.to_owned(), value))
}

/// Gives an unchecked parameter the types that Stripe's names imply.
fn guessed(name: &str, value: &Value) -> Value {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    let is_number = is_among("amount count date length maximum minimum", last_word);
    let is_switch = name == "optional" || name.starts_with("enable") || name.starts_with("allow_");
    let typed = value.as_str().and_then(|it| it.to_lowercase().parse().ok());
    match (as_items(value).unwrap_or_default().as_slice(), typed) {
        ([], _) if value.is_object() => entries(value)
            .map(|it| (it.0, guessed(it.0, it.1)))
            .collect(),
        ([], Some(Value::Number(number))) if is_number && number.is_i64() => number.into(),
        ([], Some(Value::Bool(switch))) if is_switch => switch.into(),
        ([], _) => Some(value).filter(|it| *it != "").cloned().into(),
        (items, _) => items.iter().map(|it| guessed(name, it)).collect(),
    }
}
