//! The built-in webhook receiver, for a test that has no server of its own.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::records::{Filters, record};
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// A webhook as it would have been sent.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InboxMessage {
    pub id: Id<Self>,
    pub inbox: String,
    pub received_at: Timestamp,
    pub headers: BTreeMap<String, String>,
    /// The exact text that was signed.
    pub body: String,
}

record! {
    InboxMessage in "inbox_messages",
    name: "inbox_message",
    id: id,
    created: received_at,
    filters: |it| Filters::by("inbox", &it.inbox),
}
