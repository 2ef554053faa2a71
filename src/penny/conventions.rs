//! What Penny's resources have in common: their lists, versions and amounts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::books::Books;
use crate::engine::records::page::{Cursor, Limit};
use crate::engine::records::{Filters, Record};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::money::{Amount, Currency, DecimalAmount};
use crate::primitives::time::Timestamp;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "{T}List")]
pub struct List<T> {
    /// Newest first.
    pub data: Vec<T>,
    /// Send it as `start_key` for the next page. Null on the last one.
    pub next_start_key: Option<Cursor>,
}

pub async fn list<T: Record>(
    books: &mut Books,
    filters: Filters,
    limit: Option<Limit>,
    start_key: Option<Cursor>,
) -> Result<List<T>> {
    start_key
        .iter()
        .try_for_each(|key| key.check_is_for(T::TABLE, "start_key"))?;
    let page = books.page(filters, limit, start_key).await?;
    Ok(List {
        data: page.data,
        next_start_key: page.next_cursor,
    })
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Revision {
    /// Starts at 1, and rises with each update. Money moving through an account or a card is none.
    pub version: i64,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl Revision {
    pub fn first(now: Timestamp) -> Self {
        Self {
            version: 1,
            created_at: now,
            updated_at: now,
        }
    }

    pub fn touch(&mut self, now: Timestamp) {
        self.version += 1;
        self.updated_at = now;
    }

    /// An update that names a version applies to that version only.
    pub fn check(&self, expected: Option<i64>) -> Result<()> {
        match expected {
            Some(expected) if expected != self.version => {
                let problem = format!("is {expected}, and the resource is at {}", self.version);
                let message = format!("`version` {problem}. Read it again before you update it.");
                Err(Code::VersionConflict
                    .because(message)
                    .detail("version", problem))
            }
            _ => Ok(()),
        }
    }
}

pub fn amount_in(currency: Currency, field: &str, amount: DecimalAmount) -> Result<Amount> {
    amount
        .exactly_in(currency)
        .map_err(|problem| Error::invalid(field, problem))
}
