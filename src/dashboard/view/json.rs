//! Reading the API's answers, and showing them as they are.

use maud::{Markup, html};
use serde_json::Value;

/// A member that is missing, or of another type, reads as empty. `a.b` is a member of `a`.
pub trait Members {
    fn member(&self, name: &str) -> &Value;

    fn text(&self, name: &str) -> &str {
        self.member(name).as_str().unwrap_or_default()
    }

    /// The first of `a|b|c` that has a value.
    fn first_field<'c>(&self, choices: &'c str) -> Option<&'c str> {
        choices
            .split('|')
            .find(|it| !self.member(it).is_null() && self.member(it) != "")
    }

    fn first_of(&self, choices: &str) -> &Value {
        self.first_field(choices)
            .map_or(&Value::Null, |it| self.member(it))
    }

    fn items(&self, name: &str) -> &[Value] {
        self.member(name).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Members for Value {
    fn member(&self, name: &str) -> &Value {
        let found = name.split('.').try_fold(self, |it, step| match it {
            Value::Array(items) => items.get(step.parse::<usize>().ok()?),
            _ => it.get(step),
        });
        found.unwrap_or(&Value::Null)
    }
}

pub fn block(value: &Value) -> Markup {
    html! { pre.json tabindex="0" { (coloured(value, 0)) } }
}

fn coloured(value: &Value, depth: usize) -> Markup {
    let (open, close, members): (_, _, Vec<_>) = match value {
        Value::Array(items) => ("[", "]", items.iter().map(|item| (None, item)).collect()),
        Value::Object(members) => (
            "{",
            "}",
            members.iter().map(|(name, it)| (Some(name), it)).collect(),
        ),
        Value::String(_) => return html! { span.string { (value.to_string()) } },
        _ => return html! { span.literal { (value.to_string()) } },
    };
    html! {
        (open)
        @for (index, (name, member)) in members.iter().enumerate() {
            @if index > 0 { "," }
            "\n" ("  ".repeat(depth + 1))
            @if let Some(name) = name { (Value::from(name.as_str()).to_string()) ": " }
            (coloured(member, depth + 1))
        }
        @if !members.is_empty() { "\n" ("  ".repeat(depth)) }
        (close)
    }
}
