//! Every change to a resource is saved together with the event that tells of it.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::storage::{Filters, Record, record};
use crate::engine::books::{Books, UnpublishedEvent};
use crate::primitives::error::Result;
use crate::primitives::event_pattern::covers;
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// A record that has a version, and whose changes are events.
pub trait Resource: Record {
    /// What may follow its name in an event's type.
    const CHANGES: &'static [&'static str];

    fn touch(&mut self, now: Timestamp);
}

/// Implements [`Resource`]. `version` is the field that holds the version and the times.
macro_rules! resource {
    ($type:ident, version: $version:ident, changes: $changes:expr) => {
        impl $crate::engine::records::events::Resource for $type {
            const CHANGES: &'static [&'static str] = &$changes;

            fn touch(&mut self, now: $crate::primitives::time::Timestamp) {
                self.$version.touch(now);
            }
        }
    };
}
pub(crate) use resource;

/// Something that happened to a resource. It is also the body of a webhook.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    pub id: Id<Self>,
    #[serde(rename = "type")]
    #[schemars(example = &"payment.completed")]
    pub kind: String,
    /// When it happened, on the business's clock.
    pub timestamp: Timestamp,
    /// The resource just afterwards, with its `version`.
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub data: Box<RawValue>,
    /// What its dialect tells of it beside the resource.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub envelope: Option<serde_json::Value>,
    /// Needed only to file a new event.
    #[serde(skip)]
    pub resource_id: String,
}

record! {
    Event in "events",
    name: "event",
    id: id,
    created: timestamp,
    filters: |it| Filters::by("type", &it.kind).and("resource_id", &it.resource_id),
}

impl Books {
    /// Stores a new resource, and emits `<resource>.created`.
    pub fn create<T: Resource>(&mut self, resource: &T) -> Result<()> {
        self.insert(resource)?;
        self.emit(resource, "created")
    }

    /// Stores a changed resource as its next version, and emits `<resource>.<change>`.
    pub fn revise<T: Resource>(&mut self, resource: &mut T, change: impl Display) -> Result<()> {
        resource.touch(self.now());
        self.update(resource)?;
        self.emit(resource, change)
    }

    pub fn emit<T: Resource>(&mut self, resource: &T, change: impl Display) -> Result<()> {
        let data = to_raw_value(resource)?;
        let event = Event {
            id: self.new_id_for(data.get()),
            kind: format!("{}.{change}", T::NAME),
            timestamp: self.now(),
            data,
            envelope: None,
            resource_id: resource.id().to_string(),
        };
        self.add_event(event)
    }

    /// Stores an event, for the endpoints that want it.
    pub fn add_event(&mut self, event: Event) -> Result<()> {
        debug_assert!(
            self.setup.event_types.contains(&event.kind),
            "{}",
            event.kind
        );
        self.insert(&event)?;
        if self.business.webhook_endpoints > 0 {
            self.unpublished.push(UnpublishedEvent {
                id: event.id.to_string(),
                kind: event.kind,
                timestamp: event.timestamp,
            });
        }
        Ok(())
    }
}

/// Refuses a pattern that no event would ever match, such as a misspelled one.
pub fn check_pattern(books: &Books, field: &str, pattern: &str) -> Result<()> {
    let types = &books.setup.event_types;
    if types.iter().any(|kind| covers(pattern, kind)) {
        return Ok(());
    }
    Err(crate::primitives::error::Error::invalid(
        field,
        format_args!(
            "matches no event. Use `*`, a pattern such as `payment.*`, or one of {}",
            types.join(", ")
        ),
    ))
}
