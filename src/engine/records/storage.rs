//! Storage for resources. Each is a JSON document, with an indexed column for each filter.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::filters::Filters;
use crate::db::WriteKind::{Insert, Update};
use crate::db::{self, Columns, columns, params};
use crate::engine::books::Books;
use crate::primitives::error::{Code, Result};
use crate::primitives::id::{Id, Kind};
use crate::primitives::text::excerpt;
use crate::primitives::time::Timestamp;

/// Rows before the sequence `$2`. With a lower bound SQLite takes the primary key over a filter's
/// index, and without one Postgres does. Only Postgres sees through the cast.
pub(in crate::engine) const BEFORE: &str = "CAST(sequence AS BIGINT) >= 0 AND sequence < $2";

pub trait Record: Kind + Serialize + DeserializeOwned {
    const TABLE: &'static str;
    /// Whether it can be updated, and its table has an `updated_at`.
    const CAN_CHANGE: bool = false;

    fn id(&self) -> &Id<Self>;

    fn created_at(&self) -> Timestamp;

    fn updated_at(&self) -> Timestamp {
        self.created_at()
    }

    /// Its value for each filter column of its table.
    fn filters(&self) -> Filters {
        Filters::default()
    }
}

/// Implements [`Kind`] and [`Record`]. `id`, `created` and `updated` name the fields that hold those.
macro_rules! record {
    (
        $type:ident in $table:literal, name: $name:literal, id: $($id:ident).+,
        created: $($created:ident).+, $(updated: $($updated:ident).+,)?
        $(id_style: $style:expr,)? $(filters: |$it:ident| $filters:expr,)?
    ) => {
        impl $crate::primitives::id::Kind for $type {
            const NAME: &'static str = $name;
            $(const ID_STYLE: IdStyle = $style;)?
        }

        impl $crate::engine::records::storage::Record for $type {
            const TABLE: &'static str = $table;

            fn id(&self) -> &Id<Self> {
                &self.$($id).+
            }

            fn created_at(&self) -> $crate::primitives::time::Timestamp {
                self.$($created).+
            }

            $(
                const CAN_CHANGE: bool = true;

                fn updated_at(&self) -> $crate::primitives::time::Timestamp {
                    self.$($updated).+
                }
            )?

            $(fn filters(&self) -> Filters {
                let $it = self;
                $filters
            })?
        }
    };
}
pub(crate) use record;

/// What every resource in Cleo's conventions starts with.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", bound = "")]
#[schemars(bound = "T: Kind", rename = "Meta")]
pub struct Meta<T> {
    pub id: Id<T>,
    /// Starts at 1, and rises with each change.
    pub version: i64,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl<T: Kind> Meta<T> {
    pub fn new(books: &mut Books) -> Self {
        Self {
            id: books.new_id(),
            version: 1,
            created_at: books.now(),
            updated_at: books.now(),
        }
    }

    pub fn touch(&mut self, now: Timestamp) {
        self.version += 1;
        self.updated_at = now;
    }
}

impl Books {
    pub async fn find<T: Record>(&mut self, id: &Id<T>) -> Result<Option<T>> {
        let document = self.document(T::TABLE, id.as_str()).await?;
        Ok(document.map(|it| serde_json::from_str(&it)).transpose()?)
    }

    async fn document(&mut self, table: &'static str, id: &str) -> Result<Option<String>> {
        if let Some(mut row) = self.recall(table, ("id", id)) {
            return row.text().map(Some);
        }
        let sql = format!("SELECT document FROM {table} WHERE business_id = $1 AND id = $2");
        let Some(mut row) = self.query_first(&sql, params![self.data_id(), id]).await? else {
            return Ok(None);
        };
        let document = row.text()?;
        self.remember(table, ("id", id), || columns![document = document.as_str()]);
        Ok(Some(document))
    }

    pub async fn load<T: Record>(&mut self, id: &Id<T>) -> Result<T> {
        self.find(id).await?.ok_or_else(|| {
            Code::NotFound.because(format!(
                "This business has no {} with the id `{}`. Check the id, and that the token is the \
                 one that created it.",
                T::NAME.replace('_', " "),
                excerpt(id.as_str(), 100)
            ))
        })
    }

    pub async fn newest<T: Record>(&mut self, filters: Filters) -> Result<Option<T>> {
        Ok(self.all(filters, 1).await?.pop())
    }

    pub async fn oldest<T: Record>(&mut self) -> Result<Option<T>> {
        let sql = format!(
            "SELECT document FROM {} WHERE business_id = $1 ORDER BY sequence LIMIT 1",
            T::TABLE
        );
        let row = self.query_first(&sql, params![self.data_id()]).await?;
        row.map(|mut row| row.document()).transpose()
    }

    /// Up to `limit` records, newest first.
    pub async fn all<T: Record>(&mut self, filters: Filters, limit: i64) -> Result<Vec<T>> {
        let rows = self.select(T::TABLE, &filters, i64::MAX, limit).await?;
        rows.into_iter().map(|mut row| row.document()).collect()
    }

    /// Up to `limit` of a table's documents as text, newest first, each with its sequence.
    pub async fn documents(
        &mut self,
        table: &str,
        filters: &Filters,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(String, i64)>> {
        let rows = self.select(table, filters, before, limit).await?;
        rows.into_iter()
            .map(|mut row| Ok((row.text()?, row.int()?)))
            .collect()
    }

    /// Rows of `document, sequence`, newest first.
    pub(in crate::engine) async fn select(
        &mut self,
        table: &str,
        filters: &Filters,
        before: i64,
        limit: i64,
    ) -> Result<Vec<crate::db::Row>> {
        let mut params = params![self.data_id(), before, limit];
        let conditions = filters.to_sql(&mut params);
        // SQLite would compile the statement again for each value of a bare `LIMIT $3`.
        let sql = format!(
            "SELECT document, sequence FROM {table} WHERE business_id = $1 AND {BEFORE}{conditions} \
             ORDER BY sequence DESC LIMIT +$3"
        );
        self.query(&sql, params).await
    }

    /// Reads every row that it counts, so it is for controls and pages, not for the write path.
    pub async fn count<T: Record>(&mut self, filters: Filters) -> Result<i64> {
        let mut params = params![self.data_id()];
        let conditions = filters.to_sql(&mut params);
        let sql = format!(
            "SELECT COUNT(*) FROM {} WHERE business_id = $1{conditions}",
            T::TABLE
        );
        self.query_int(&sql, params).await
    }

    pub fn insert<T: Record>(&mut self, record: &T) -> Result<()> {
        let key = columns![id = record.id(), sequence = self.next_sequence()];
        self.write(Insert, T::TABLE, key, columns_of(record)?);
        Ok(())
    }

    pub fn update<T: Record>(&mut self, record: &T) -> Result<()> {
        let key = columns![id = record.id()];
        self.write(Update, T::TABLE, key, columns_of(record)?);
        Ok(())
    }

    pub fn delete<T: Record>(&mut self, record: &T) {
        self.delete_rows(T::TABLE, columns![id = record.id()]);
    }
}

fn columns_of<T: Record>(record: &T) -> Result<Columns> {
    let mut columns = columns![document = db::document(record)?];
    columns.extend(record.filters().into_columns());
    if T::CAN_CHANGE {
        columns.extend(columns![updated_at = record.updated_at().to_string()]);
    }
    Ok(columns)
}
