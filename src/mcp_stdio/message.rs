//! One JSON-RPC message from the host: the headers that HTTP wants with it, and its answer.

use actix_web::web::Bytes;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::StatusCode;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use serde_json::{Value, json};

use super::lines::MAX_LINE;
use crate::client::NoAnswer;

/// What the official clients themselves raise when a connection closes under a call.
const CONNECTION_CLOSED: i32 = -32_000;
const INVALID_REQUEST: i32 = -32_600;
const INTERNAL_ERROR: i32 = -32_603;

pub struct Message {
    pub bytes: Bytes,
    /// Null if it is not JSON. The server says what is wrong with it.
    json: Value,
}

impl Message {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
            bytes: bytes.into(),
        }
    }

    /// Null if it has none.
    pub fn id(&self) -> &Value {
        self.json.get("id").unwrap_or(&Value::Null)
    }

    fn text(&self, pointer: &str) -> Option<&str> {
        self.json.pointer(pointer)?.as_str()
    }

    /// The id of the call that it cancels.
    pub fn cancels(&self) -> Option<&Value> {
        let is_cancel = self.text("/method") == Some("notifications/cancelled");
        let id = self.json.pointer("/params/requestId");
        id.filter(|id| is_cancel && !id.is_null())
    }

    /// Over HTTP, these parts of a message must be in its headers too.
    pub fn headers(&self, agreed_revision: Option<&str>) -> HeaderMap {
        let method = self.text("/method");
        let revision = self.text("/params/_meta/io.modelcontextprotocol~1protocolVersion");
        let revision = revision.or(agreed_revision);
        let name = ["/params/name", "/params/uri", "/params/taskId"].map(|it| self.text(it));
        let name = name.into_iter().flatten().next().map(|name| {
            if name.bytes().all(|it| it.is_ascii_graphic() && it != b'=') {
                name.to_owned()
            } else {
                format!("=?base64?{}?=", BASE64_STANDARD.encode(name))
            }
        });
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        for (header, value) in [
            ("mcp-method", method),
            ("mcp-name", name.as_deref()),
            (
                "mcp-protocol-version",
                revision.filter(|_| method != Some("initialize")),
            ),
        ] {
            if let Some(Ok(value)) = value.map(HeaderValue::from_str) {
                headers.insert(header, value);
            }
        }
        headers
    }

    /// What the host is told. A notification gets nothing, whatever became of it.
    pub fn answer(&self, outcome: Result<(StatusCode, Bytes), NoAnswer>) -> Option<Value> {
        if self.text("/method").is_some() && self.json.get("id").is_none() {
            return None;
        }
        let failure = |code, message: &str| Some(error(self.id(), code, message));
        let (status, body) = match outcome {
            Ok((StatusCode::ACCEPTED, _)) => return None,
            Ok(answer) => answer,
            Err(NoAnswer::NotSent(cause)) => return failure(CONNECTION_CLOSED, &cause),
            // The same words whether or not the call ran, or the agent would know too much.
            Err(NoAnswer::Lost(_)) => {
                return failure(
                    CONNECTION_CLOSED,
                    "Connection closed before the answer came.",
                );
            }
        };
        let mut answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        if let Some(members) = answer
            .as_object_mut()
            .filter(|it| it.contains_key("jsonrpc"))
        {
            // HTTP pairs an answer with its call even if the server could not read the id.
            members.insert("id".to_owned(), self.id().clone());
            return Some(answer);
        }
        let code = if status.is_client_error() {
            INVALID_REQUEST
        } else {
            INTERNAL_ERROR
        };
        match answer.pointer("/error/message") {
            Some(Value::String(message)) => failure(code, message),
            _ => failure(code, &format!("The server answered {status}.")),
        }
    }
}

/// The answer to a line that was not read, and so has no id.
pub fn too_long() -> Value {
    let message = format!("A line must be at most {} MiB.", MAX_LINE >> 20);
    error(&Value::Null, INVALID_REQUEST, &message)
}

fn error(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}
