//! A running total that each record of a table shows, such as a statement's balance.
//!
//! A record stores the total as it was at its creation. If what an earlier record adds changes
//! afterwards, one restatement is stored, and the later records are corrected as they are read.

use super::page::{Cursor, Limit, Page, PageRange};
use super::storage::{Filters, Record};
use crate::db::WriteKind::Insert;
use crate::db::{columns, params};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};

/// Only one kind of record may have a running total, since restatements do not name a table.
pub trait HasRunningTotal: Record {
    fn running_total(&mut self) -> &mut i64;
}

impl Books {
    /// Adds `amount` to the total of this record, and of all that follow it so far.
    pub async fn restate<T: HasRunningTotal>(&mut self, record: &T, amount: i64) -> Result<()> {
        let of_sequence = self.place_of(record).await?;
        let total = self
            .restated_through(i64::MAX)
            .await?
            .saturating_add(amount);
        let values = columns![of_sequence = of_sequence, amount = amount, total = total];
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

    /// The sum of the restatements up to a sequence.
    async fn restated_through(&mut self, sequence: i64) -> Result<i64> {
        let sql = "SELECT total FROM restatements WHERE business_id = $1 AND sequence <= $2 \
                   ORDER BY sequence DESC LIMIT 1";
        self.query_int(sql, params![self.data_id(), sequence]).await
    }

    /// A record gets all that was restated after its creation, less what concerns later records.
    /// `items` are newest first, each with its sequence.
    async fn correct<T: HasRunningTotal>(&mut self, items: &mut [(T, i64)]) -> Result<()> {
        let (Some(&(_, newest)), Some(&(_, oldest))) = (items.first(), items.last()) else {
            return Ok(());
        };
        let since = self.restated_through(i64::MAX).await?;
        let since = since.saturating_sub(self.restated_through(newest).await?);
        let sql = "SELECT CAST(COALESCE(SUM(amount), 0) AS BIGINT) FROM restatements \
                   WHERE business_id = $1 AND of_sequence > $2";
        let of_later = self.query_int(sql, params![self.data_id(), newest]).await?;
        let mut correction = since.saturating_sub(of_later);

        let sql = "SELECT sequence, amount FROM restatements \
                   WHERE business_id = $1 AND sequence > $2 AND sequence <= $3 UNION ALL \
                   SELECT of_sequence, -amount FROM restatements \
                   WHERE business_id = $1 AND of_sequence > $2 AND of_sequence <= $3";
        let mut between = Vec::new();
        for mut row in self
            .query(sql, params![self.data_id(), oldest, newest])
            .await?
        {
            between.push((row.int()?, row.int()?));
        }
        between.sort_unstable();
        for (record, sequence) in items {
            while let Some((_, amount)) = between.pop_if(|it| it.0 > *sequence) {
                correction = correction.saturating_add(amount);
            }
            let total = record.running_total();
            *total = total.saturating_add(correction);
        }
        Ok(())
    }
}
