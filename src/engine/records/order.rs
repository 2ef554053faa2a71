//! Putting the rows of several queries into one order.

use std::cmp::Reverse;
use std::ops::Range;

use crate::db::Row;
use crate::primitives::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    NewestFirst,
    OldestFirst,
}

impl Order {
    /// Of rows of `document, sequence`, the first `limit` that are within `sequences`.
    pub(super) fn merge(
        self,
        rows: Vec<Row>,
        sequences: &Range<i64>,
        limit: i64,
    ) -> Result<Vec<(String, i64)>> {
        let found = rows.into_iter().map(|mut it| Ok((it.text()?, it.int()?)));
        let mut found: Vec<_> = found.collect::<Result<_>>()?;
        found.retain(|(_, sequence)| sequences.contains(sequence));
        match self {
            Self::NewestFirst => found.sort_by_key(|&(_, sequence)| Reverse(sequence)),
            Self::OldestFirst => found.sort_by_key(|&(_, sequence)| sequence),
        }
        found.truncate(limit.try_into().map_err(Error::internal)?);
        Ok(found)
    }
}
