//! Reading checked parameters and stored objects alike.

use serde_json::Value;

/// A path such as `card.last4` that leads nowhere, or to another type, reads as nothing.
pub trait Members {
    fn at(&self, path: &str) -> &Value;

    fn text(&self, path: &str) -> Option<&str> {
        self.at(path).as_str()
    }

    /// A text that is known to be there.
    fn string(&self, path: &str) -> &str {
        self.text(path).unwrap_or_default()
    }

    fn int(&self, path: &str) -> Option<i64> {
        self.at(path).as_i64()
    }

    /// An amount or a time that is known to be there.
    fn number(&self, path: &str) -> i64 {
        self.int(path).unwrap_or(0)
    }

    fn is(&self, path: &str) -> bool {
        self.at(path) == true
    }

    fn has(&self, path: &str) -> bool {
        !self.at(path).is_null()
    }

    fn items(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Members for Value {
    fn at(&self, path: &str) -> &Value {
        let found = path.split('.').try_fold(self, |it, name| it.get(name));
        found.unwrap_or(&Value::Null)
    }
}
