//! Lists, newest first. A cursor is a place in the order of creation, so new rows never shift it.

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::filters::list_query;
use super::storage::{Filters, Record};
use crate::engine::books::Books;
use crate::primitives::error::{Error, Result};
use crate::primitives::number::Whole;
use crate::primitives::schema;

/// How many items a page holds at most.
pub type Limit = Whole<1, 100>;

const DEFAULT_LIMIT: i64 = 20;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "{T}Page")]
pub struct Page<T> {
    /// Newest first.
    pub data: Vec<T>,
    /// Send it as `cursor` for the next page. Null on the last one.
    pub next_cursor: Option<Cursor>,
}

impl<T> Page<T> {
    /// A page of a short list that is at hand, newest first. With no `limit`, it is all of it.
    pub fn of_short_list(
        name: &'static str,
        items: Vec<T>,
        limit: Option<Limit>,
        cursor: Option<Cursor>,
    ) -> Result<Self> {
        let count = i64::try_from(items.len()).map_err(Error::internal)?;
        let placed = items.into_iter().zip((0..count).rev());
        Self::of_placed_list(name, placed.collect(), limit, cursor)
    }

    /// The same for a list whose items can leave it, so that each has its own place.
    pub fn of_placed_list(
        name: &'static str,
        mut items: Vec<(T, i64)>,
        limit: Option<Limit>,
        cursor: Option<Cursor>,
    ) -> Result<Self> {
        let mut range = PageRange::new(name, limit, cursor)?;
        let count = i64::try_from(items.len()).map_err(Error::internal)?;
        range.limit = limit.map_or(count, Limit::get);
        items.retain(|&(_, place)| place < range.before);
        items.truncate(range.rows_to_fetch().try_into().map_err(Error::internal)?);
        Ok(range.fill(items))
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page {
            data: self.data.into_iter().map(convert).collect(),
            next_cursor: self.next_cursor,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cursor {
    table: String,
    before: i64,
}

schema!(Cursor, {"type": "string"});

impl Cursor {
    pub fn check_is_for(&self, table: &str, field: &str) -> Result<()> {
        if self.table == table {
            Ok(())
        } else {
            Err(Error::invalid(field, "comes from another list"))
        }
    }
}

impl From<Cursor> for String {
    fn from(cursor: Cursor) -> Self {
        BASE64_URL_SAFE_NO_PAD.encode(format!("{}:{}", cursor.table, cursor.before))
    }
}

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let decode = || {
            let plain = String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(text).ok()?).ok()?;
            let (table, before) = plain.split_once(':')?;
            Some(Self {
                table: table.to_owned(),
                before: before.parse().ok()?,
            })
        };
        decode().ok_or("must be exactly what the previous page gave, or be left out")
    }
}

/// The part of a table that one page shows.
pub struct PageRange {
    table: &'static str,
    pub before: i64,
    limit: i64,
}

impl PageRange {
    pub fn new(table: &'static str, limit: Option<Limit>, cursor: Option<Cursor>) -> Result<Self> {
        cursor
            .iter()
            .try_for_each(|cursor| cursor.check_is_for(table, "cursor"))?;
        Ok(Self {
            table,
            before: cursor.map_or(i64::MAX, |cursor| cursor.before),
            limit: limit.map_or(DEFAULT_LIMIT, Limit::get),
        })
    }

    /// One more than the page holds, to learn whether another page follows.
    pub fn rows_to_fetch(&self) -> i64 {
        self.limit + 1
    }

    /// Makes the page from fetched items, each with its sequence.
    pub fn fill<T>(self, mut items: Vec<(T, i64)>) -> Page<T> {
        let has_more = i64::try_from(items.len()) == Ok(self.rows_to_fetch());
        items.pop_if(|_| has_more);
        let next_cursor = items
            .last()
            .filter(|_| has_more)
            .map(|&(_, before)| Cursor {
                table: self.table.to_owned(),
                before,
            });
        let data = items.into_iter().map(|(item, _)| item).collect();
        Page { data, next_cursor }
    }
}

impl Books {
    pub async fn page<T: Record>(
        &mut self,
        filters: Filters,
        limit: Option<Limit>,
        cursor: Option<Cursor>,
    ) -> Result<Page<T>> {
        let range = PageRange::new(T::TABLE, limit, cursor)?;
        let items = self.list(filters, range.before, range.rows_to_fetch());
        Ok(range.fill(items.await?))
    }
}

list_query!(PageQuery in "camelCase", cursor: cursor, {});

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::primitives::seeded::config())]

        #[test]
        fn a_cursor_survives_a_query_string(table in "[a-z_]{1,24}", before: i64) {
            let cursor = Cursor { table, before };
            let text = String::from(cursor.clone());
            prop_assert!(text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b)));
            prop_assert_eq!(Cursor::try_from(text), Ok(cursor));
        }

        #[test]
        fn pages_hold_each_row_once_and_only_the_last_has_no_cursor(
            rows in prop::collection::btree_set(0..10_000_i64, 0..60),
            limit in 1..=20_usize,
        ) {
            let mut pages: Vec<Vec<i64>> = Vec::new();
            let mut cursor = None;
            while pages.is_empty() || cursor.is_some() {
                let limit = Limit::try_from(serde_json::Value::from(limit)).ok();
                let range = PageRange::new("rows", limit, cursor).unwrap();
                let older = rows.range(..range.before).rev().map(|&row| (row, row));
                let fetched = older.take(range.rows_to_fetch().try_into().unwrap()).collect();
                let page = range.fill(fetched);
                pages.push(page.data);
                cursor = page.next_cursor;
            }
            prop_assert_eq!(pages.len(), rows.len().div_ceil(limit).max(1));
            prop_assert_eq!(pages.concat(), rows.into_iter().rev().collect::<Vec<_>>());
        }
    }
}
