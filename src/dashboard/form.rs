//! From a posted form to an operation's arguments.

use std::collections::BTreeMap;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Map, Value, json};

use super::collections::{self, Collection};
use super::offers::{Field, Offer};
use super::viewer::Arguments;
use crate::primitives::error::Detail;
use crate::primitives::money::{Currency, decimal_of};
use crate::primitives::text::excerpt;

/// A field of this name holds a JSON object of several arguments.
pub const JSON_FIELD: &str = "with";

const MISSING: &str = "is required";

#[derive(Default)]
pub struct Form {
    pub operation: String,
    pub key: Option<String>,
    pub arguments: Arguments,
    /// The arguments that take an id, with the name or the id that was typed for each.
    pub named: BTreeMap<String, (&'static Collection, String)>,
    /// What is wrong with its fields, under the names that the operation has for them.
    pub mistakes: Vec<Detail>,
    /// The place on the form of each line that is sent. A blank line leaves a gap.
    line_places: Vec<String>,
}

impl Form {
    /// A field named `text:a.b`, `list:a.b` or `USD:a.b` has that type. One named `contacts:a` names
    /// one of that collection. A bare name holds JSON or else text, and is left out if blank.
    pub fn read(body: &[u8]) -> Self {
        let (mut form, mut typed) = (Self::default(), Map::new());
        for (name, value) in form_urlencoded::parse(body) {
            match (&*name, serde_json::from_str(&value)) {
                // Of two with one name the later counts, so a blank can stand in for no choice.
                _ if name.contains(':') => drop(typed.insert(name.into(), value.trim().into())),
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
        let mut lines = Map::new();
        for (name, text) in &typed {
            let (kind, path) = name.split_once(':').unwrap_or_default();
            let text = text.as_str().unwrap_or_default();
            let in_line = path
                .strip_prefix("lineItems.")
                .and_then(|it| it.split_once('.'));
            match in_line {
                Some((place, member)) => {
                    if let Value::Object(line) = lines.entry(place).or_insert_with(|| json!({})) {
                        line.extend((!text.is_empty()).then(|| (member.to_owned(), text.into())));
                    }
                }
                None => form.take(kind, path, text),
            }
        }
        if !lines.is_empty() {
            form.take_lines(&lines);
        }
        form
    }

    /// What the pages call the field that this argument comes from.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        let mut fields = collections::offers_of(&self.operation).flat_map(|it| it.fields);
        fields.find(|it| it.name == name)
    }

    /// Where the line that the operation counts as `index` is on the form.
    pub fn place_of_line(&self, index: usize) -> Option<&str> {
        self.line_places.get(index).map(String::as_str)
    }

    fn take(&mut self, kind: &str, path: &str, text: &str) {
        if text.is_empty() {
            let is_edit = collections::offers_of(&self.operation).any(Offer::is_edit);
            if self.field(path).is_some_and(|it| it.is_required) {
                self.refuse(path, MISSING);
            } else if is_edit && !path.contains('.') {
                self.set(path, Value::Null);
            }
        } else if let Some(collection) = collections::at(kind) {
            self.named.insert(path.into(), (collection, text.into()));
        } else {
            match value_of(kind, text) {
                Ok(value) => self.set(path, value),
                Err(problem) => self.refuse(path, &problem),
            }
        }
    }

    /// A line with no item and no price is blank, and one with no quantity has one.
    fn take_lines(&mut self, typed: &Map<String, Value>) {
        let mut lines = Vec::new();
        for (place, line) in typed {
            let text = |member| line.get(member).and_then(Value::as_str);
            let (description, price) = (text("description"), text("unitPrice"));
            if description.or(price).is_none() {
                continue;
            }
            let path = |member| format!("lineItems[{}].{member}", lines.len());
            if description.is_none() {
                self.refuse(&path("description"), MISSING);
            }
            let price = price.map_or(Err(MISSING.to_owned()), |it| minor_units(it, Currency::USD));
            if let Err(problem) = &price {
                self.refuse(&path("unitPrice"), problem);
            }
            let quantity = text("quantity").unwrap_or("1");
            lines.push(
                json!({"description": description, "quantity": quantity, "unitPrice": price.ok()}),
            );
            self.line_places.push(place.clone());
        }
        if lines.is_empty() {
            self.refuse("lineItems", "need at least one line");
        }
        self.arguments.insert("lineItems".to_owned(), lines.into());
    }

    fn refuse(&mut self, path: &str, problem: &str) {
        let (field, message) = (excerpt(path, 64), problem.to_owned());
        self.mistakes.push(Detail { field, message });
    }

    fn set(&mut self, path: &str, value: Value) {
        let Some((parent, name)) = path.split_once('.') else {
            self.arguments.insert(path.to_owned(), value);
            return;
        };
        if let Value::Object(members) = self.arguments.entry(parent).or_insert_with(|| json!({})) {
            members.insert(name.to_owned(), value);
        }
    }
}

fn value_of(kind: &str, text: &str) -> Result<Value, String> {
    Ok(match Currency::from_code(kind) {
        Some(currency) => minor_units(text, currency)?.into(),
        None if kind == "list" => text.split(',').map(str::trim).collect(),
        None => text.into(),
    })
}

/// Of `12.50` or `$1,200`. It never rounds, and takes a comma only between thousands.
fn minor_units(text: &str, currency: Currency) -> Result<i64, String> {
    let number = text.trim_start_matches('$');
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_grouped = whole.split(',').skip(1).all(|it| it.len() == 3)
        && !fraction.contains(',')
        && !(whole.starts_with([',', '0']) && whole.contains(','));
    let units = decimal_of(&number.replace(',', "").into())
        .filter(|_| is_grouped)
        .and_then(|it| it.checked_mul(10_i64.pow(currency.digits()).into()));
    let units = units.filter(Decimal::is_integer).and_then(|it| it.to_i64());
    units.ok_or_else(|| {
        format!(
            "must be a sum such as {}",
            Decimal::new(1250, currency.digits())
        )
    })
}
