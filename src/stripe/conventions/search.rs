//! The `search` routes and their query language. As at Stripe, what is new is not found at once.

use std::time::Duration;

use serde_json::{Value, json};

use super::errors;
use super::lists::Page;
use super::params::{Params, Shape, is_among};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};
use crate::stripe::objects::kinds::Kind;
use crate::stripe::objects::{Members, Object};

pub const PARAMS: Params = &[("query! page", Shape::Text), ("limit", Shape::Int(1))];

/// On the business's clock. Stripe promises only that it is usually under a minute.
const LAG: Duration = Duration::from_secs(30);

const MAX_CLAUSES: usize = 10;
const OPERATORS: [&str; 7] = [">=", "<=", ":", "~", ">", "<", "="];

struct Clause {
    is_negated: bool,
    field: String,
    /// The key, if the field is `metadata`.
    key: Option<String>,
    operator: &'static str,
    /// In small letters. None is `null`.
    value: Option<String>,
}

struct Query {
    clauses: Vec<Clause>,
    needs_all: bool,
}

/// `fields` are those that may be searched, beside `metadata`.
pub async fn run(
    books: &mut Books,
    kind: &'static Kind,
    fields: &str,
    input: &Value,
) -> Result<Value> {
    let query = Query::parse(input.text("query").unwrap_or_default(), fields)?;
    let indexed_until = books.now() - LAG;
    books.listed_until = Some(
        books
            .listed_until
            .map_or(indexed_until, |it| it.min(indexed_until)),
    );
    let pick = |document: &str| {
        if !query.may_match(document) {
            return Ok(None);
        }
        let object: Object = serde_json::from_str(document)?;
        Ok(query.matches(&object).then(|| object.show()))
    };
    let paging = json!({"limit": input.at("limit"), "starting_after": input.at("page")});
    let Page { data, has_more } =
        Page::read::<Object>(books, kind.filter(None), &paging, &pick).await?;
    let next_page = data.last().filter(|_| has_more).map(|it| it.at("id"));
    let url = format!("{}/search", kind.path);
    Ok(
        json!({"object": "search_result", "data": data, "has_more": has_more, "next_page": next_page, "url": url}),
    )
}

fn refusal(problem: &str) -> Error {
    errors::invalid("query", format!("The search query {problem}."))
}

impl Query {
    fn parse(text: &str, fields: &str) -> Result<Self> {
        let (mut rest, mut clauses, mut joiners) = (text.trim(), Vec::new(), Vec::new());
        loop {
            let unreadable = || {
                refusal("must be clauses such as email:'a@example.com' or metadata['order']:'7'")
            };
            let clause = Clause::parse(&mut rest).ok_or_else(unreadable)?;
            if clause.key.is_none() && !is_among(fields, &clause.field) {
                let (field, fields) = (errors::quoted(&clause.field), fields.replace(' ', ", "));
                return Err(refusal(&format!(
                    "names `{field}`. It may name {fields} and metadata"
                )));
            }
            clauses.push(clause);
            rest = rest.trim_start();
            if rest.is_empty() {
                break;
            }
            let (word, after) = rest.split_once(' ').unwrap_or_default();
            joiners.push(word.eq_ignore_ascii_case("or"));
            if word.eq_ignore_ascii_case("or") || word.eq_ignore_ascii_case("and") {
                rest = after.trim_start();
            }
        }
        match (joiners.contains(&true), joiners.contains(&false)) {
            _ if clauses.len() > MAX_CLAUSES => Err(refusal("may have at most 10 clauses")),
            (true, true) => Err(refusal("cannot have both AND and OR")),
            (has_or, _) => Ok(Self {
                clauses,
                needs_all: !has_or,
            }),
        }
    }

    /// Spares parsing most documents: a match has each plain value that it needs somewhere in its text.
    fn may_match(&self, document: &str) -> bool {
        let is_plain = |text: &&str| {
            text.bytes()
                .all(|it| it.is_ascii_alphanumeric() || b"-_@. ".contains(&it))
        };
        let needs_text = |it: &&Clause| {
            self.needs_all && !it.is_negated && (it.key.is_some() || it.field == "email")
        };
        let mut needed = self
            .clauses
            .iter()
            .filter(needs_text)
            .filter_map(|it| it.value.as_deref());
        needed
            .find(is_plain)
            .is_none_or(|text| document.to_lowercase().contains(text))
    }

    fn matches(&self, object: &Object) -> bool {
        let mut results = self
            .clauses
            .iter()
            .map(|it| it.holds_for(object) != it.is_negated);
        if self.needs_all {
            results.all(|it| it)
        } else {
            results.any(|it| it)
        }
    }
}

impl Clause {
    /// Takes one from the start of `rest`.
    fn parse(rest: &mut &str) -> Option<Self> {
        let is_negated = rest.starts_with('-');
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let end = unsigned.find(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c))?;
        let (field, after) = unsigned.split_at_checked(end)?;
        *rest = after;
        let mut key = None;
        if field == "metadata" {
            *rest = rest.strip_prefix('[')?;
            key = Some(take_quoted(rest)?);
            *rest = rest.strip_prefix(']')?;
        }
        let operator = OPERATORS.into_iter().find(|it| rest.starts_with(it))?;
        *rest = rest.strip_prefix(operator)?.trim_start();
        let value = if rest.starts_with(['"', '\'']) {
            Some(take_quoted(rest)?.to_lowercase())
        } else {
            let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
            *rest = after;
            match word.to_lowercase().as_str() {
                "null" => None,
                word => Some(word.parse::<i64>().ok()?.to_string()),
            }
        };
        let field = field.to_owned();
        Some(Self {
            is_negated,
            field,
            key,
            operator,
            value,
        })
    }

    fn holds_for(&self, object: &Object) -> bool {
        let found = object.at(&self.field);
        let found = self.key.as_ref().map_or(Some(found), |key| found.get(key));
        let found = found.filter(|it| !it.is_null() && *it != "");
        let (Some(found), Some(wanted)) = (found, &self.value) else {
            return found.is_none() && self.value.is_none();
        };
        let text = found
            .as_str()
            .map_or_else(|| found.to_string(), str::to_lowercase);
        let order = found
            .as_i64()
            .zip(wanted.parse().ok())
            .map(|(found, wanted)| found.cmp(&wanted));
        match self.operator {
            "~" => text.contains(wanted),
            ">" => order.is_some_and(std::cmp::Ordering::is_gt),
            ">=" => order.is_some_and(std::cmp::Ordering::is_ge),
            "<" => order.is_some_and(std::cmp::Ordering::is_lt),
            "<=" => order.is_some_and(std::cmp::Ordering::is_le),
            _ => text == *wanted,
        }
    }
}

/// Takes a text in either kind of quotes, in which a backslash escapes the next character.
fn take_quoted(rest: &mut &str) -> Option<String> {
    let mut characters = rest.chars();
    let (quote, mut text) = (
        characters.next().filter(|it| "'\"".contains(*it))?,
        String::new(),
    );
    loop {
        match characters.next()? {
            '\\' => text.push(characters.next()?),
            end if end == quote => break,
            plain => text.push(plain),
        }
    }
    *rest = characters.as_str();
    Some(text)
}
