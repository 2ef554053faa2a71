//! What a call answers, whatever carries it. A replay is this value, stored.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::primitives::error::{Detail, Error};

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
pub struct ErrorBody {
    pub error: Problem,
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

    /// An error under a code of the caller's choosing, as a fault may ask for.
    pub fn failure(error: Error, code: String) -> Self {
        let problem = Problem {
            code: code.clone(),
            message: error.message,
            details: error.details,
        };
        Self {
            code: Some(code),
            retry_after: error.retry_after,
            ..Self::success(
                error.status,
                to_raw_value(&ErrorBody { error: problem }).ok(),
                None,
            )
        }
    }

    pub fn text(&self) -> &str {
        self.body.as_deref().map_or("", RawValue::get)
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let code = error.code.to_string();
        Self::failure(error, code)
    }
}
