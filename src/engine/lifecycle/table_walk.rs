//! Going through all of a business's data a few rows at a time, over any number of transactions.

use std::fmt::Write;

use crate::db::{BUSINESS_DATA, Table, Tx, Value, params};
use crate::primitives::error::Result;

/// Some rows of one table.
pub struct Chunk {
    pub table: &'static Table,
    /// What follows `WHERE`.
    pub condition: String,
    pub params: Vec<Value>,
}

#[derive(Clone)]
pub struct TableWalk {
    data_id: i64,
    rows_in_a_chunk: i64,
    tables: &'static [Table],
    /// Where the last chunk ended in the first of `tables`.
    after: Option<Value>,
}

impl TableWalk {
    pub fn new(data_id: i64, rows_in_a_chunk: i64) -> Self {
        Self {
            data_id,
            rows_in_a_chunk,
            tables: BUSINESS_DATA,
            after: None,
        }
    }

    pub async fn next(&mut self, tx: &mut Tx) -> Result<Option<Chunk>> {
        let Some((table @ Table { name, order, .. }, rest)) = self.tables.split_first() else {
            return Ok(None);
        };
        let (mut condition, mut params) = ("business_id = $1".to_owned(), params![self.data_id]);
        if let Some(after) = self.after.take() {
            params.push(after);
            write!(condition, " AND {order} > $2").ok();
        }
        let skipped = self.rows_in_a_chunk - 1;
        let sql = format!(
            "SELECT {order} FROM {name} WHERE {condition} ORDER BY {order} LIMIT 1 OFFSET {skipped}"
        );
        match tx.query_first(&sql, params.clone()).await? {
            Some(mut last) => {
                self.after = Some(last.value()?);
                params.extend(self.after.clone());
                write!(condition, " AND {order} <= ${}", params.len()).ok();
            }
            None => self.tables = rest,
        }
        Ok(Some(Chunk {
            table,
            condition,
            params,
        }))
    }
}
