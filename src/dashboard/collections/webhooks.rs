//! The collections that all three APIs share.

use super::collection::{Collection, Group, names};
use crate::dashboard::offers::webhooks as offers;
use crate::engine::records::Record;
use crate::engine::records::events::Event;
use crate::engine::webhooks::{delivery, endpoint};

pub const EVENTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Events",
    slug: "events",
    kind: "event",
    list: "list_events",
    get: "get_event",
    table: Event::TABLE,
    has_words: false,
    columns: &[("Type", "type"), ("Id", "id"), ("When", "timestamp")],
    related: &[(&DELIVERIES, "eventId")],
    ..Collection::PLAIN
};

pub const DELIVERIES: Collection = Collection {
    group: Group::Webhooks,
    title: "Deliveries",
    slug: "deliveries",
    kind: "webhook_delivery",
    list: "list_webhook_deliveries",
    get: "get_webhook_delivery",
    table: delivery::Delivery::TABLE,
    has_words: false,
    statuses: names::<delivery::Status>,
    columns: &[
        ("Event", "eventType"),
        ("Status", "status"),
        ("Endpoint", "endpointId"),
        ("Attempts", "attempts"),
        ("Fault", "fault"),
        ("Created", "createdAt"),
    ],
    offers: offers::DELIVERY,
    ..Collection::PLAIN
};

pub const ENDPOINTS: Collection = Collection {
    group: Group::Webhooks,
    title: "Endpoints",
    slug: "endpoints",
    kind: "webhook_endpoint",
    list: "list_webhook_endpoints",
    get: "get_webhook_endpoint",
    table: endpoint::Endpoint::TABLE,
    columns: &[
        ("URL", "url"),
        ("Events", "events"),
        ("Enabled", "enabled"),
        ("Created", "createdAt"),
    ],
    related: &[(&DELIVERIES, "endpointId")],
    offers: offers::ENDPOINT,
    creators: offers::NEW_ENDPOINT,
    ..Collection::PLAIN
};
