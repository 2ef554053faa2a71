//! What a call answers, whatever carries it. A replay is this value, stored.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::primitives::error::{Detail, Error, Result};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub status: u16,
    /// The exact bytes. A 204 has none.
    pub body: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// The error's code, if this is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip)]
    pub retry_after: Option<u32>,
    #[serde(skip)]
    pub replayed: bool,
}

/// The body of every error.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Error")]
struct ErrorBody {
    error: Problem,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// What to branch on.
    pub code: String,
    /// The cause and the fix, for people.
    pub message: String,
    pub details: Vec<Detail>,
}

impl Answer {
    pub fn success(status: u16, body: Option<Box<RawValue>>, location: Option<String>) -> Self {
        Self {
            status,
            body,
            location,
            code: None,
            retry_after: None,
            replayed: false,
        }
    }

    pub fn text(&self) -> &str {
        self.body.as_deref().map_or("", RawValue::get)
    }
}

/// How an API writes its errors.
pub struct ErrorShape {
    /// What its responses and examples are named with in the spec, to tell them from others'.
    pub spec_prefix: &'static str,
    pub write: fn(status: u16, Problem) -> Value,
    pub read: fn(body: &str) -> Option<Problem>,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

impl ErrorShape {
    pub const OURS: Self = Self {
        spec_prefix: "",
        write: |_, error| json!(ErrorBody { error }),
        read: |body| Some(serde_json::from_str::<ErrorBody>(body).ok()?.error),
        schema: SchemaGenerator::subschema_for::<ErrorBody>,
    };

    pub fn answer(&self, error: Error) -> Answer {
        let code = error.code.to_string();
        self.answer_as(error, code)
    }

    /// An error under a code of the caller's choosing, as a fault may ask for.
    pub fn answer_as(&self, error: Error, code: String) -> Answer {
        let problem = Problem {
            code: code.clone(),
            message: error.message,
            details: error.details,
        };
        let body = to_raw_value(&(self.write)(error.status, problem)).ok();
        Answer {
            code: Some(code),
            retry_after: error.retry_after,
            ..Answer::success(error.status, body, None)
        }
    }

    /// What an answer in this shape says went wrong.
    pub fn problem(&self, answer: &Answer) -> Result<Problem> {
        (self.read)(answer.text()).ok_or_else(|| Error::internal("an error's body is unreadable"))
    }
}
