//! The snapshot format. It is stored by users, so every later release must read it.
//!
//! It is JSON with one row to a line. Its checksum is of the values, so a tool may lay it out anew.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::db::{BUSINESS_DATA, Table};
use crate::engine::business::Business;
use crate::primitives::error::{Code, Error, Result};

const FORMAT: u64 = 1;
const MARK: &str = "\"playmoneySnapshot\"";
pub const MAX_BYTES: usize = 128 << 20;

/// A file that has been read and checked.
pub struct Snapshot {
    /// Its clock is frozen at the time of the export.
    pub(super) business: Business,
    pub clock_runs: bool,
    pub(super) tables: Vec<TableData>,
}

pub(super) struct TableData {
    pub table: &'static Table,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    playmoney_snapshot: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    clock_runs: bool,
    business: Value,
    tables: BTreeMap<String, FileTable>,
    sha256: String,
}

#[derive(Deserialize)]
struct FileTable {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

/// Whether a document is meant as a snapshot, even if it is damaged.
pub fn is_snapshot(text: &str) -> bool {
    let after_mark = text.split_once(MARK).map(|it| it.1.trim_start());
    without_bom(text).trim_start().starts_with('{')
        && after_mark.is_some_and(|it| it.starts_with(':'))
}

fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

struct Checksum(Sha256);

impl Checksum {
    fn new(clock_runs: bool, business: &Value) -> Self {
        let mut sorted = json!([clock_runs, business]);
        sorted.sort_all_objects();
        Self(Sha256::new_with_prefix(sorted.to_string()))
    }

    fn add(&mut self, line: &str) {
        self.0.update(line);
    }

    fn finish(self) -> String {
        hex::encode(self.0.finalize())
    }
}

/// `tables` has the JSON text of each row, under the name of its table.
pub(super) fn write(
    business: &Business,
    clock_runs: bool,
    tables: &BTreeMap<&'static str, Vec<String>>,
) -> Result<String> {
    let business = serde_json::to_value(business)?;
    let mut checksum = Checksum::new(clock_runs, &business);
    let mut text = format!(
        "{{\n{MARK}: {FORMAT},\n\"clockRuns\": {clock_runs},\n\"business\": {business},\n\"tables\": {{"
    );
    for (place, (name, rows)) in tables.iter().enumerate() {
        let table = table_named(name)?;
        let columns = table.columns.split(", ").collect::<Value>();
        checksum.add(&json!([name, columns]).to_string());
        let comma = if place == 0 { "" } else { "," };
        write!(
            text,
            "{comma}\n\"{name}\": {{\"columns\": {columns}, \"rows\": ["
        )
        .ok();
        for (place, row) in rows.iter().enumerate() {
            checksum.add(row);
            text.extend([if place == 0 { "\n" } else { ",\n" }, row]);
        }
        text.push_str("\n]}");
    }
    write!(text, "\n}},\n\"sha256\": \"{}\"\n}}", checksum.finish()).ok();
    Ok(text)
}

impl Snapshot {
    pub fn read(text: &str) -> Result<Self> {
        let text = without_bom(text);
        let version: Version = serde_json::from_str(text).map_err(damaged)?;
        if version.playmoney_snapshot != FORMAT {
            return Err(Code::ValidationError.because(format!(
                "This snapshot has format {}, and this release reads format {FORMAT}. Upgrade playmoney.",
                version.playmoney_snapshot
            )));
        }
        let file: File = serde_json::from_str(text).map_err(damaged)?;
        let mut checksum = Checksum::new(file.clock_runs, &file.business);
        for (name, table) in &file.tables {
            checksum.add(&json!([name, table.columns]).to_string());
            for row in &table.rows {
                checksum.add(&serde_json::to_string(row)?);
            }
        }
        if checksum.finish() != file.sha256 {
            return Err(damaged("its content does not match its `sha256`"));
        }
        let tables = file.tables.into_iter();
        let tables = tables.map(|(name, table)| TableData::checked(&name, table));
        Ok(Self {
            business: serde_json::from_value(file.business).map_err(damaged)?,
            clock_runs: file.clock_runs,
            tables: tables.collect::<Result<_>>()?,
        })
    }

    /// How many rows each table has.
    pub fn counts(&self) -> BTreeMap<&'static str, usize> {
        let tables = self.tables.iter();
        tables.map(|it| (it.table.name, it.rows.len())).collect()
    }
}

impl TableData {
    /// Only our own names of tables and columns ever reach SQL.
    fn checked(name: &str, FileTable { columns, rows }: FileTable) -> Result<Self> {
        let table = table_named(name)?;
        let known = |name: &String| table.columns.split(", ").find(|it| it == name);
        let columns: Option<Vec<_>> = columns.iter().map(known).collect();
        let columns =
            columns.ok_or_else(|| damaged(format_args!("`{name}` has an unknown column")))?;
        let is_plain = |it: &Value| it.is_null() || it.is_i64() || it.is_string();
        let fits = |row: &Vec<Value>| row.len() == columns.len() && row.iter().all(is_plain);
        if !rows.iter().all(fits) {
            return Err(damaged(format_args!(
                "a row of `{name}` does not fit its columns"
            )));
        }
        Ok(Self {
            table,
            columns,
            rows,
        })
    }
}

fn table_named(name: &str) -> Result<&'static Table> {
    let table = BUSINESS_DATA.iter().find(|it| it.name == name);
    table.ok_or_else(|| damaged("it has an unknown table"))
}

pub(super) fn damaged(cause: impl Display) -> Error {
    let cause = crate::primitives::text::excerpt(&cause.to_string(), 200);
    Code::ValidationError.because(format!(
        "This snapshot is damaged, so nothing was changed: {cause}. A snapshot cannot be edited. \
         Export it again."
    ))
}
