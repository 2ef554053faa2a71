//! Columns and their values: what a record is filed under, or what a list asks for.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::db::Value;
use crate::primitives::text::Name;
use crate::primitives::time::Timestamp;

/// Columns in which few rows share a value.
const SELECTIVE: [&str; 8] = [
    "email",
    "event_id",
    "external_id",
    "invoice_number",
    "payable_id",
    "reference",
    "resource_id",
    "source_id",
];

#[derive(Default, Clone)]
pub struct Filters {
    columns: Vec<(&'static str, Option<String>)>,
    /// A column and the values that it may have. Only a page or a walk heeds it.
    choices: Option<(&'static str, Vec<String>)>,
    pub(in crate::engine) times: Times,
    pub(in crate::engine) bound: Option<Bound>,
}

/// A limit on an indexed column whose values sort as text.
#[derive(Clone)]
pub(in crate::engine) struct Bound {
    pub column: &'static str,
    /// `<` or `>=`.
    pub comparison: &'static str,
    pub value: String,
}

#[derive(Default, Clone, Copy)]
pub struct Times {
    pub created_since: Option<Timestamp>,
    pub created_before: Option<Timestamp>,
    pub updated_since: Option<Timestamp>,
}

impl From<Times> for Filters {
    fn from(times: Times) -> Self {
        Self {
            times,
            ..Self::default()
        }
    }
}

impl Filters {
    pub fn by(column: &'static str, value: impl ToString) -> Self {
        Self::default().and(column, value)
    }

    pub fn and(self, column: &'static str, value: impl ToString) -> Self {
        self.and_any(column, Some(value))
    }

    /// `None` stores a null, or leaves the list unfiltered.
    pub fn and_any(mut self, column: &'static str, value: Option<impl ToString>) -> Self {
        self.columns
            .push((column, value.map(|value| value.to_string())));
        self
    }

    pub fn and_one_of(mut self, column: &'static str, values: Vec<String>) -> Self {
        self.choices = Some((column, values));
        self
    }

    pub fn and_external_id(self, id: Option<&Name>) -> Self {
        self.and_digest("external_id", id.map(Name::as_str))
    }

    /// For a client's own text.
    pub fn and_digest(self, column: &'static str, text: Option<&str>) -> Self {
        self.and_any(column, text.map(digest))
    }

    /// Leaves out the rows that have no value too.
    pub fn and_below(mut self, column: &'static str, value: Option<impl ToString>) -> Self {
        self.bound = value.map(|value| Bound {
            column,
            comparison: "<",
            value: value.to_string(),
        });
        self
    }

    /// One for each choice, since an index gives one value's rows in order and not several's.
    pub(in crate::engine) fn alternatives(mut self) -> Vec<Self> {
        match self.choices.take() {
            Some((column, values)) => values
                .into_iter()
                .map(|it| self.clone().and(column, it))
                .collect(),
            None => vec![self],
        }
    }

    pub(in crate::engine) fn into_columns(self) -> impl Iterator<Item = (&'static str, Value)> {
        self.columns
            .into_iter()
            .map(|(name, value)| (name, Value::Text(value)))
    }

    /// The ` AND …` for the columns that have a value, which join `params`.
    ///
    /// Neither database has statistics that would find the best index, so only one can match.
    pub(in crate::engine) fn to_sql(&self, params: &mut Vec<Value>) -> String {
        let given =
            (self.columns.iter()).filter_map(|(column, value)| Some((*column, value.as_deref()?)));
        let (selective, mut broad): (Vec<_>, Vec<_>) =
            given.partition(|(column, _)| SELECTIVE.contains(column));
        let mut conditions = String::new();
        let mut require = |expression: &str, value: &str| {
            params.push(value.into());
            write!(conditions, " AND {expression} = ${}", params.len()).ok();
        };
        for (column, value) in &selective {
            require(column, value);
        }
        if !broad.is_empty() {
            // Each set of broad columns has an index of their values, joined in this order.
            broad.sort_unstable();
            let (columns, values): (Vec<_>, Vec<_>) = broad.into_iter().unzip();
            let unindexed = if selective.is_empty() { "" } else { " || ''" };
            require(
                &(columns.join(" || ' ' || ") + unindexed),
                &values.join(" "),
            );
        }
        if let Some(bound) = &self.bound {
            params.push(bound.value.as_str().into());
            let (condition, place) = (bound.unindexed(), params.len());
            write!(conditions, " AND {condition} ${place}").ok();
        }
        conditions
    }
}

impl Bound {
    /// Its condition up to the value, in a form that keeps a query off the column's index.
    pub fn unindexed(&self) -> String {
        format!("{} || '' {}", self.column, self.comparison)
    }
}

/// What a client's own text is filed under. The text itself can be too long for a Postgres index.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Declares the input of a vendor's list: its own fields, the filters by time, and paging.
macro_rules! list_query {
    ($name:ident in $case:literal, cursor: $cursor:ident, { $($fields:tt)* }) => {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = $case, deny_unknown_fields)]
        pub struct $name {
            $($fields)*
            /// Inclusive.
            created_since: Option<$crate::primitives::time::Timestamp>,
            /// Exclusive.
            created_before: Option<$crate::primitives::time::Timestamp>,
            /// Inclusive.
            updated_since: Option<$crate::primitives::time::Timestamp>,
            pub limit: Option<Limit>,
            pub $cursor: Option<Cursor>,
        }

        impl $name {
            pub fn by_time(&self) -> $crate::engine::records::filters::Filters {
                $crate::engine::records::filters::Times {
                    created_since: self.created_since,
                    created_before: self.created_before,
                    updated_since: self.updated_since,
                }
                .into()
            }
        }
    };
}
pub(crate) use list_query;
