//! The built-in webhook receiver, for a test that has no server of its own.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::records::{Filters, Record};
use crate::primitives::id::{Id, Kind};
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

impl Kind for InboxMessage {
    const NAME: &'static str = "inbox_message";
}

impl Record for InboxMessage {
    const TABLE: &'static str = "inbox_messages";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn filters(&self) -> Filters {
        Filters::by("inbox", &self.inbox)
    }
}
