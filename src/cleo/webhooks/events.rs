//! `/v1/events`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::books::Books;
use crate::engine::records::events::{self, Event};
use crate::engine::records::filters::list_query;
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::operation::Method::Get;
use crate::operation::Operation;
use crate::primitives::error::Result;
use crate::primitives::event_pattern::covers;
use crate::primitives::id::Id;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::new("list_events", Get, "/v1/events", list)
            .about("List the events of every API, whether or not an endpoint wanted them."),
        Operation::new("get_event", Get, "/v1/events/{eventId}", get).about("Get an event."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OneEvent {
    event_id: Id<Event>,
}

list_query!(EventQuery in "camelCase", cursor: cursor, {
    /// One type, such as `payment.completed`, or a pattern such as `payment.*`.
    #[serde(rename = "type")]
    kind: Option<String>,
    /// Gives the history of one resource.
    resource_id: Option<String>,
});

async fn list(books: &mut Books, query: EventQuery) -> Result<Page<Event>> {
    let mut filters = query.by_time().and_any("resource_id", query.resource_id);
    if let Some(pattern) = query.kind.filter(|pattern| pattern != "*") {
        events::check_pattern(books, "type", &pattern)?;
        let types = books.setup.event_types.iter();
        let types = types.filter(|kind| covers(&pattern, kind));
        filters = filters.and_one_of("type", types.cloned().collect());
    }
    books.page(filters, query.limit, query.cursor).await
}

async fn get(books: &mut Books, input: OneEvent) -> Result<Event> {
    books.load(&input.event_id).await
}
