//! The newest vendor calls of a business: what was asked, what was done, and what was told.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::idempotency::Reason;
use super::request_id::RequestId;
use crate::db::WriteKind::Upsert;
use crate::db::{self, Value, columns, params};
use crate::engine::books::Books;
use crate::engine::business::changes::Change;
use crate::engine::faults::Fired;
use crate::engine::system;
use crate::primitives::error::Result;
use crate::primitives::string_enum;
use crate::primitives::time::Timestamp;

/// How many calls a business's journal shows.
pub const CAPACITY: i64 = 10_000;

/// Old calls are deleted this many at a time, which is cheaper than one for each new call.
const TRIM_EVERY: i64 = 100;

/// The journal is held to 48 MiB by dropping its oldest block of calls.
const BLOCK_BYTES: usize = 4 << 20;
const MAX_BLOCKS: usize = 12;

/// With the value `test`, it marks a call as a test's own.
pub const ROLE_HEADER: &str = "Playmoney-Role";

string_enum! {
    pub enum Transport { Rest, Mcp }
}

string_enum! {
    #[derive(Hash)]
    pub enum Outcome {
        /// It is delayed, held or late, and has not yet run.
        Running,
        /// It ran and its effect was kept, whatever the client was then told.
        Executed,
        /// It got a stored answer.
        Replayed,
        /// It was refused, and changed nothing.
        Refused,
        /// A fault or a failure stopped it before it ran.
        NotRun,
    }
}

/// One vendor call.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Request")]
pub struct JournalEntry {
    /// Its `Request-Id`.
    pub id: RequestId,
    /// Its place in the order of arrival, from 1.
    pub sequence: i64,
    pub transport: Transport,
    /// The operation, which is also the name of its MCP tool.
    pub operation: String,
    pub method: String,
    pub path: String,
    pub query: Option<String>,
    /// The idempotency key, if the operation took one.
    pub key: Option<String>,
    /// The idempotency key that it had, if the operation ignores keys. A retry runs again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignored_key: Option<String>,
    /// Whether it was sent with `Playmoney-Role: test`.
    pub by_test: bool,
    /// The `Content-Type` of its body.
    pub content_type: Option<String>,
    /// Any JSON, with account numbers and secrets masked.
    #[schemars(with = "serde_json::Value")]
    pub request_body: Option<Box<RawValue>>,
    /// On the business's clock.
    pub received_at: Timestamp,
    /// In wall time.
    pub started_at: Timestamp,
    /// In wall time. Null while it is delayed or held.
    pub ended_at: Option<Timestamp>,
    /// For a delayed or held call whose client hung up: the last wall time at which it still waited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub awaited_until: Option<Timestamp>,
    pub outcome: Outcome,
    pub reason: Option<Reason>,
    /// The faults that fired, such as `after_commit:drop`.
    #[serde(rename = "fault")]
    #[schemars(with = "Option<String>")]
    pub faults: Fired,
    /// Where the resource that it created, or replayed the creation of, can be read.
    pub location: Option<String>,
    /// Null while it is delayed or held, and if a fault closed the connection with no byte.
    pub status: Option<u16>,
    /// The code of an error.
    pub code: Option<String>,
    pub retry_after: Option<u32>,
    /// Any JSON, masked like the request's. Of a read's answer over 8 KiB, only an outline.
    #[schemars(with = "serde_json::Value")]
    pub response_body: Option<Box<RawValue>>,
    /// False if a fault lost the answer, or the client had hung up.
    pub answer_sent: bool,
    /// For a read under `listLag`: its lists left out what was created after this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed_until: Option<Timestamp>,
    /// True if it ran on a route that can move money, and moved none, as when a card is declined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved_nothing: bool,
}

impl JournalEntry {
    /// A REST call that arrives now.
    pub fn new(id: RequestId, operation: &str, method: &str, path: String) -> Self {
        let wall = system::wall_time();
        Self {
            id,
            sequence: 0,
            transport: Transport::Rest,
            operation: operation.to_owned(),
            method: method.to_owned(),
            path,
            query: None,
            key: None,
            ignored_key: None,
            by_test: false,
            content_type: None,
            request_body: None,
            received_at: wall,
            started_at: wall,
            ended_at: None,
            awaited_until: None,
            outcome: Outcome::Running,
            reason: None,
            faults: Fired::default(),
            location: None,
            status: None,
            code: None,
            retry_after: None,
            response_body: None,
            answer_sent: false,
            listed_until: None,
            moved_nothing: false,
        }
    }

    /// The key that it had, whether or not that was heeded.
    pub fn sent_key(&self) -> Option<&str> {
        self.key.as_deref().or(self.ignored_key.as_deref())
    }

    /// Gives the call its place. It is stored by [`Self::save`].
    pub async fn arrive(&mut self, books: &mut Books) -> Result<()> {
        books.business.requests += 1;
        self.sequence = books.business.requests;
        self.received_at = books.now();
        let size = &mut books.business.journal_size;
        let is_full = size.block_ends.len() >= MAX_BLOCKS;
        if is_full {
            size.dropped_through = size.block_ends.remove(0);
        }
        if is_full || (self.sequence > CAPACITY && self.sequence % TRIM_EVERY == 0) {
            let sql = "DELETE FROM journal WHERE business_id = $1 AND sequence <= $2";
            let params = params![books.data_id(), last_dropped(books)];
            books.execute(sql, params).await?;
        }
        Ok(())
    }

    pub fn save(&self, books: &mut Books) -> Result<()> {
        let document = db::document(self)?;
        let size = &mut books.business.journal_size;
        size.bytes_in_last_block += document.len();
        if size.bytes_in_last_block >= BLOCK_BYTES {
            size.bytes_in_last_block = 0;
            size.block_ends.push(books.business.requests);
        }
        books.changes.push(Change::Call {
            method: self.method.clone(),
            path: self.path.clone(),
            key: self.sent_key().map(str::to_owned),
            status: self.status.map(i64::from),
        });
        let values = columns![
            method = self.method.as_str(),
            path = self.path.as_str(),
            idempotency_key = self.sent_key(),
            status = self.status.map(i64::from),
            document = document
        ];
        books.write(
            Upsert,
            "journal",
            columns![sequence = self.sequence],
            values,
        );
        Ok(())
    }
}

/// Which calls to look at. The default is all of them.
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// Only the calls that arrived after the one of this sequence.
    pub after: i64,
    pub method: Option<String>,
    pub path: Option<String>,
    pub key: Option<String>,
    pub status: Option<i64>,
    /// Texts in small letters, each of which the path has somewhere. [`Self::covers`] ignores them.
    pub path_parts: Vec<String>,
    /// The same for its id.
    pub id_part: Option<String>,
}

impl Search {
    /// The condition, which starts at `$1`, and its values.
    fn to_sql(&self, books: &Books) -> (String, Vec<Value>) {
        let mut sql = "business_id = $1 AND sequence > $2".to_owned();
        let mut params = params![books.data_id(), last_dropped(books).max(self.after)];
        let filters = [
            ("method", self.method.clone().map(Value::from)),
            ("path", self.path.clone().map(Value::from)),
            ("idempotency_key", self.key.clone().map(Value::from)),
            ("status", self.status.map(Value::from)),
        ];
        for (column, value) in filters {
            if let Some(value) = value {
                params.push(value);
                write!(sql, " AND {column} = ${}", params.len()).ok();
            }
        }
        let in_path = self.path_parts.iter().map(|part| ("path", part));
        // A document starts with its id.
        let in_id = self
            .id_part
            .iter()
            .map(|it| ("substr(document, 8, 34)", it));
        for (text, part) in in_path.chain(in_id) {
            params.push(part.as_str().into());
            // Not `LIKE`, in which `_` and `%` are wildcards.
            let place = params.len();
            write!(
                sql,
                " AND replace(lower({text}), ${place}, '') <> lower({text})"
            )
            .ok();
        }
        (sql, params)
    }

    /// Whether this change is to a call that the search would find.
    pub fn covers(&self, change: &Change) -> bool {
        let Change::Call {
            method,
            path,
            key,
            status,
        } = change
        else {
            return false;
        };
        self.method.as_ref().is_none_or(|it| it == method)
            && self.path.as_ref().is_none_or(|it| it == path)
            && (self.key.is_none() || self.key == *key)
            && (self.status.is_none() || self.status == *status)
    }

    pub async fn count(&self, books: &mut Books) -> Result<i64> {
        let (condition, params) = self.to_sql(books);
        let sql = format!("SELECT COUNT(*) FROM journal WHERE {condition}");
        books.query_int(&sql, params).await
    }

    /// Up to `limit` calls that arrived before the sequence number `before`, newest first.
    pub async fn fetch(
        &self,
        books: &mut Books,
        before: i64,
        limit: i64,
    ) -> Result<Vec<JournalEntry>> {
        let (condition, mut params) = self.to_sql(books);
        params.extend(params![before, limit]);
        let (before, limit) = (params.len() - 1, params.len());
        let sql = format!(
            "SELECT document FROM journal WHERE {condition} AND sequence < ${before} \
             ORDER BY sequence DESC LIMIT +${limit}"
        );
        let rows = books.query(&sql, params).await?;
        rows.into_iter().map(|mut row| row.document()).collect()
    }
}

/// Whether the business has made more calls than its journal shows.
pub fn is_truncated(books: &Books) -> bool {
    last_dropped(books) > 0
}

/// The sequence of the newest call that the journal no longer shows.
fn last_dropped(books: &Books) -> i64 {
    let business = &books.business;
    (business.requests - CAPACITY).max(business.journal_size.dropped_through)
}

/// The entry of a request, if it is still shown. A `sequence` of 0 is an unknown one.
pub async fn find(
    books: &mut Books,
    sequence: i64,
    id: &RequestId,
) -> Result<Option<JournalEntry>> {
    let sequence = match sequence {
        0 => sequence_of(books, id.as_str()).await?.unwrap_or(0),
        known => known,
    };
    let mut entries = Search::default().fetch(books, sequence + 1, 1).await?;
    Ok(entries.pop().filter(|entry| entry.id == *id))
}

/// The journal is short and has no index of ids, so this looks at the start of each document.
pub async fn sequence_of(books: &mut Books, id: &str) -> Result<Option<i64>> {
    let sql = "SELECT sequence FROM journal WHERE business_id = $1 AND substr(document, 1, length($2)) = $2 \
               ORDER BY sequence DESC LIMIT 1";
    let row = books
        .query_first(sql, params![books.data_id(), format!(r#"{{"id":"{id}""#)])
        .await?;
    row.map(|mut row| row.int()).transpose()
}
