//! Reading a table from either end, for an API whose cursors are ids.

use std::ops::Range;

use super::storage::{Filters, Record};
use crate::db::{Row, params};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};

/// The part of a table that is still to be read.
pub struct Walk {
    pub filters: Filters,
    pub sequences: Range<i64>,
    pub is_oldest_first: bool,
}

impl Walk {
    /// The next documents as text, `limit` at most. There are none once the walk is over.
    pub async fn next<T: Record>(&mut self, books: &mut Books, limit: i64) -> Result<Vec<String>> {
        if self.sequences.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows = Vec::new();
        for filters in self.filters.clone().alternatives() {
            for mut row in self.select(books, T::TABLE, &filters, limit).await? {
                rows.push((row.text()?, row.int()?));
            }
        }
        rows.sort_by_key(|&(_, it)| if self.is_oldest_first { it } else { -it });
        rows.truncate(limit.try_into().map_err(Error::internal)?);
        let is_last = i64::try_from(rows.len()) != Ok(limit);
        let mut documents = Vec::new();
        for (document, sequence) in rows {
            if self.sequences.contains(&sequence) {
                documents.push(document);
            }
            if self.is_oldest_first {
                self.sequences.start = sequence + 1;
            } else {
                self.sequences.end = sequence;
            }
        }
        if is_last {
            self.sequences = 0..0;
        }
        Ok(documents)
    }

    async fn select(
        &self,
        books: &mut Books,
        table: &str,
        filters: &Filters,
        limit: i64,
    ) -> Result<Vec<Row>> {
        if !self.is_oldest_first {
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
