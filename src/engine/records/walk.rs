//! Reading a table from either end, for an API whose cursors are ids.

use std::ops::Range;

use super::storage::{Filters, Record};
use crate::db::params;
use crate::engine::books::Books;
use crate::primitives::error::Result;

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
        let rows = if self.is_oldest_first {
            let mut params = params![books.data_id(), self.sequences.start, limit];
            let conditions = self.filters.to_sql(&mut params);
            // The mirror of `BEFORE`, for the same reason.
            let sql = format!(
                "SELECT document, sequence FROM {} WHERE business_id = $1 AND sequence >= $2 \
                 AND CAST(sequence AS BIGINT) < {}{conditions} ORDER BY sequence LIMIT +$3",
                T::TABLE,
                i64::MAX
            );
            books.query(&sql, params).await?
        } else {
            let before = self.sequences.end;
            books.select(T::TABLE, &self.filters, before, limit).await?
        };
        let is_last = i64::try_from(rows.len()) != Ok(limit);
        let mut documents = Vec::new();
        for mut row in rows {
            let (document, sequence) = (row.text()?, row.int()?);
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
