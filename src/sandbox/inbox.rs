//! Reading the built-in webhook receiver.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wait::{self, Count};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::records::Filters;
use crate::engine::records::page::{Cursor, Limit, Page};
use crate::engine::webhooks::inbox::InboxMessage;
use crate::operation::{Context, Method, Operation};
use crate::primitives::error::Result;
use crate::primitives::number::Seconds;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_read_inbox", Method::Get, "/_sandbox/inbox/{name}", read)
            .about("List what was delivered to the URL `inbox:NAME`, with headers and body as they would be sent."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InboxQuery {
    name: String,
    /// The most seconds to block for, until `count` messages are there.
    wait: Option<Seconds>,
    /// The default is 1.
    count: Option<Count>,
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

#[derive(Serialize, JsonSchema)]
struct Inbox {
    #[serde(flatten)]
    page: Page<InboxMessage>,
    total: i64,
}

async fn read(context: &Context, query: InboxQuery) -> Result<Inbox> {
    let filters = Filters::by("inbox", &query.name);
    let look = async move |books: &mut Books| {
        let total = books.count::<InboxMessage>(filters.clone()).await?;
        let page = books.page(filters, query.limit, query.cursor).await?;
        Ok((Inbox { page, total }, wait::missing(query.count, total)))
    };
    let (wait, received) = (wait::of(context, query.wait)?, Change::Received(query.name));
    context.tenant.watch(wait, |it| *it == received, look).await
}
