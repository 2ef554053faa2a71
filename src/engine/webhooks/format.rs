//! How a dialect's events are written and signed when they are sent.

use std::collections::BTreeMap;

use schemars::Schema;
use serde_json::{Value, json};

use super::signature::{self, Secret};
use crate::engine::records::events::Event;
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;

type Headers = BTreeMap<String, String>;

pub struct WebhookFormat {
    pub body: fn(&Event) -> Result<String>,
    /// The body's schema, for events of these types about one resource.
    pub schema: fn(types: &[String], resource: &Schema) -> Value,
    /// Every header of one attempt.
    pub sign: fn(event_id: &str, body: &str, &[Secret], wall: Timestamp) -> Headers,
    /// The headers that a receiver checks, each with its meaning.
    pub signed_headers: &'static [(&'static str, &'static str)],
}

impl WebhookFormat {
    /// As the Standard Webhooks specification sets it out.
    pub const STANDARD: Self = Self {
        body: |event| Ok(serde_json::to_string(event)?),
        schema: |types, resource| {
            json!({
                "type": "object",
                "required": ["id", "type", "timestamp", "data"],
                "properties": {
                    "id": {"type": "string"},
                    "type": {"type": "string", "enum": types},
                    "timestamp": {"type": "string", "format": "date-time"},
                    "data": resource,
                },
            })
        },
        sign: signature::headers,
        signed_headers: &[
            ("webhook-id", "The event's id, the same on every attempt."),
            ("webhook-timestamp", "Wall time, in seconds since 1970."),
            (
                "webhook-signature",
                "One `v1,…` signature for each secret in use.",
            ),
        ],
    };
}
