//! The journal, and the timeline of one idempotency key.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wait::{self, Count};
use crate::engine::books::Books;
use crate::engine::records::page::{Cursor, Limit, Page, PageRange};
use crate::engine::requests::idempotency::{self, KeyRecord, KeyState, Scope};
use crate::engine::requests::journal::{self, JournalEntry, Search};
use crate::engine::requests::request_id::RequestId;
use crate::operation::Method::Get;
use crate::operation::{Catalog, Context, Operation};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::number::{Seconds, Whole};
use crate::primitives::string_enum;
use crate::primitives::time::Timestamp;

/// The most attempts that one timeline shows: the newest.
const MAX_ATTEMPTS: i64 = 1_000;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_list_requests", Get, "/_sandbox/requests", list)
            .about("List the newest vendor calls, up to 10,000 or 48 MiB. With `wait`, it blocks until `count` of them match."),
        Operation::staged("sandbox_get_idempotency_key", Get, "/_sandbox/idempotency-keys/{key}", timeline)
            .about("Get a key's state, and every attempt under it with the reason for its answer."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RequestQuery {
    method: Option<String>,
    /// A concrete path, with no query.
    path: Option<String>,
    /// An idempotency key.
    key: Option<String>,
    status: Option<Whole<100, 599>>,
    /// Only the calls that arrived after the one with this `sequence`.
    after: Option<Whole<0, { (1 << 53) - 1 }>>,
    /// The most seconds to block for.
    wait: Option<Seconds>,
    /// How many matches to wait for. The default is 1.
    count: Option<Count>,
    limit: Option<Limit>,
    cursor: Option<Cursor>,
}

#[derive(Serialize, JsonSchema)]
struct Journal {
    #[serde(flatten)]
    page: Page<JournalEntry>,
    /// How many calls match.
    total: i64,
    /// Whether older calls have been dropped.
    truncated: bool,
}

async fn list(context: &Context, query: RequestQuery) -> Result<Journal> {
    if query
        .path
        .as_ref()
        .is_some_and(|it| it.contains(['{', '?']))
    {
        let problem = "must be a concrete path, such as /v1/payments, with no query";
        return Err(Error::invalid("path", problem));
    }
    let search = Search {
        after: query.after.map_or(0, Whole::get),
        method: query.method.map(|method| method.to_ascii_uppercase()),
        path: query.path,
        key: query.key,
        status: query.status.map(Whole::get),
        ..Search::default()
    };
    let (wait, wanted) = (wait::of(context, query.wait)?, search.clone());
    let look = async move |books: &mut Books| {
        let range = PageRange::new("journal", query.limit, query.cursor)?;
        let entries = search
            .fetch(books, range.before, range.rows_to_fetch())
            .await?;
        let with_place = |entry: JournalEntry| {
            let sequence = entry.sequence;
            (entry, sequence)
        };
        let total = search.count(books).await?;
        let journal = Journal {
            page: range.fill(entries.into_iter().map(with_place).collect()),
            total,
            truncated: journal::is_truncated(books),
        };
        Ok((journal, wait::missing(query.count, total)))
    };
    context
        .tenant
        .watch(wait, |it| wanted.covers(it), look)
        .await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneKey {
    key: String,
}

string_enum! {
    #[schemars(rename = "KeyState")]
    enum State {
        /// No request has run under it.
        Unused,
        /// Its request is running, or died under 5 minutes ago.
        Reserved,
        /// A retry gets the stored answer.
        Stored,
        /// A retry runs again.
        Released,
        /// A retry gets `payment_unconfirmed`, for good.
        Unconfirmed,
        /// It is forgotten, so any request under it runs.
        Expired,
    }
}

#[derive(Serialize, JsonSchema)]
struct KeyTimeline {
    key: String,
    /// That of the scope where it was last used.
    state: State,
    /// The same key is a separate one in Cleo and on each Penny route. The last used comes first.
    scopes: Vec<KeyScope>,
    /// Oldest first. One whose route ignores keys has an `ignoredKey`.
    attempts: Vec<JournalEntry>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct KeyScope {
    /// `cleo`, or the name of a Penny operation.
    scope: String,
    state: State,
    /// The request that last ran under the key.
    request_id: RequestId,
    reserved_at: Timestamp,
}

async fn timeline(context: &Context, OneKey { key }: OneKey) -> Result<KeyTimeline> {
    let catalog = context.catalog.clone();
    let read = async move |books: &mut Books| {
        let search = Search {
            key: Some(key.clone()),
            ..Search::default()
        };
        let mut attempts = search.fetch(books, i64::MAX, MAX_ATTEMPTS).await?;
        attempts.reverse();
        let mut records = idempotency::find_all(books, &key).await?;
        if records.is_empty() && attempts.is_empty() {
            return Err(Code::NotFound.because("No request of this business has used this key."));
        }
        let place = |record: &KeyRecord| attempts.iter().rposition(|it| it.id == record.owner);
        records.sort_by_key(|(_, record)| std::cmp::Reverse((record.reserved_at, place(record))));
        let describe = |(scope, record)| describe(&catalog, scope, record, books.now());
        let scopes: Vec<_> = records.into_iter().map(describe).collect();
        Ok(KeyTimeline {
            key,
            state: scopes.first().map_or(State::Unused, |scope| scope.state),
            scopes,
            attempts,
        })
    };
    context.tenant.with_books(read).await
}

fn describe(catalog: &Catalog, scope: String, record: KeyRecord, now: Timestamp) -> KeyScope {
    let has_scope = |it: &&Arc<Operation>| it.key_scope() == Some(&scope);
    let dialect = (catalog.operations.iter().find(has_scope)).and_then(|it| it.dialect);
    let state = match record.state_at(now) {
        _ if dialect.is_some_and(|it| it.keys.has_forgotten(&record, now)) => State::Expired,
        KeyState::Reserved { .. } => State::Reserved,
        KeyState::Released => State::Released,
        KeyState::Stored(_) => State::Stored,
        KeyState::Unconfirmed => State::Unconfirmed,
    };
    let whole_dialect = dialect.filter(|it| matches!(it.keys.scope, Scope::Business { .. }));
    KeyScope {
        scope: whole_dialect.map_or(scope, |it| it.name.to_owned()),
        state,
        request_id: record.owner,
        reserved_at: record.reserved_at,
    }
}
