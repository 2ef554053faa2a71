//! The snapshot format. It is stored by users, so every later release must read it.
//!
//! It is JSON with one row to a line. Its checksum is of the values, so a tool may lay it out anew.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::rows::{FileTable, TableData};
use crate::db::{BUSINESS_DATA, Table};
use crate::engine::business::Business;
use crate::primitives::error::{Code, Error, Result};

const FORMAT: u64 = 1;
const MARK: &str = "\"playmoneySnapshot\"";
pub const MAX_BYTES: usize = 128 << 20;
const MAX_BUSINESS_BYTES: usize = 8 << 20;

/// A file that has been read and checked.
pub struct Snapshot {
    /// Its clock is frozen at the time of the export.
    pub(super) business: Business,
    pub clock_runs: bool,
    pub(super) tables: Vec<TableData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    playmoney_snapshot: Option<u64>,
}

/// The large parts stay text, because parsed JSON can take 16 times the room.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    clock_runs: bool,
    #[serde(borrow)]
    business: &'a RawValue,
    tables: BTreeMap<TableName, FileTable<'a>>,
    sha256: String,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct TableName(String);

impl TryFrom<String> for TableName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        table_named(&name).map_or(Err("it has an unknown table"), |_| Ok(Self(name)))
    }
}

/// Whether a document is meant as a snapshot, even if it is damaged.
pub fn is_snapshot(text: &str) -> bool {
    let text = without_bom(text);
    let Some(members) = text.trim_start().strip_prefix('{') else {
        return false;
    };
    // Laid out anew, a file may have its mark anywhere. So may a fixture, in its metadata.
    let is_only_nested =
        || serde_json::from_str(text).is_ok_and(|it: Version| it.playmoney_snapshot.is_none());
    members.trim_start().starts_with(MARK) || (members.contains(MARK) && !is_only_nested())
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
        let format = version.playmoney_snapshot.unwrap_or_default();
        if format != FORMAT {
            return Err(Code::ValidationError.because(format!(
                "This snapshot has format {format}, and this release reads format {FORMAT}. Upgrade playmoney."
            )));
        }
        let file: File = serde_json::from_str(text).map_err(damaged)?;
        if file.business.get().len() > MAX_BUSINESS_BYTES {
            return Err(damaged("its `business` is too long"));
        }
        let business: Value = serde_json::from_str(file.business.get()).map_err(damaged)?;
        let mut checksum = Checksum::new(file.clock_runs, &business);
        let mut tables = Vec::new();
        for (TableName(name), table) in &file.tables {
            let data = TableData::read(table_named(name)?, table)?;
            checksum.add(&json!([name, data.columns]).to_string());
            data.lines().for_each(|row| checksum.add(row));
            tables.push(data);
        }
        if checksum.finish() != file.sha256 {
            return Err(damaged("its content does not match its `sha256`"));
        }
        let business = serde_json::from_value(business).map_err(damaged)?;
        if !has_sound_counters(&business, &tables) {
            return Err(damaged("its counters do not fit its rows"));
        }
        Ok(Self {
            business,
            clock_runs: file.clock_runs,
            tables,
        })
    }

    /// How many rows each table has.
    pub fn counts(&self) -> BTreeMap<&'static str, usize> {
        let tables = self.tables.iter();
        tables.map(|it| (it.table.name, it.count)).collect()
    }
}

/// Anyone can compute a checksum. The counters must go on counting, and they decide whether work on
/// the data is short enough for one transaction.
fn has_sound_counters(business: &Business, tables: &[TableData]) -> bool {
    let (sequence, requests) = (business.sequence, business.requests);
    let counters = [sequence, requests, business.keys, business.epoch];
    let others = [business.changes, business.revision];
    let is_sound = |it: &i64| (0..1 << 53).contains(it);
    let is_counted = |it: &TableData| {
        it.table.order != "sequence"
            || i64::try_from(it.count).is_ok_and(|it| it <= sequence + requests)
    };
    counters.iter().chain(&others).all(is_sound) && tables.iter().all(is_counted)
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
