//! Which rows of a sheet of bills or invoices are data, and which are headings, totals or remarks.

use super::fields::{Field, plain};
use super::records::Row;
use super::report::Log;
use super::table::Table;
use crate::primitives::text::excerpt;

/// What tells one bill from another. A total has none of them.
const IDENTITY: [Field; 3] = [Field::Date, Field::DueDate, Field::Number];

const TOTAL_WORDS: &str = "total totals subtotal sum summe gesamt totaal totale suma somme";
const BESIDE_TOTAL: &str = "grand report general overall for of amount";

#[derive(Clone, Copy)]
pub struct DataRow<'a> {
    pub row: &'a Row,
    /// Its own, or its heading's, or that of the row above.
    pub contact: &'a str,
    /// Whether it has no contact of its own, and is one more line of the row above.
    pub continues: bool,
}

#[derive(Default)]
pub struct Layout<'a> {
    pub data: Vec<DataRow<'a>>,
    /// The last total of the whole sheet.
    pub total: Option<&'a Row>,
}

enum Total {
    OfTheSheet,
    OfAPart,
    /// It reads like one, but a vendor may be called Total Wine.
    Perhaps,
}

pub fn read<'a>(table: &'a Table, log: &mut Log) -> Layout<'a> {
    let has_identity = |row: &Row| IDENTITY.iter().any(|&it| !table.cell(row, it).is_empty());
    let is_identity_usual = table.rows.iter().any(has_identity);
    let (mut layout, mut heading) = (Layout::default(), "");
    for row in &table.rows {
        let (contact, above) = (table.cell(row, Field::Contact), layout.data.last().copied());
        let first = row.cells.iter().find(|it| !it.is_empty());
        let shown = excerpt(first.map_or("", String::as_str), 60);
        if table.has_headings && row.is_only_its_first_cell() {
            heading = first.map_or("", String::as_str);
            continue;
        }
        let (contact, continues) = match total(table, row, above.map_or("", |it| it.contact)) {
            Some(Total::OfTheSheet) => {
                layout.total = Some(row);
                continue;
            }
            Some(Total::OfAPart) => continue,
            Some(Total::Perhaps) if is_identity_usual => {
                log.note(
                    row.line,
                    format!("`{shown}` was taken for a total, and left out."),
                );
                continue;
            }
            _ if row.filled_cells() == 1 || (above.is_none() && is_of_units(table, row)) => {
                log.note(
                    row.line,
                    format!("`{shown}` is no row of the table, and was left out."),
                );
                continue;
            }
            _ if !contact.is_empty() => (contact, false),
            _ => match above.filter(|it| heading.is_empty() && is_line_of(table, row, it.row)) {
                Some(above) => (above.contact, true),
                None => (heading, false),
            },
        };
        if is_identity_usual && !has_identity(row) && !continues {
            log.note(
                row.line,
                "It has no date and no number. If it is a total, delete it from the sheet.",
            );
        }
        layout.data.push(DataRow {
            row,
            contact,
            continues,
        });
    }
    layout
}

fn is_line_of(table: &Table, row: &Row, above: &Row) -> bool {
    let has = |field| !table.cell(row, field).is_empty();
    match table.cell(row, Field::Number) {
        "" => !has(Field::Date) && (has(Field::Description) || has(Field::Quantity)),
        number => number == table.cell(above, Field::Number),
    }
}

/// Such as `(pcs)` and `(USD)`, just below the header.
fn is_of_units(table: &Table, row: &Row) -> bool {
    let has_digit = row.cells.iter().any(|it| it.contains(char::is_numeric));
    !has_digit && table.cell(row, Field::Contact).is_empty()
}

fn total(table: &Table, row: &Row, contact_above: &str) -> Option<Total> {
    let label = row
        .cells
        .iter()
        .find(|it| it.starts_with(char::is_alphabetic));
    let label = label.map_or("", String::as_str);
    let is_label_or_blank = |field| ["", label].contains(&table.cell(row, field));
    if !IDENTITY
        .into_iter()
        .chain([Field::Contact])
        .all(is_label_or_blank)
    {
        return None;
    }
    if label.is_empty() {
        return table
            .cell(row, Field::UnitPrice)
            .is_empty()
            .then_some(Total::OfTheSheet);
    }
    let words = |text: &str| text.split_whitespace().map(plain).collect::<Vec<_>>();
    let is_in = |list: &str, word: &String| list.split(' ').any(|it| it == word);
    let subject = |text: &str| {
        let words = words(text).into_iter();
        let others = words.filter(|it| !is_in(TOTAL_WORDS, it) && !is_in(BESIDE_TOTAL, it));
        others.collect::<String>()
    };
    let is_in_column = |field| table.cell(row, field) == label;
    match subject(label) {
        _ if !words(label).iter().any(|it| is_in(TOTAL_WORDS, it)) => None,
        nothing if nothing.is_empty() && plain(label) != "subtotal" => Some(Total::OfTheSheet),
        part if part.is_empty() => Some(Total::OfAPart),
        // A second row of Total Wine is no total of the first.
        part if part == subject(contact_above) && label != contact_above => Some(Total::OfAPart),
        _ if is_in_column(Field::Description) => None,
        _ if is_in_column(Field::Contact) && !table.has_headings => Some(Total::Perhaps),
        _ => Some(Total::OfAPart),
    }
}
