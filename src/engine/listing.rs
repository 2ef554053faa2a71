//! Finding the records of one page, at a cost that the size of their table does not decide.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use super::books::Books;
use super::records::{Filters, Record};
use crate::db::{Row, params};
use crate::primitives::error::{Error, Result};
use crate::primitives::time::Timestamp;

/// How many rows the search for updated records reads at first, and by what factor that grows.
const FIRST_BUDGET: i64 = 256;
const BUDGET_GROWTH: i64 = 4;

impl Books {
    /// Up to `limit` records from before a sequence, newest first, each with its own sequence.
    pub(super) async fn list<T: Record>(
        &mut self,
        filters: Filters,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(T, i64)>> {
        let times = filters.times;
        let mut sequences = 0..before;
        if let Some(listed_until) = self.listed_until {
            let first_unlisted =
                self.first_created_since::<T>(listed_until + Duration::from_millis(1));
            let first_unlisted = first_unlisted
                .await?
                .max(self.business.opening_sequence + 1);
            sequences.end = sequences.end.min(first_unlisted);
        }
        if let Some(moment) = times.created_before {
            sequences.end = sequences
                .end
                .min(self.first_created_since::<T>(moment).await?);
        }
        let as_created = times.updated_since.filter(|_| !T::CAN_CHANGE);
        if let Some(moment) = times.created_since.max(as_created) {
            sequences.start = self.first_created_since::<T>(moment).await?;
        }

        let mut found = Vec::new();
        for filters in filters.alternatives() {
            let (table, sequences) = (T::TABLE, sequences.clone());
            let rows = match times.updated_since.filter(|_| T::CAN_CHANGE) {
                Some(moment) => {
                    self.select_updated(table, &filters, sequences, moment, limit)
                        .await?
                }
                None => self.select(table, &filters, sequences, limit).await?,
            };
            for mut row in rows {
                found.push((row.text()?, row.int()?));
            }
        }
        found.sort_by_key(|&(_, sequence)| Reverse(sequence));
        found.truncate(limit.try_into().map_err(Error::internal)?);
        let read =
            |(document, sequence): (String, _)| Ok((serde_json::from_str(&document)?, sequence));
        found.into_iter().map(read).collect()
    }

    /// The sequence from which records were created at `moment` or later. They are stored in the
    /// order of their times, so a binary search finds it with no index of its own.
    async fn first_created_since<T: Record>(&mut self, moment: Timestamp) -> Result<i64> {
        let (mut earlier, mut first) = (0, self.business.sequence + 1);
        while earlier + 1 < first {
            let middle = earlier.midpoint(first);
            let (all, between) = (Filters::default(), earlier + 1..middle + 1);
            let Some(mut newest) = self.select(T::TABLE, &all, between, 1).await?.pop() else {
                earlier = middle;
                continue;
            };
            if newest.document::<T>()?.created_at() >= moment {
                first = newest.int()?;
            } else {
                earlier = middle;
            }
        }
        Ok(first)
    }

    /// Like [`Self::select`], for rows that were updated since `moment`.
    ///
    /// If many were, walking back from the newest soon fills a page. If few were, the index of
    /// updates gives them all. Neither is known beforehand, so it tries both on a growing budget.
    async fn select_updated(
        &mut self,
        table: &str,
        filters: &Filters,
        mut sequences: Range<i64>,
        moment: Timestamp,
        limit: i64,
    ) -> Result<Vec<Row>> {
        let since = moment.max(Timestamp::default()).to_string();
        let updated = format!(
            "SELECT sequence FROM {table} WHERE business_id = $1 AND updated_at >= $2 \
             ORDER BY updated_at LIMIT +$3"
        );
        let (mut found, mut budget) = (Vec::new(), FIRST_BUDGET);
        loop {
            let count = format!("SELECT COUNT(*) FROM ({updated}) AS updated");
            let count = self.query_first(&count, params![self.data_id(), since.as_str(), budget]);
            let are_few = count.await?.map_or(Ok(0), |mut row| row.int())? < budget;
            let (is_updated, stop) = if are_few {
                (format!("sequence IN ({updated})"), None)
            } else {
                let stop = self.sequence_at(table, filters, &sequences, budget).await?;
                // The expression keeps this off the index of updates.
                ("updated_at || '' >= $2".to_owned(), stop)
            };

            let start = stop.unwrap_or(sequences.start);
            let missing = limit - i64::try_from(found.len()).map_err(Error::internal)?;
            let mut params = params![
                self.data_id(),
                since.as_str(),
                budget,
                start,
                sequences.end,
                missing
            ];
            let conditions = filters.to_sql(&mut params);
            let sql = format!(
                "SELECT document, sequence FROM {table} WHERE business_id = $1 AND {is_updated} \
                 AND sequence >= $4 AND sequence < $5{conditions} ORDER BY sequence DESC LIMIT +$6"
            );
            found.extend(self.query(&sql, params).await?);
            if stop.is_none() || i64::try_from(found.len()) == Ok(limit) {
                return Ok(found);
            }
            (sequences.end, budget) = (start, budget.saturating_mul(BUDGET_GROWTH));
        }
    }

    /// The sequence of the row that has `newer` rows after it.
    async fn sequence_at(
        &mut self,
        table: &str,
        filters: &Filters,
        sequences: &Range<i64>,
        newer: i64,
    ) -> Result<Option<i64>> {
        let mut params = params![self.data_id(), sequences.start, sequences.end, newer];
        let conditions = filters.to_sql(&mut params);
        let sql = format!(
            "SELECT sequence FROM {table} WHERE business_id = $1 AND sequence >= $2 \
             AND sequence < $3{conditions} ORDER BY sequence DESC LIMIT 1 OFFSET +$4"
        );
        let row = self.query_first(&sql, params).await?;
        row.map(|mut row| row.int()).transpose()
    }
}
