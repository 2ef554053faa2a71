//! The engine's access to the transaction. Every write is confined to this business's rows.

use super::Books;
use crate::db::{Columns, Row, Value, Write, WriteKind};
use crate::primitives::error::Result;

impl Books {
    pub(in crate::engine) async fn query(
        &mut self,
        sql: &str,
        params: Vec<Value>,
    ) -> Result<Vec<Row>> {
        self.tx.query(sql, params).await
    }

    pub(in crate::engine) async fn query_first(
        &mut self,
        sql: &str,
        params: Vec<Value>,
    ) -> Result<Option<Row>> {
        self.tx.query_first(sql, params).await
    }

    pub(in crate::engine) fn write(
        &mut self,
        kind: WriteKind,
        table: &'static str,
        mut key: Columns,
        values: Columns,
    ) {
        key.insert(0, ("business_id", self.id.into()));
        self.tx.write(Write {
            kind,
            table,
            key,
            values,
        });
    }

    pub(in crate::engine) fn delete_rows(&mut self, table: &'static str, key: Columns) {
        self.write(WriteKind::Delete, table, key, Vec::new());
    }
}
