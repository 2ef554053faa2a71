//! Reading a table from either end, for an API whose cursors are ids.

use std::ops::Range;

use super::order::Order;
use super::storage::{Filters, Record};
use crate::db::{Row, params};
use crate::engine::books::Books;
use crate::primitives::error::Result;

/// The part of a table that is still to be read.
pub struct Walk {
    pub filters: Filters,
    pub sequences: Range<i64>,
    pub order: Order,
}

impl Walk {
    /// The next documents as text, `limit` at most. There are none once the walk is over.
    pub async fn next<T: Record>(&mut self, books: &mut Books, limit: i64) -> Result<Vec<String>> {
        if self.sequences.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows = Vec::new();
        for filters in self.filters.clone().alternatives() {
            rows.extend(self.select(books, T::TABLE, &filters, limit).await?);
        }
        let found = self.order.merge(rows, &self.sequences, limit)?;
        let is_full = i64::try_from(found.len()) == Ok(limit);
        match (found.last().filter(|_| is_full), self.order) {
            (Some(&(_, last)), Order::NewestFirst) => self.sequences.end = last,
            (Some(&(_, last)), Order::OldestFirst) => self.sequences.start = last + 1,
            (None, _) => self.sequences = 0..0,
        }
        Ok(found.into_iter().map(|(document, _)| document).collect())
    }

    async fn select(
        &self,
        books: &mut Books,
        table: &str,
        filters: &Filters,
        limit: i64,
    ) -> Result<Vec<Row>> {
        if self.order == Order::NewestFirst {
            return books
                .select(table, filters, self.sequences.end, limit)
                .await;
        }
        let mut params = params![books.data_id(), self.sequences.start, limit];
        let conditions = filters.to_sql(&mut params);
        // The mirror of `BEFORE`, for the same reason.
        let sql = format!(
            "SELECT document, sequence FROM {table} WHERE business_id = $1 AND sequence >= $2 \
             AND CAST(sequence AS BIGINT) < {}{conditions} ORDER BY sequence LIMIT +$3",
            i64::MAX
        );
        books.query(&sql, params).await
    }
}

impl Books {
    /// A record's place in the order of creation.
    pub async fn sequence_of<T: Record>(&mut self, id: &str) -> Result<Option<i64>> {
        let table = T::TABLE;
        let sql = format!("SELECT sequence FROM {table} WHERE business_id = $1 AND id = $2");
        let row = self.query_first(&sql, params![self.data_id(), id]).await?;
        row.map(|mut row| row.int()).transpose()
    }
}
