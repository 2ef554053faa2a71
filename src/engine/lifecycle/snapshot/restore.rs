//! From a snapshot to a draft.

use std::iter;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use super::Links;
use super::file::{Snapshot, damaged};
use crate::db::WriteKind::Insert;
use crate::db::{Columns, Value};
use crate::engine::books::Books;
use crate::engine::business::Business;
use crate::engine::lifecycle::draft::Draft;
use crate::engine::server::state::Engine;
use crate::primitives::error::Result;

const ROWS_IN_A_WRITE: usize = 64;

impl Snapshot {
    /// After an error, discard the draft.
    pub async fn restore(
        mut self,
        engine: &Arc<Engine>,
        draft: &mut Draft,
        links: Links,
    ) -> Result<()> {
        let (links, slice) = (Arc::new(links), engine.db.time_slice());
        while !self.tables.is_empty() {
            let links = Arc::clone(&links);
            let write = async move |books: &mut Books| self.write_some(books, &links, slice).await;
            self = draft.with_books(engine, write).await?;
        }
        let finish = async move |books: &mut Books| {
            let now = self.business.clock.read(books.wall_time());
            books.business = Business {
                data_id: books.business.data_id,
                ..self.business
            };
            books.set_clock(now, !self.clock_runs);
            Ok(())
        };
        draft.with_books(engine, finish).await
    }

    async fn write_some(
        mut self,
        books: &mut Books,
        links: &Links,
        slice: Duration,
    ) -> Result<Self> {
        let started = Instant::now();
        while let Some(data) = self.tables.last_mut() {
            let rows: Vec<_> = iter::from_fn(|| data.pop()).take(ROWS_IN_A_WRITE).collect();
            let (table, columns) = (data.table, &data.columns);
            for row in rows {
                // A null is left out, since Postgres would ask for its type.
                let cell = |(&column, json): (&&'static str, Json)| {
                    let value = match json {
                        Json::String(text) => links.apply(table.name, column, text).into(),
                        number => Value::from(number.as_i64()?),
                    };
                    Some((column, value))
                };
                let values: Columns = columns.iter().zip(row).filter_map(cell).collect();
                books.write(Insert, table.name, Vec::new(), values);
            }
            self.tables.pop_if(|it| it.count == 0);
            books.flush().await.map_err(|error| match error.status {
                503 => error,
                _ => damaged("the database refuses one of its rows"),
            })?;
            if started.elapsed() >= slice {
                break;
            }
        }
        Ok(self)
    }
}
