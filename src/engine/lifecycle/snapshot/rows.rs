//! The rows of one table in a snapshot. They are checked one at a time and kept as text, so they
//! never take more room than the file does.

use std::fmt;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Error, Value};

use super::file::damaged;
use crate::db::Table;
use crate::primitives::error::Result;

#[derive(Deserialize)]
pub(super) struct FileTable<'a> {
    #[serde(borrow)]
    columns: &'a RawValue,
    rows: &'a RawValue,
}

pub(super) struct TableData {
    pub table: &'static Table,
    pub columns: Vec<&'static str>,
    pub count: usize,
    /// Each row as compact JSON, after a line break.
    text: String,
}

impl TableData {
    /// Only our own names of columns ever reach SQL, and only values of their types.
    pub fn read(table: &'static Table, file: &FileTable<'_>) -> Result<Self> {
        let mut data = Self {
            table,
            columns: Vec::new(),
            count: 0,
            text: String::new(),
        };
        let name = table.name;
        for_each(file.columns, |it| data.add_column(it))
            .map_err(|_| damaged(format_args!("`{name}` has an unknown column")))?;
        for_each(file.rows, |it| data.add_row(it))
            .map_err(|_| damaged(format_args!("a row of `{name}` does not fit its columns")))?;
        Ok(data)
    }

    fn add_column(&mut self, name: &RawValue) -> Option<()> {
        let name: String = serde_json::from_str(name.get()).ok()?;
        let mut known = self.table.columns.split(", ");
        let column = known.find(|it| *it == name && !self.columns.contains(it))?;
        self.columns.push(column);
        Some(())
    }

    fn add_row(&mut self, row: &RawValue) -> Option<()> {
        let mut cells: Vec<Value> = Vec::new();
        let add_cell = |cell: &RawValue| {
            let value = if self.table.has_numbers_in(self.columns.get(cells.len())?) {
                serde_json::from_str::<Option<i64>>(cell.get()).map(Value::from)
            } else {
                serde_json::from_str::<Option<String>>(cell.get()).map(Value::from)
            };
            cells.push(value.ok()?);
            Some(())
        };
        for_each(row, add_cell).ok()?;
        (cells.len() == self.columns.len()).then(|| {
            self.text.extend(["\n", &Value::from(cells).to_string()]);
            self.count += 1;
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split('\n').skip(1)
    }

    /// Takes the last row.
    pub fn pop(&mut self) -> Option<Vec<Value>> {
        let row = self.text.split_off(self.text.rfind('\n')?);
        self.count -= 1;
        serde_json::from_str(&row).ok()
    }
}

/// Gives `take` the elements of a JSON array, until it refuses one.
fn for_each(array: &RawValue, take: impl FnMut(&RawValue) -> Option<()>) -> Result<(), Error> {
    array.deserialize_seq(Elements(take))
}

struct Elements<F>(F);

impl<'de, F: FnMut(&RawValue) -> Option<()>> Visitor<'de> for Elements<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        while let Some(element) = elements.next_element()? {
            self.0(element).ok_or_else(|| A::Error::custom("an element was refused"))?;
        }
        Ok(())
    }
}
