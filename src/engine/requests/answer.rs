//! What a call answers, whatever carries it. A replay is this value, stored.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use crate::primitives::error::{Code, Detail, Error, Result};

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
    /// Whether it is an error that its key now stores.
    #[serde(skip)]
    pub is_final: bool,
    /// Whether the call ran on a route that moves money, and moved none.
    #[serde(skip)]
    pub moved_nothing: bool,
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
    /// As in [`Error::members`].
    #[serde(skip)]
    pub members: Map<String, Value>,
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
            is_final: false,
            moved_nothing: false,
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
    /// The HTTP status of an error that has not been given another.
    pub status: fn(Code) -> u16,
    /// How the API reference explains one.
    pub meaning: fn(Code) -> String,
    pub write: fn(status: u16, Problem) -> Value,
    pub read: fn(body: &str) -> Option<Problem>,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

impl ErrorShape {
    pub const OURS: Self = Self {
        spec_prefix: "",
        status: Code::status,
        meaning: |code| format!("`{code}`: {}", code.meaning()),
        write: |_, error| json!(ErrorBody { error }),
        read: |body| Some(serde_json::from_str::<ErrorBody>(body).ok()?.error),
        schema: SchemaGenerator::subschema_for::<ErrorBody>,
    };

    pub fn answer(&self, error: Error) -> Answer {
        let code = error.code_name();
        self.answer_as(error, code)
    }

    /// An error under a code of the caller's choosing, as a fault may ask for.
    pub fn answer_as(&self, mut error: Error, code: String) -> Answer {
        if error.status == error.code.status() {
            error.status = (self.status)(error.code);
        }
        let problem = Problem {
            code: code.clone(),
            message: error.message,
            details: error.details,
            members: *error.members.unwrap_or_default(),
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
