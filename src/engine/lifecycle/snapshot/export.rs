//! From a business to a snapshot. The same data gives the same text on either database.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::Links;
use super::file::{self, MAX_BYTES};
use crate::db::Value;
use crate::engine::books::Books;
use crate::engine::business::Business;
use crate::engine::business::clock::Clock;
use crate::engine::lifecycle::copying::{ATTEMPTS, Copier, kept_changing};
use crate::engine::lifecycle::table_walk::Chunk;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::server::tenant::Tenant;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::time::Timestamp;

struct Export {
    links: Links,
    tables: BTreeMap<&'static str, Vec<String>>,
    bytes: usize,
}

impl Tenant {
    pub async fn export(&self, links: Links) -> Result<String> {
        for _ in 0..ATTEMPTS {
            let export = Export {
                links: links.clone(),
                tables: BTreeMap::new(),
                bytes: 0,
            };
            if let Some((export, business, clock_runs)) = self.copy_with(export).await? {
                let write = move || export.into_text(&business, clock_runs);
                let written = tokio::task::spawn_blocking(write).await;
                return written.map_err(Error::internal)?;
            }
        }
        Err(kept_changing("Export"))
    }
}

impl Copier for Export {
    type Copy = (Self, Business, bool);

    async fn copy(&mut self, books: &mut Books, chunk: Chunk) -> Result<()> {
        let (table, condition) = (chunk.table, chunk.condition);
        let sql = format!(
            "SELECT {} FROM {} WHERE {condition} ORDER BY {}",
            table.columns, table.name, table.order
        );
        for mut row in books.query(&sql, chunk.params).await? {
            let cell = |column| self.cell(table.name, column, row.value()?);
            let cells: Result<Json> = table.columns.split(", ").map(cell).collect();
            let line = cells?.to_string();
            self.bytes += line.len();
            self.tables.entry(table.name).or_default().push(line);
        }
        check_size(self.bytes)
    }

    /// Leaves out what belongs to this server, or to this copy of the data.
    async fn finish(self, books: &mut Books) -> Result<Self::Copy> {
        let business = Business {
            epoch: 0,
            data_id: None,
            changes: 0,
            revision: 0,
            clock: Clock::Frozen(books.now()),
            next_attempt_at: self.tables.contains_key("outbox").then(Timestamp::default),
            attempt_lost_at: None,
            advancing: None,
            rate_window: None,
            ..books.business.clone()
        };
        Ok((self, business, !books.business.clock.is_frozen()))
    }
}

impl Export {
    fn cell(&self, table: &str, column: &str, value: Value) -> Result<Json> {
        Ok(match (table, column, value) {
            // An attempt that is in flight is made again by whoever loads the snapshot.
            ("outbox", "claimed_wall", _) | (.., Value::Text(None)) => Json::Null,
            ("journal", "document", Value::Text(Some(text))) => without_its_request(text)?.into(),
            (.., Value::Text(Some(text))) => self.links.apply(table, column, text).into(),
            (.., Value::Int(number)) => number.into(),
        })
    }

    fn into_text(mut self, business: &Business, clock_runs: bool) -> Result<String> {
        // The two databases order text differently.
        let by_text = crate::db::BUSINESS_DATA
            .iter()
            .filter(|it| it.order != "sequence");
        for table in by_text {
            self.tables
                .entry(table.name)
                .and_modify(|rows| rows.sort_unstable());
        }
        let text = file::write(business, clock_runs, &self.tables)?;
        check_size(text.len() + 1).map(|()| text)
    }
}

/// A held or delayed request stays with its connection, so in the copy it never runs.
fn without_its_request(call: String) -> Result<String> {
    if !call.contains(r#""outcome":"running""#) {
        return Ok(call);
    }
    let mut entry: JournalEntry = serde_json::from_str(&call)?;
    if entry.outcome == Outcome::Running {
        entry.outcome = Outcome::NotRun;
    }
    crate::db::document(&entry)
}

/// No snapshot is written that could not be loaded.
fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Code::InvalidState.because(format!(
        "This business is too large for a snapshot, whose limit is {} MiB. Copy its database instead.",
        MAX_BYTES >> 20
    )))
}
