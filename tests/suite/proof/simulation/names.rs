//! Which of the server's ids goes with which of the model's names.

use std::collections::HashMap;

use serde_json::Value;

use super::step::{MISSING, Name};

#[derive(Default)]
pub struct Names {
    ids: HashMap<Name, String>,
    names: HashMap<String, Name>,
}

impl Names {
    pub fn id(&self, name: &str) -> &str {
        if name == MISSING {
            MISSING
        } else {
            &self.ids[name]
        }
    }

    pub fn name(&self, id: &str) -> Option<&Name> {
        self.names.get(id)
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// Pairs them, unless either already has another partner.
    pub fn bind(&mut self, name: &str, id: &str) -> bool {
        if !self.ids.contains_key(name) && !self.names.contains_key(id) {
            self.ids.insert(name.to_owned(), id.to_owned());
            self.names.insert(id.to_owned(), name.to_owned());
        }
        self.name(id).is_some_and(|known| known == name)
    }

    /// Whether `actual` has all that `expected` has. A name takes the first id that it meets.
    pub fn matches(&mut self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Object(members), Value::Object(_)) => members
                .iter()
                .all(|(member, value)| self.matches(value, &actual[member])),
            (Value::String(name), Value::String(id)) if name.contains('#') => self.bind(name, id),
            _ => expected == actual,
        }
    }
}
