//! Whether a record has what was typed.

use std::collections::HashSet;

use rust_decimal::Decimal;
use serde_json::Value;

use super::folding::{fold, unquoted};
use crate::dashboard::view::fields;
use crate::primitives::money;

/// Fewer characters are in too many ids by chance.
const SHORTEST_ID_PART: usize = 4;

/// The texts that a search looks through, beside those in `metadata`.
const WORDS: &[&str] = &[
    "name",
    "email",
    "memo",
    "invoiceNumber",
    "reference",
    "externalId",
    "last4",
    "url",
    "description",
    "merchant_name",
    "cardholder_name",
    "client_reference",
    "client_reference_id",
    "receipt_email",
    "nickname",
    "lookup_key",
];

const AMOUNTS: [&str; 5] = [
    "amount",
    "amountRemaining",
    "total",
    "amount_total",
    "unit_amount",
];

/// The fields in which a record names its contact or its customer.
const PARTIES: [&str; 2] = ["contactId", "customer"];

pub struct Wanted {
    /// Folded.
    pub words: String,
    amount: Option<Decimal>,
    invoice_number: Option<i64>,
    /// A match has one of these in its JSON, so most records need no parsing.
    traces: Vec<String>,
    /// The contacts or customers that have the words. Their records match too.
    pub parties: HashSet<String>,
}

impl Wanted {
    pub fn new(typed: &str) -> Self {
        let words = fold(unquoted(typed));
        let amount = number_in(unquoted(typed)).map(|it| it.normalize());
        let invoice_number = words.trim_start_matches('#').parse().ok();
        let cents = amount.and_then(|it| Some(it.checked_mul(Decimal::ONE_HUNDRED)?.normalize()));
        let quoted = Value::from(words.as_str()).to_string();
        let traces = [
            quoted.get(1..quoted.len() - 1).map(str::to_owned),
            amount.map(|it| format!(r#"amount":"{it}"#)),
            cents.map(|it| format!(r#"amount":{it}"#)),
            cents.map(|it| format!(r#"amount":-{it}"#)),
            cents.map(|it| format!(r#"total":{it}"#)),
            cents.map(|it| format!(r#"remaining":{it}"#)),
            invoice_number.map(|it| format!(r#""number":{it}"#)),
        ];
        Self {
            words,
            amount,
            invoice_number,
            traces: traces.into_iter().flatten().collect(),
            parties: HashSet::new(),
        }
    }

    pub fn may_be_part_of_an_id(&self) -> bool {
        let is_of_an_id = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        self.words.len() >= SHORTEST_ID_PART && self.words.bytes().all(is_of_an_id)
    }

    /// `kind` is what all ids of its collection start with, which says nothing of this one.
    pub fn is_in_id(&self, id: &str, kind: &str) -> bool {
        self.may_be_part_of_an_id() && !kind.contains(&self.words) && fold(id).contains(&self.words)
    }

    /// False only if the record that this JSON holds cannot match.
    pub fn may_be_in(&self, document: &str) -> bool {
        let names_a_party = |field| {
            let id = document.split_once(&format!(r#""{field}":""#));
            let id = id.and_then(|(_, rest)| rest.split('"').next());
            id.is_some_and(|id| self.parties.contains(id))
        };
        let folded = fold(document);
        self.traces.iter().any(|it| folded.contains(it))
            || (!self.parties.is_empty() && PARTIES.into_iter().any(names_a_party))
    }

    pub fn is_in(&self, record: &Value) -> bool {
        let has_words = |value: &Value| {
            value
                .as_str()
                .is_some_and(|it| !self.words.is_empty() && fold(it).contains(&self.words))
        };
        let has_it = |(field, value): (&String, &Value)| match (field.as_str(), value) {
            (field, _) if AMOUNTS.contains(&field) => {
                // Nearly every bill ends with nothing remaining.
                self.amount.is_some_and(|it| !it.is_zero())
                    && self.amount == number_in(&fields::amount(record, field))
            }
            ("number", _) => self.invoice_number.is_some_and(|number| value == number),
            ("metadata", Value::Object(entries)) => entries.values().any(has_words),
            (field, Value::String(id)) if PARTIES.contains(&field) => self.parties.contains(id),
            (field, Value::String(_)) => WORDS.contains(&field) && has_words(value),
            (_, Value::Array(lines)) => lines.iter().any(|line| self.is_in(line)),
            (_, nested) => self.is_in(nested),
        };
        record.as_object().into_iter().flatten().any(has_it)
    }
}

/// Of `-$1,200.50` or `12.00 EUR`.
fn number_in(sum: &str) -> Option<Decimal> {
    let is_currency =
        |word: &str| word.len() == 3 && word.bytes().all(|it| it.is_ascii_alphabetic());
    let number = sum
        .rsplit_once(' ')
        .filter(|it| is_currency(it.1))
        .map_or(sum, |it| it.0);
    let digits = number.replace(['$', ','], "");
    money::decimal_of(&digits.trim_start_matches('-').into())
}
