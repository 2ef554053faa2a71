//! What goes into a statement and what comes out: integers and text, the types both databases share.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// A null keeps its type, because Postgres asks for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Int(Option<i64>),
    Text(Option<String>),
}

/// A document's text, in a buffer that seldom has to grow.
pub fn document(value: &impl Serialize) -> Result<String> {
    let mut text = Vec::with_capacity(1024);
    serde_json::to_writer(&mut text, value)?;
    String::from_utf8(text).map_err(Error::internal)
}

/// The values of `$1`, `$2`, …
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::db::Value::from($value)),*] };
}
pub(crate) use params;

macro_rules! converts {
    ($($type:ty => $variant:ident($convert:expr)),* $(,)?) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$type>> for Value {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )*};
}

converts! {
    i64 => Int(i64::from),
    bool => Int(i64::from),
    Timestamp => Int(Timestamp::millis),
    String => Text(String::from),
    &str => Text(String::from),
}

impl<T> From<&Id<T>> for Value {
    fn from(id: &Id<T>) -> Self {
        id.as_str().into()
    }
}

/// One row of a result. Each call takes the next column.
pub struct Row(std::vec::IntoIter<Value>);

impl Row {
    pub(super) fn new(columns: Vec<Value>) -> Self {
        Self(columns.into_iter())
    }

    pub fn value(&mut self) -> Result<Value> {
        self.0.next().ok_or_else(|| expected("a value"))
    }

    pub fn optional_int(&mut self) -> Result<Option<i64>> {
        match self.0.next() {
            Some(Value::Int(number)) => Ok(number),
            _ => Err(expected("an integer")),
        }
    }

    pub fn int(&mut self) -> Result<i64> {
        self.optional_int()?.ok_or_else(|| expected("a value"))
    }

    pub fn optional_time(&mut self) -> Result<Option<Timestamp>> {
        Ok(self.optional_int()?.map(Timestamp::from_millis))
    }

    pub fn time(&mut self) -> Result<Timestamp> {
        self.int().map(Timestamp::from_millis)
    }

    pub fn text(&mut self) -> Result<String> {
        match self.0.next() {
            Some(Value::Text(Some(text))) => Ok(text),
            _ => Err(expected("text")),
        }
    }

    pub fn document<T: DeserializeOwned>(&mut self) -> Result<T> {
        Ok(serde_json::from_str(&self.text()?)?)
    }
}

fn expected(what: &str) -> Error {
    Error::internal(format_args!("a stored column does not hold {what}"))
}
