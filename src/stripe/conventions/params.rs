//! A route's parameters as a table, and the check that turns a form's texts into typed values.
//!
//! An empty text becomes null, which unsets.

use serde_json::{Map, Value};
use url::Url;

use super::errors::{self, invalid, quoted};
use super::money;
use crate::primitives::error::{Error, Result};

/// Each row names one or more parameters of one shape. A `!` marks one that is required.
pub type Params = &'static [(&'static str, Shape)];

pub enum Shape {
    Text,
    /// A whole number, from this one up.
    Int(i64),
    Bool,
    /// Each of these words means true too.
    BoolOr(&'static str),
    Word(&'static str),
    Address,
    Currency,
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
    Missing(&'static str),
}

use Shape::{Hash, Int, Missing, Text, Whole};

const MAX_ITEMS: usize = 300;

pub const BOUNDS: Params = &[("gt gte lt lte", Int(i64::MIN))];
pub const METADATA: Params = &[("metadata", Shape::Metadata)];
pub const POSTAL_ADDRESS: Shape = Whole(&[("city country line1 line2 postal_code state", Text)]);
pub const SHIPPING: Shape = Whole(&[
    ("address!", POSTAL_ADDRESS),
    ("carrier name! phone tracking_number", Text),
]);
pub const BILLING_DETAILS: Shape = Hash(&[
    ("address", POSTAL_ADDRESS),
    ("email name phone tax_id", Text),
]);
pub const CONNECT: Shape = Missing("Connect");
pub const BILLING: Shape = Missing("Billing");

/// Each name of a table, with its shape and whether it is required.
pub fn each(groups: &[Params]) -> impl Iterator<Item = (&'static str, &'static Shape, bool)> {
    groups.iter().copied().flatten().flat_map(|(names, shape)| {
        let names = names.split_ascii_whitespace();
        names.map(move |name| (name.trim_end_matches('!'), shape, name.ends_with('!')))
    })
}

/// `parent` is the parameter that holds these, if one does.
pub fn check(
    groups: &[Params],
    given: &Map<String, Value>,
    parent: &str,
) -> Result<Map<String, Value>> {
    let within = |name: &str| match parent {
        "" => quoted(name),
        _ => format!("{parent}[{}]", quoted(name)),
    };
    let mut checked = Map::new();
    for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        let param = within(name);
        let Some((_, shape, is_required)) = each(groups).find(|it| it.0 == name) else {
            let message = format!("Received unknown parameter: {param}");
            return Err(invalid(&param, message).member("code", "parameter_unknown"));
        };
        match shape {
            Shape::Ignored => {}
            Missing(_) if value == "" || as_bool(value) == Some(false) => {}
            Missing(feature) => return Err(errors::missing(&param, feature)),
            _ if value == "" && is_required => return Err(errors::cannot_be_unset(&param)),
            _ => drop(checked.insert(name.clone(), convert(shape, value, &param)?)),
        }
    }
    match each(groups).find(|&(name, _, is_required)| is_required && !checked.contains_key(name)) {
        Some((name, ..)) => Err(errors::required(&within(name))),
        None => Ok(checked),
    }
}

fn convert(shape: &Shape, value: &Value, param: &str) -> Result<Value> {
    let wrong = |what: &str| {
        let given = value.as_str().map(|it| format!(": {}", quoted(it)));
        invalid(
            param,
            format!("Invalid {what}{}", given.unwrap_or_default()),
        )
    };
    let text = || as_text(value).ok_or_else(|| wrong("string"));
    let members = || value.as_object().ok_or_else(|| wrong("object"));
    Ok(match shape {
        Int(_) | Shape::Bool if value == "" => return Err(errors::cannot_be_unset(param)),
        _ if value == "" => Value::Null,
        Text => text()?.into(),
        &Int(least) => {
            let number = as_text(value).and_then(|it| it.parse::<i64>().ok());
            let not_one = |error: Error| error.member("code", "parameter_invalid_integer");
            match number.ok_or_else(|| not_one(wrong("integer")))? {
                number if number >= least => number.into(),
                _ => {
                    let message = format!("This value must be greater than or equal to {least}.");
                    return Err(not_one(invalid(param, message)));
                }
            }
        }
        Shape::BoolOr(words) if is_among(words, &text()?) => true.into(),
        Shape::Bool | Shape::BoolOr(_) => as_bool(value).ok_or_else(|| wrong("boolean"))?.into(),
        Shape::Word(words) if is_among(words, &text()?) => text()?.into(),
        Shape::Word(words) => {
            let words = words.replace(' ', ", ");
            return Err(invalid(
                param,
                format!("Invalid {param}: must be one of {words}"),
            ));
        }
        Shape::Address => match Url::parse(&text()?) {
            Ok(url) if !url.cannot_be_a_base() && url.scheme() != "javascript" => text()?.into(),
            _ => return Err(invalid(param, "Not a valid URL").member("code", "url_invalid")),
        },
        Shape::Currency => {
            let currency = money::currency(&text()?).ok_or_else(|| wrong("currency"))?;
            currency.code().to_ascii_lowercase().into()
        }
        Shape::Metadata => metadata(members()?, param)?,
        Shape::Range if value.is_object() => convert(&Hash(BOUNDS), value, param)?,
        Shape::Range => {
            let second = convert(&Int(i64::MIN), value, param)?;
            serde_json::json!({"gte": second, "lte": second})
        }
        Shape::List(item) => {
            let items = as_items(value).ok_or_else(|| wrong("array"))?;
            if items.len() > MAX_ITEMS {
                return Err(invalid(
                    param,
                    format!("{param} may have at most {MAX_ITEMS} items."),
                ));
            }
            let items = items.into_iter().enumerate().filter(|(_, it)| *it != "");
            let convert = |(index, it)| convert(item, it, &format!("{param}[{index}]"));
            items.map(convert).collect::<Result<_>>()?
        }
        Hash(params) => check(&[params], members()?, param)?.into(),
        Whole(params) => {
            let mut checked = check(&[params], members()?, param)?;
            for (name, ..) in each(&[params]) {
                checked.entry(name).or_insert(Value::Null);
            }
            checked.sort_keys();
            checked.into()
        }
        Shape::Echoed => guessed("", value),
        Shape::Ignored | Missing(_) => Value::Null,
    })
}

pub fn is_among(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|it| it == word)
}

/// A fixture and the dashboard give numbers as numbers.
fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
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
    let mut items = items.collect::<Option<Vec<_>>>()?;
    items.sort_by_key(|it| it.0);
    Some(items.into_iter().map(|it| it.1).collect())
}

fn metadata(members: &Map<String, Value>, param: &str) -> Result<Value> {
    let entry = |(key, value): (&String, &Value)| {
        let param = format!("{param}[{}]", quoted(key));
        let value = convert(&Text, value, &param)?;
        if key.chars().count() > 40 {
            Err(invalid(
                &param,
                "Metadata keys can have up to 40 characters.",
            ))
        } else if value.as_str().is_some_and(|it| it.chars().count() > 500) {
            Err(invalid(
                &param,
                "Metadata values can have up to 500 characters.",
            ))
        } else {
            Ok((key.clone(), value))
        }
    };
    members
        .iter()
        .map(entry)
        .collect::<Result<Map<_, _>>>()
        .map(Value::Object)
}

/// Gives an unchecked parameter the types that Stripe's names imply.
fn guessed(name: &str, value: &Value) -> Value {
    let ends = [
        "amount", "_count", "_date", "_length", "maximum", "minimum", "quantity",
    ];
    let is_number = ends.iter().any(|it| name.ends_with(it));
    let is_switch = name == "optional" || name.starts_with("enable") || name.starts_with("allow_");
    match (value, as_items(value)) {
        (_, Some(items)) if !items.is_empty() => {
            items.into_iter().map(|it| guessed(name, it)).collect()
        }
        (Value::Object(members), _) => Value::Object(
            members
                .iter()
                .map(|(name, it)| (name.clone(), guessed(name, it)))
                .collect(),
        ),
        (Value::String(text), _) if text.is_empty() => Value::Null,
        (Value::String(text), _) if is_number => text
            .parse::<i64>()
            .map_or_else(|_| value.clone(), Value::from),
        _ if is_switch => as_bool(value).map_or_else(|| value.clone(), Value::from),
        _ => value.clone(),
    }
}
