//! `/v1/events`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::books::Books;
use crate::engine::events::Event;
use crate::engine::page::{Cursor, Limit, Page};
use crate::engine::records::Filters;
use crate::operation::Method::Get;
use crate::operation::Operation;
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("list_events", Get, "/v1/events", list)
            .about("List the events of both dialects, whether or not an endpoint wanted them."),
        Operation::new("get_event", Get, "/v1/events/{eventId}", get).about("Get an event."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OneEvent {
    event_id: Id<Event>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct EventQuery {
    /// One type, such as `payment.completed`.
    #[serde(rename = "type")]
    kind: Option<String>,
    /// Gives the history of one resource.
    resource_id: Option<String>,
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

async fn list(books: &mut Books, query: EventQuery) -> Result<Page<Event>> {
    let types = &books.setup.event_types;
    if query
        .kind
        .as_ref()
        .is_some_and(|kind| !types.contains(kind))
    {
        return Err(Error::invalid(
            "type",
            format_args!("must be one of {}", types.join(", ")),
        ));
    }
    let filters = Filters::by_any("type", query.kind).and_any("resource_id", query.resource_id);
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneEvent) -> Result<Event> {
    books.load(&input.event_id).await
}
