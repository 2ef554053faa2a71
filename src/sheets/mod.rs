//! Spreadsheets of vendors, customers, bills and invoices, read into a fixture.
//!
//! A file becomes a [`table`], whose cells are read as [`rows`], which are joined into
//! [`documents`]. What cannot be read is an error. What can be read but not held is a note in the
//! report, and stops nothing.

mod columns;
mod contacts;
mod dates;
mod documents;
mod fields;
mod fixture;
mod grouping;
mod header;
mod kinds;
mod layout;
mod lines;
mod numbers;
mod options;
mod progress;
mod records;
mod report;
mod rows;
mod statuses;
mod table;
mod totals;

use std::path::Path;

pub use self::options::Options;
pub use self::report::{Report, SheetReport};

use self::contacts::Contacts;
use self::report::Log;
use self::table::Table;
use crate::fixtures::MAX_ENTRIES;
use crate::operation::MAX_DOCUMENT;
use crate::primitives::error::{Code, Error, MAX_PROBLEMS, Result};
use crate::primitives::money::MAX_AMOUNT;
use crate::primitives::time::Timestamp;

/// Of all the files together.
pub const MAX_BYTES: usize = 64 << 20;
const MAX_ROWS: usize = 200_000;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Import {
    /// As YAML.
    pub fixture: String,
    pub report: Report,
}

/// Whether a file's name says that it is a spreadsheet, and not a fixture or a snapshot.
pub fn is_sheet(name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    ["csv", "tsv", "xls", "xlsx", "ods"]
        .iter()
        .any(|it| extension == *it)
}

/// A refusal has one line for each problem. `now` is the wall time.
pub fn import(files: &[File], options: &Options, now: Timestamp) -> Result<Import> {
    if files.iter().map(|it| it.bytes.len()).sum::<usize>() > MAX_BYTES {
        return Err(too_large(&format!(
            "The sheets are over the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    let mut logs: Vec<_> = files.iter().map(|it| Log::new(&it.name)).collect();
    let (mut tables, mut room) = (Vec::new(), MAX_ROWS);
    for (place, (file, log)) in files.iter().zip(&mut logs).enumerate() {
        if let Some(twin) = files.iter().take(place).find(|it| it.bytes == file.bytes) {
            log.problem(None, format!("It is the same as {}.", twin.name));
        }
        let table = Table::read(file, options, room, log);
        room -= table.as_ref().map_or(0, |it| it.rows.len());
        tables.push(table);
    }
    check_columns_exist(options, &tables)?;

    // A list of vendors has their own spelling and e-mail address, so it goes first.
    let (mut contacts, mut documents) = (Contacts::default(), Vec::new());
    for lists_contacts in [true, false] {
        for (table, log) in tables.iter().zip(&mut logs) {
            match table
                .as_ref()
                .filter(|it| it.kind.is_none() == lists_contacts)
            {
                Some(table) if lists_contacts => contacts.add_list(table, log),
                Some(table) => {
                    documents.extend(documents::read(table, options, now, &mut contacts, log));
                }
                None => {}
            }
        }
    }
    let problems: Vec<_> = logs.iter_mut().flat_map(Log::take_problems).collect();
    if !problems.is_empty() {
        let may_have_more = problems.len() >= MAX_PROBLEMS;
        return Err(Error::of_several(
            problems.into_iter().take(MAX_PROBLEMS),
            may_have_more,
        ));
    }
    if documents.len().max(contacts.all.len()) > MAX_ENTRIES {
        let cause =
            "The sheets are over the limit of 100,000 bills and invoices, and as many contacts";
        return Err(too_large(cause));
    }

    let bills = documents.iter().filter(|it| it.kind == fields::Kind::Bill);
    if numbers::sum(bills.map(|it| it.paid)) > MAX_AMOUNT {
        return Err(too_large(
            "What was paid is over the limit of ten billion for an opening balance",
        ));
    }

    let mut report = Report {
        sheets: logs.into_iter().map(Log::into_report).collect(),
        remarks: Vec::new(),
    };
    // A failed export must not empty a business.
    if contacts.all.is_empty() {
        let message = format!("The sheets have no row that can be loaded.\n{report}");
        return Err(Code::ValidationError.because(message.trim_end()));
    }
    let fixture = fixture::write(
        &contacts.all,
        &documents,
        options.as_of,
        now,
        &mut report.remarks,
    );
    if fixture.len() > MAX_DOCUMENT {
        let limit = MAX_DOCUMENT >> 20;
        return Err(too_large(&format!(
            "As a fixture, the sheets are over the limit of {limit} MiB"
        )));
    }
    Ok(Import { fixture, report })
}

fn too_large(cause: &str) -> Error {
    Code::ValidationError.because(format!("{cause}. Export a shorter period."))
}

/// A mistyped `--column` must not pass for one that was used.
fn check_columns_exist(options: &Options, tables: &[Option<Table>]) -> Result<()> {
    let is_unused = |choice: &&options::ColumnChoice| {
        tables.iter().all(|table| {
            table
                .as_ref()
                .is_some_and(|it| !it.header.iter().any(|name| choice.names(name)))
        })
    };
    match options.columns.iter().find(is_unused) {
        Some(choice) => Err(Code::ValidationError.because(format!(
            "--column names `{}`, and no sheet has that column.",
            choice.header
        ))),
        None => Ok(()),
    }
}
