//! The `search` routes and their query language. As at Stripe, what is new is not found at once.

use std::time::Duration;

use super::lists::Page;
use crate::stripe::prelude::*;

pub const PARAMS: Params = &[("query! page", Text), ("limit", Int(1))];

/// On the business's clock. Stripe promises only that it is usually under a minute.
const LAG: Duration = Duration::from_secs(30);

const MAX_CLAUSES: usize = 10;
const OPERATORS: [&str; 6] = [">=", "<=", ":", "~", ">", "<"];

#[derive(Default)]
struct Clause {
    is_negated: bool,
    field: String,
    /// The key, if the field is `metadata`.
    key: Option<String>,
    operator: &'static str,
    /// In small letters. It is empty for `null`.
    value: String,
}

/// `fields` are those that may be searched, beside `metadata`.
pub async fn run(books: &mut Books, kind: &Kind, fields: &str, input: &Value) -> Result<Value> {
    let query = parse(input.string("query"));
    let (clauses, needs_all) = query.ok_or_else(|| refusals::UNREADABLE_QUERY.with(&[]))?;
    let is_unknown = |it: &&Clause| it.key.is_none() && !is_among(fields, &it.field);
    if let Some(Clause { field, .. }) = clauses.iter().find(is_unknown) {
        return Err(refusals::UNSEARCHABLE.with(&[&errors::quoted(field), &fields]));
    }
    let times = books.listed_until.into_iter().chain([books.now() - LAG]);
    books.listed_until = times.min();
    let trace = clauses.iter().find_map(Clause::trace).filter(|_| needs_all);
    let pick = |document: &str| {
        if trace.is_some_and(|it| !document.to_lowercase().contains(it)) {
            return Ok(None);
        }
        let object: Object = serde_json::from_str(document)?;
        let met = clauses.iter().filter(|it| it.holds_for(&object)).count();
        Ok((met == clauses.len() || (met > 0 && !needs_all)).then(|| object.show()))
    };
    let paging = json!({"limit": input.at("limit"), "starting_after": input.at("page")});
    let page = Page::read::<Object>(books, kind.filter(&Value::Null), &paging, &pick).await?;
    let last = page.data.last().filter(|_| page.has_more);
    Ok(json!({
        "object": "search_result", "data": page.data, "has_more": page.has_more,
        "next_page": last.map(|it| it.at("id")), "url": format!("{}/search", kind.path),
    }))
}

/// Its clauses, and whether all of them must hold.
fn parse(query: &str) -> Option<(Vec<Clause>, bool)> {
    let mut rest = query.trim();
    let (mut clauses, mut ors) = (vec![Clause::take(&mut rest)?], 0);
    while !rest.is_empty() && clauses.len() < MAX_CLAUSES {
        let (word, after) = rest.trim_start().split_once(' ').unwrap_or_default();
        let word = word.to_ascii_uppercase();
        if is_among("AND OR", &word) {
            rest = after;
        }
        ors += usize::from(word == "OR");
        clauses.push(Clause::take(&mut rest)?);
    }
    (rest.is_empty() && [0, clauses.len() - 1].contains(&ors)).then_some((clauses, ors == 0))
}

impl Clause {
    /// Takes one from the start of `rest`.
    fn take(rest: &mut &str) -> Option<Self> {
        let (mut clause, text) = (Self::default(), rest.trim_start());
        let (field, after) = text.split_at_checked(text.find([':', '~', '<', '>', '['])?)?;
        (clause.is_negated, *rest) = (field.starts_with('-'), after);
        field.trim_start_matches('-').clone_into(&mut clause.field);
        if clause.field == "metadata" {
            *rest = rest.strip_prefix('[')?;
            clause.key = Some(take_quoted(rest)?);
            *rest = rest.strip_prefix(']')?;
        }
        clause.operator = OPERATORS.into_iter().find(|it| rest.starts_with(it))?;
        *rest = rest.strip_prefix(clause.operator)?.trim_start();
        if rest.starts_with(['"', '\'']) {
            clause.value = take_quoted(rest)?.to_lowercase();
        } else {
            let word;
            (word, *rest) = rest.split_once(' ').unwrap_or((rest, ""));
            if !word.eq_ignore_ascii_case("null") {
                clause.value = word.parse::<i64>().ok()?.to_string();
            }
        }
        Some(clause)
    }

    /// A text that a stored match must have, which spares parsing most documents.
    fn trace(&self) -> Option<&str> {
        let is_plain = !self
            .value
            .contains(|it: char| it.is_control() || "\"\\".contains(it));
        let is_stored = self.key.is_some() || self.field == "email";
        (is_plain && is_stored && !self.is_negated).then_some(&self.value)
    }

    fn holds_for(&self, object: &Object) -> bool {
        let found = object.at(&self.field);
        let text = match self.key.as_ref().map_or(Some(found), |key| found.get(key)) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.to_lowercase(),
            Some(other) => other.to_string(),
        };
        let holds = match (self.operator, found.as_i64(), self.value.parse::<i64>()) {
            (":", ..) => text == self.value,
            ("~", ..) => text.contains(&self.value),
            (">", Some(found), Ok(wanted)) => found > wanted,
            (">=", Some(found), Ok(wanted)) => found >= wanted,
            ("<", Some(found), Ok(wanted)) => found < wanted,
            ("<=", Some(found), Ok(wanted)) => found <= wanted,
            _ => false,
        };
        holds != self.is_negated
    }
}

/// Takes a text in either kind of quotes, in which a backslash escapes the next character.
fn take_quoted(rest: &mut &str) -> Option<String> {
    let (mut characters, mut text) = (rest.chars(), String::new());
    let quote = characters.next().filter(|it| "'\"".contains(*it))?;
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
