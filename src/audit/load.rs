//! Loading what the audit judges.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::engine::books::Books;
use crate::engine::faults::Action;
use crate::engine::records::Filters;
use crate::engine::requests::journal::{self, JournalEntry, Search};
use crate::engine::server::tenant::Tenant;
use crate::engine::webhooks::delivery::Delivery;
use crate::history::{Event, History};
use crate::operation::Catalog;
use crate::primitives::error::{Error, Result};
use crate::primitives::schema;
use crate::primitives::time::Timestamp;

/// Where the part to judge begins.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub enum Since {
    Time(Timestamp),
    Sequence(i64),
    Request(String),
}

schema!(Since, {
    "type": "string",
    "description": "Judge only the calls after a request, named by its id or its `sequence`, or from a time on the business's clock.",
    "examples": ["0"]
});

impl TryFrom<Value> for Since {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        match (text.parse(), text.parse()) {
            _ if text.is_empty() => Ok(Self::Sequence(0)),
            (Ok(sequence @ 0..), _) => Ok(Self::Sequence(sequence)),
            (_, Ok(time)) => Ok(Self::Time(time)),
            _ if ["request_", "req_"].iter().any(|it| text.starts_with(it)) => {
                Ok(Self::Request(text))
            }
            _ => Err("must be a request's id or sequence, or a time such as 2027-03-01T14:00:00Z"),
        }
    }
}

/// Of the webhooks, it has only those that got a fault.
pub async fn history(
    tenant: &Tenant,
    catalog: &Arc<Catalog>,
    since: Option<Since>,
) -> Result<History> {
    let mut calls = whole_journal(tenant).await?;
    calls.reverse();
    let (last_skipped, start) = boundary(&calls, since.unwrap_or(Since::Sequence(0)))?;
    let is_truncated = calls
        .first()
        .is_some_and(|it| it.sequence - 1 > last_skipped);
    calls.retain(|call| call.sequence > last_skipped);

    let dialects = catalog.dialects.clone();
    let the_rest = async move |books: &mut Books| {
        let mut faulted = Vec::new();
        for fault in Action::ON_WEBHOOKS {
            let filters = Filters::by("fault", fault);
            let newest_first = books.all::<Delivery>(filters, journal::CAPACITY).await?;
            faulted.extend(newest_first.into_iter().rev());
        }
        let mut default_parties = Vec::new();
        for dialect in dialects {
            default_parties.extend((dialect.movements.default_party)(books).await?);
        }
        Ok((faulted, default_parties))
    };
    let (mut faulted, default_parties) = tenant.with_books(the_rest).await?;
    faulted.retain(|delivery| delivery.meta.created_at >= start);
    faulted.sort_by_key(|delivery| delivery.meta.created_at);

    let catalog = Arc::clone(catalog);
    let assemble = move || {
        let mut history = History::of_journal(calls, &catalog, &default_parties);
        history.add_webhooks(faulted);
        history
            .events
            .splice(..0, is_truncated.then_some(Event::CallsDropped));
        history
    };
    // A full journal would stall an HTTP worker.
    (tokio::task::spawn_blocking(assemble).await).map_err(Error::internal)
}

/// Newest first. Each page is a transaction, so that other businesses run between them.
async fn whole_journal(tenant: &Tenant) -> Result<Vec<JournalEntry>> {
    const PAGE: i64 = 250;
    let (mut calls, mut first_epoch) = (Vec::<JournalEntry>::new(), None);
    loop {
        let before = calls.last().map_or(i64::MAX, |call| call.sequence);
        let fetch = async move |books: &mut Books| {
            let page = Search::default().fetch(books, before, PAGE).await?;
            Ok((books.business.epoch, page))
        };
        let (epoch, page) = tenant.with_books(fetch).await?;
        if first_epoch
            .replace(epoch)
            .is_some_and(|first| first != epoch)
        {
            calls.clear();
        } else if page.is_empty() {
            return Ok(calls);
        } else {
            calls.extend(page);
        }
    }
}

/// The sequence of the last call that is not judged, and the time from which webhooks are.
fn boundary(calls: &[JournalEntry], since: Since) -> Result<(i64, Timestamp)> {
    let of = |call: &JournalEntry| (call.sequence, call.received_at);
    match since {
        Since::Time(time) => {
            let last = calls.iter().rfind(|call| call.received_at < time);
            Ok((last.map_or(0, |call| call.sequence), time))
        }
        Since::Sequence(sequence) => {
            let last = calls.iter().rfind(|call| call.sequence <= sequence);
            Ok(last.map_or((sequence, Timestamp::default()), of))
        }
        Since::Request(id) => {
            let named = calls.iter().find(|call| call.id.as_str() == id);
            named
                .map(of)
                .ok_or_else(|| Error::invalid("since", "is no request in this business's journal"))
        }
    }
}
