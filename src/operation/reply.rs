//! What an operation returns: a value for a 200, [`Created`] for a 201, [`NoContent`] for a 204.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::value::to_raw_value;

use crate::engine::records::Record;
use crate::engine::requests::answer::Answer;
use crate::primitives::error::Result;

pub trait Reply {
    const STATUS: u16;

    fn schema(generator: &mut SchemaGenerator) -> Option<Schema>;

    fn into_answer(self) -> Result<Answer>;
}

impl<T: Serialize + JsonSchema> Reply for T {
    const STATUS: u16 = 200;

    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        Some(generator.subschema_for::<T>())
    }

    fn into_answer(self) -> Result<Answer> {
        let body = Some(to_raw_value(&self)?);
        Ok(Answer::success(Self::STATUS, body, None))
    }
}

pub struct Created<T> {
    pub location: String,
    pub body: T,
}

impl<T: Record> Created<T> {
    /// A record that can be read under the path of its `collection`.
    pub fn within(collection: &str, record: T) -> Self {
        Self {
            location: format!("{collection}/{}", record.id()),
            body: record,
        }
    }
}

impl<T> Created<T> {
    pub fn map<U>(self, render: impl FnOnce(T) -> U) -> Created<U> {
        Created {
            location: self.location,
            body: render(self.body),
        }
    }
}

impl<T: Serialize + JsonSchema> Reply for Created<T> {
    const STATUS: u16 = 201;

    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        T::schema(generator)
    }

    fn into_answer(self) -> Result<Answer> {
        let body = Some(to_raw_value(&self.body)?);
        Ok(Answer::success(Self::STATUS, body, Some(self.location)))
    }
}

pub struct NoContent;

impl Reply for NoContent {
    const STATUS: u16 = 204;

    fn schema(_: &mut SchemaGenerator) -> Option<Schema> {
        None
    }

    fn into_answer(self) -> Result<Answer> {
        Ok(Answer::success(Self::STATUS, None, None))
    }
}
