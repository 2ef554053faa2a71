//! The engine's access to the transaction. Every write is confined to this business's rows.

use super::Books;
use crate::db::{Columns, Row, Tx, UNDER_OWN_ID, Value, Write, WriteKind};
use crate::primitives::error::Result;

impl Books {
    pub(in crate::engine) fn data_id(&self) -> i64 {
        self.business.stored_under(self.id)
    }

    /// For work that spans businesses, and so cannot be confined to this one's rows.
    pub(in crate::engine) fn transaction(&mut self) -> &mut Tx {
        &mut self.tx
    }

    /// Sends the queued writes now.
    pub async fn flush(&mut self) -> Result<()> {
        self.tx.flush().await
    }

    /// Like [`Tx::recall`], for a row of this business's data with a key of one column.
    pub(in crate::engine) fn recall(
        &mut self,
        table: &str,
        key: (&'static str, &str),
    ) -> Option<Row> {
        let owner = self.data_id();
        self.tx.recall(table, || whole_key(owner, key))
    }

    pub(in crate::engine) fn remember(
        &mut self,
        table: &'static str,
        key: (&'static str, &str),
        values: impl FnOnce() -> Columns,
    ) {
        let owner = self.data_id();
        self.tx
            .remember(table, || (whole_key(owner, key), values()));
    }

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

    pub(in crate::engine) async fn query_int(
        &mut self,
        sql: &str,
        params: Vec<Value>,
    ) -> Result<i64> {
        self.tx.query_int(sql, params).await
    }

    pub(in crate::engine) async fn execute(
        &mut self,
        sql: &str,
        params: Vec<Value>,
    ) -> Result<Vec<Row>> {
        self.tx.execute(sql, params).await
    }

    pub(in crate::engine) fn write(
        &mut self,
        kind: WriteKind,
        table: &'static str,
        mut key: Columns,
        values: Columns,
    ) {
        if table != "journal" {
            self.business.revision = self.as_opened.revision + 1;
        }
        let owner = if UNDER_OWN_ID.contains(&table) {
            self.id.0
        } else {
            self.data_id()
        };
        key.insert(0, ("business_id", owner.into()));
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

fn whole_key(owner: i64, (column, value): (&'static str, &str)) -> Columns {
    vec![("business_id", owner.into()), (column, value.into())]
}
