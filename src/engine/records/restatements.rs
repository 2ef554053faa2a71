//! A running total that each record of a table shows, such as a statement's balance.
//!
//! A record stores the total as it was at its creation. If what an earlier record adds changes
//! afterwards, one restatement is stored, and the later records are corrected as they are read.

use super::page::{Cursor, Limit, Page, PageRange};
use super::storage::{Filters, Record};
use crate::db::WriteKind::Insert;
use crate::db::{Row, columns, params};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};

/// Only one kind of record may have a running total, since restatements do not name a table.
pub trait HasRunningTotal: Record {
    fn running_total(&mut self) -> &mut i64;
}

impl Books {
    /// Adds `amount` to the total of this record, and of all that follow it so far.
    pub async fn restate<T: HasRunningTotal>(&mut self, record: &T, amount: i64) -> Result<()> {
        let values = columns![of_sequence = self.place_of(record).await?, amount = amount];
        let key = columns![sequence = self.next_sequence()];
        self.write(Insert, "restatements", key, values);
        Ok(())
    }

    /// A stored record as it is shown. The result must not be stored again.
    pub async fn restated<T: HasRunningTotal>(&mut self, record: T) -> Result<T> {
        let sequence = self.place_of(&record).await?;
        let mut placed = [(record, sequence)];
        self.correct(&mut placed).await?;
        let [(record, _)] = placed;
        Ok(record)
    }

    pub async fn restated_page<T: HasRunningTotal>(
        &mut self,
        filters: Filters,
        limit: Option<Limit>,
        cursor: Option<Cursor>,
    ) -> Result<Page<T>> {
        let range = PageRange::new(T::TABLE, limit, cursor)?;
        let items = self.list(filters, range.before, range.rows_to_fetch());
        let mut items = items.await?;
        self.correct(&mut items).await?;
        Ok(range.fill(items))
    }

    /// The record that was created just before this one, as it is stored.
    pub async fn previous<T: HasRunningTotal>(&mut self, record: &T) -> Result<Option<T>> {
        let before = self.place_of(record).await?;
        let rows = self.select(T::TABLE, &Filters::default(), before, 1).await;
        rows?.pop().map(|mut row| row.document()).transpose()
    }

    async fn place_of<T: Record>(&mut self, record: &T) -> Result<i64> {
        let sequence = self.sequence_of::<T>(record.id().as_str()).await?;
        sequence.ok_or_else(|| Error::internal("a record is not stored"))
    }

    /// `items` are newest first, each with its sequence.
    async fn correct<T: HasRunningTotal>(&mut self, items: &mut [(T, i64)]) -> Result<()> {
        let (Some(&(_, newest)), Some(&(_, oldest))) = (items.first(), items.last()) else {
            return Ok(());
        };
        let sql = "SELECT of_sequence, sequence, amount FROM restatements \
                   WHERE business_id = $1 AND sequence > $2 AND of_sequence <= $3";
        let rows = self.query(sql, params![self.data_id(), oldest, newest]);
        let read = |mut row: Row| Ok((row.int()?..row.int()?, row.int()?));
        let rows: Result<Vec<_>> = rows.await?.into_iter().map(read).collect();
        for (affected, amount) in rows? {
            for (record, _) in items.iter_mut().filter(|it| affected.contains(&it.1)) {
                let total = record.running_total();
                *total = total.saturating_add(amount);
            }
        }
        Ok(())
    }
}
