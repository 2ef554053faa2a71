//! Finding the records of one page, at a cost that the size of their table does not decide.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use super::filters::{Bound, Times};
use super::order::Order;
use super::storage::{BEFORE, Filters, Record};
use crate::db::{Row, params};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};
use crate::primitives::time::Timestamp;

/// How many rows the search within a bound reads at first, and by what factor that grows.
const FIRST_BUDGET: i64 = 128;
const BUDGET_GROWTH: i64 = 4;

const FETCHED_AT_ONCE: usize = 32;

impl Books {
    /// Up to `limit` records from before a sequence, newest first, each with its own sequence.
    pub(in crate::engine) async fn list<T: Record>(
        &mut self,
        filters: Filters,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(T, i64)>> {
        let times = filters.times;
        let sequences = self.listed_sequences::<T>(times, before).await?;
        let mut rows = Vec::new();
        for mut filters in filters.alternatives() {
            let (table, sequences) = (T::TABLE, sequences.clone());
            let updated_since = times.updated_since.filter(|_| T::CAN_CHANGE);
            let by_update = updated_since.map(|moment| Bound {
                column: "updated_at",
                comparison: ">=",
                value: moment.max(Timestamp::default()).to_string(),
            });
            rows.extend(match by_update.or_else(|| filters.bound.take()) {
                Some(bound) => {
                    self.select_within(table, &filters, sequences, &bound, limit)
                        .await?
                }
                None => self.select(table, &filters, sequences.end, limit).await?,
            });
        }
        let found = Order::NewestFirst.merge(rows, &sequences, limit)?;
        let read =
            |(document, sequence): (String, _)| Ok((serde_json::from_str(&document)?, sequence));
        found.into_iter().map(read).collect()
    }

    /// The sequences, below `before`, that these times and `listed_until` leave to a list.
    pub async fn listed_sequences<T: Record>(
        &mut self,
        times: Times,
        before: i64,
    ) -> Result<Range<i64>> {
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
        Ok(sequences)
    }

    /// The sequence from which records were created at `moment` or later. They are stored in the
    /// order of their times, so a binary search finds it with no index of its own.
    async fn first_created_since<T: Record>(&mut self, moment: Timestamp) -> Result<i64> {
        let (mut earlier, mut first) = (0, self.business.sequence + 1);
        while earlier + 1 < first {
            let middle = earlier.midpoint(first);
            let all = Filters::default();
            let newest = self.select(T::TABLE, &all, middle + 1, 1).await?.pop();
            let newest = newest.map(|mut row| Ok::<(T, _), Error>((row.document()?, row.int()?)));
            match newest.transpose()? {
                Some((record, sequence)) if sequence > earlier && record.created_at() >= moment => {
                    first = sequence;
                }
                _ => earlier = middle,
            }
        }
        Ok(first)
    }

    /// Like [`Self::select`], for rows within a bound.
    ///
    /// If many are, walking back from the newest soon fills a page. If few are, the column's index
    /// gives them all. Neither is known beforehand, so it tries both on a growing budget.
    async fn select_within(
        &mut self,
        table: &str,
        filters: &Filters,
        mut sequences: Range<i64>,
        bound: &Bound,
        limit: i64,
    ) -> Result<Vec<Row>> {
        let (mut found, mut budget) = (Vec::new(), FIRST_BUDGET);
        let missing = |found: &Vec<Row>| limit - i64::try_from(found.len()).unwrap_or(limit);
        loop {
            if let Some(mut within) = self.few_within(table, bound, budget).await? {
                within.retain(|sequence| sequences.contains(sequence));
                // Not a join, whose plan on Postgres would rest on statistics that a reset outdates.
                for chunk in within.chunks(FETCHED_AT_ONCE) {
                    let rows = self.select_among(table, filters, chunk, missing(&found));
                    found.extend(rows.await?);
                    if missing(&found) == 0 {
                        break;
                    }
                }
                return Ok(found);
            }

            let stop = self.sequence_at(table, filters, &sequences, budget).await?;
            let start = stop.unwrap_or(sequences.start);
            let mut params = params![
                self.data_id(),
                start,
                sequences.end,
                bound.value.as_str(),
                missing(&found)
            ];
            let (is_within, conditions) = (bound.unindexed(), filters.to_sql(&mut params));
            let sql = format!(
                "SELECT document, sequence FROM {table} WHERE business_id = $1 AND sequence >= $2 \
                 AND sequence < $3 AND {is_within} $4{conditions} \
                 ORDER BY sequence DESC LIMIT +$5"
            );
            found.extend(self.query(&sql, params).await?);
            if stop.is_none() || missing(&found) == 0 {
                return Ok(found);
            }
            (sequences.end, budget) = (start, budget.saturating_mul(BUDGET_GROWTH));
        }
    }

    /// The sequences of the rows within a bound, newest first, if there are under `budget`.
    async fn few_within(
        &mut self,
        table: &str,
        bound: &Bound,
        budget: i64,
    ) -> Result<Option<Vec<i64>>> {
        let (column, comparison) = (bound.column, bound.comparison);
        let sql = format!(
            "SELECT sequence FROM {table} WHERE business_id = $1 AND {column} {comparison} $2 \
             ORDER BY {column} LIMIT +$3"
        );
        let rows = self
            .query(&sql, params![self.data_id(), bound.value.as_str(), budget])
            .await?;
        if i64::try_from(rows.len()) == Ok(budget) {
            return Ok(None);
        }
        let sequences = rows.into_iter().map(|mut row| row.int());
        let mut sequences: Vec<_> = sequences.collect::<Result<_>>()?;
        sequences.sort_unstable_by_key(|&sequence| Reverse(sequence));
        Ok(Some(sequences))
    }

    async fn select_among(
        &mut self,
        table: &str,
        filters: &Filters,
        sequences: &[i64],
        limit: i64,
    ) -> Result<Vec<Row>> {
        // Filled up with repeats, so that there is one statement to prepare.
        let listed = sequences.iter().cycle().take(FETCHED_AT_ONCE);
        let mut params = params![self.data_id(), limit];
        params.extend(listed.map(|&sequence| sequence.into()));
        let places: Vec<_> = (3..=params.len()).map(|it| format!("${it}")).collect();
        let (places, conditions) = (places.join(", "), filters.to_sql(&mut params));
        let sql = format!(
            "SELECT document, sequence FROM {table} WHERE business_id = $1 \
             AND sequence IN ({places}){conditions} ORDER BY sequence DESC LIMIT +$2"
        );
        self.query(&sql, params).await
    }

    /// The sequence of the row that has `newer` rows after it.
    async fn sequence_at(
        &mut self,
        table: &str,
        filters: &Filters,
        sequences: &Range<i64>,
        newer: i64,
    ) -> Result<Option<i64>> {
        let mut params = params![self.data_id(), sequences.end, newer];
        let conditions = filters.to_sql(&mut params);
        let sql = format!(
            "SELECT sequence FROM {table} WHERE business_id = $1 AND {BEFORE}{conditions} \
             ORDER BY sequence DESC LIMIT 1 OFFSET +$3"
        );
        let row = self.query_first(&sql, params).await?;
        let sequence = row.map(|mut row| row.int()).transpose()?;
        Ok(sequence.filter(|it| sequences.contains(it)))
    }
}
