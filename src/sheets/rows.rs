//! A sheet of bills or invoices, row by row: which rows are data, and what each one says.

use std::collections::BTreeMap;

use jiff::civil::Date;
use rust_decimal::Decimal;

use super::columns::{Columns, Unread};
use super::fields::{Field, Kind};
use super::numbers::cents;
use super::records::Row;
use super::report::Log;
use super::statuses::RowType;
use super::table::Table;
use super::{Options, numbers};
use crate::primitives::text::{counted, excerpt};

/// One bill or invoice, or one line of one.
pub struct Entry<'a> {
    pub row: &'a Row,
    /// Its own, or its heading's, or that of the row above.
    pub contact: &'a str,
    /// None for a payment, a credit note and the like.
    pub kind: Option<Kind>,
    pub date: Option<Date>,
    pub due_date: Option<Date>,
    pub paid_date: Option<Date>,
    pub amount: Option<Decimal>,
    pub paid: Option<Decimal>,
    pub remaining: Option<Decimal>,
    pub quantity: Option<Decimal>,
    pub unit_price: Option<Decimal>,
    pub line_amount: Option<Decimal>,
    pub tax: Option<Decimal>,
    /// Whether it has no contact or number of its own, and is one more line of the row above.
    pub continues: bool,
}

pub struct Rows<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The line and the cents of the sheet's own last total.
    pub stated_total: Option<(u64, i64)>,
}

pub fn read<'a>(table: &'a Table, options: &Options, log: &mut Log) -> Rows<'a> {
    let (mut data, mut totals) = (Vec::<(&Row, &str, bool)>::new(), Vec::new());
    let mut heading = "";
    for row in &table.rows {
        let cell = |field| table.cell(row, field);
        let mut filled = row.cells.iter().filter(|it| !it.is_empty());
        let (first, is_alone) = (
            filled.next().map_or("", String::as_str),
            filled.next().is_none(),
        );
        let is_line = !cell(Field::Description).is_empty() || !cell(Field::Quantity).is_empty();
        let above = data.last().filter(|above| {
            let number = cell(Field::Number);
            (number.is_empty() && is_line && cell(Field::Date).is_empty())
                || (!number.is_empty() && number == table.cell(above.0, Field::Number))
        });
        if is_total(table, row, first) {
            totals.push(row);
        } else if is_alone && table.has_headings() && !cell(Field::Contact).is_empty() {
            heading = first;
        } else if is_alone || (data.is_empty() && is_of_units(table, row)) {
            log.note(
                row.line,
                format!(
                    "`{}` is no row of the table, and was left out.",
                    excerpt(first, 60)
                ),
            );
        } else if !cell(Field::Contact).is_empty() {
            data.push((row, cell(Field::Contact), false));
        } else if let Some(&(_, contact, _)) = above.filter(|_| heading.is_empty()) {
            data.push((row, contact, true));
        } else {
            data.push((row, heading, false));
        }
    }

    let rows: Vec<_> = data.iter().map(|it| it.0).collect();
    let mut columns = Columns::new(table, &rows, options, log);
    let mut currencies = BTreeMap::<_, (u64, usize)>::new();
    let mut entries = Vec::new();
    for (row, contact, continues) in data {
        if let Some(currency) = columns.other_currency(row) {
            currencies.entry(currency).or_insert((row.line, 0)).1 += 1;
        }
        entries.extend(entry(table, &mut columns, (row, contact, continues), log).ok());
    }
    for (currency, (line, rows)) in currencies {
        let rows = counted(rows, "row");
        log.note(line, format!("Only dollars can be held. From here on, the {currency} of {rows} became as many dollars."));
    }

    // A total that cannot be read costs only a comparison.
    let mut quiet = Log::new("");
    let stated_total = totals
        .last()
        .filter(|it| !label_of(it).starts_with("total for"))
        .and_then(|row| {
            let has_figure =
                |&field: &Field| numbers::Spelled::of(table.cell(row, field)).is_some();
            let field = [Field::Amount, Field::LineAmount]
                .into_iter()
                .find(has_figure)?;
            Some((
                row.line,
                cents(columns.number(row, field, &mut quiet).ok()??),
            ))
        });
    Rows {
        entries,
        stated_total,
    }
}

/// Such as `(pcs)` and `(USD)`, just below the header.
fn is_of_units(table: &Table, row: &Row) -> bool {
    let has_digit = row.cells.iter().any(|it| it.contains(char::is_numeric));
    !has_digit && table.cell(row, Field::Contact).is_empty()
}

fn label_of(row: &Row) -> String {
    let first = row
        .cells
        .iter()
        .find(|it| it.starts_with(char::is_alphabetic));
    first
        .map_or("", |it| it.trim_end_matches(':'))
        .to_lowercase()
}

/// A vendor may be called Total Wine, but then its row has a date or a number.
fn is_total(table: &Table, row: &Row, first: &str) -> bool {
    let label = label_of(row);
    let is_blank = |field| {
        let cell = table.cell(row, field);
        cell.is_empty() || cell.trim_end_matches(':').to_lowercase() == label
    };
    if ![Field::Date, Field::DueDate, Field::Number]
        .into_iter()
        .all(is_blank)
    {
        return false;
    }
    let is_a_name = !table.cell(row, Field::Contact).is_empty();
    let is_its_name = is_a_name && is_blank(Field::Contact);
    let would_have_a_date = table.has(Field::Date) || table.has(Field::DueDate);
    match label.as_str() {
        "total" | "totals" | "grand total" | "subtotal" | "sum" => !is_a_name || is_its_name,
        "" => {
            !is_a_name
                && first.contains(char::is_numeric)
                && table.cell(row, Field::UnitPrice).is_empty()
        }
        label if label.starts_with("total for ") => true,
        label if label.starts_with("total ") => {
            // The heading of Total Wine has no figures.
            let has_figures = row.cells.iter().filter(|it| !it.is_empty()).count() > 1;
            has_figures && (!is_a_name || (is_its_name && would_have_a_date))
        }
        _ => false,
    }
}

fn entry<'a>(
    table: &Table,
    columns: &mut Columns<'_>,
    (row, contact, continues): (&'a Row, &'a str, bool),
    log: &mut Log,
) -> Result<Entry<'a>, Unread> {
    use Field::{Amount, AmountPaid, AmountRemaining, LineAmount, Quantity, Tax, UnitPrice};
    // Every cell is read before any fails the row, so that each problem is named.
    let [date, due_date, paid_date] =
        [Field::Date, Field::DueDate, Field::PaidDate].map(|it| columns.date(row, it, log));
    let [
        amount,
        paid,
        remaining,
        quantity,
        unit_price,
        line_amount,
        tax,
    ] = [
        Amount,
        AmountPaid,
        AmountRemaining,
        Quantity,
        UnitPrice,
        LineAmount,
        Tax,
    ]
    .map(|it| columns.number(row, it, log));
    Ok(Entry {
        row,
        contact,
        kind: match RowType::of(table.cell(row, Field::Type)) {
            // To its payer, a bill is an invoice too.
            RowType::Of(Kind::Invoice) if table.names_vendors => Some(Kind::Bill),
            RowType::Of(kind) => Some(kind),
            RowType::Other => None,
            RowType::Unknown => table.kind,
        },
        date: date?,
        due_date: due_date?,
        paid_date: paid_date?,
        amount: amount?,
        paid: paid?,
        remaining: remaining?,
        quantity: quantity?,
        unit_price: unit_price?,
        line_amount: line_amount?,
        tax: tax?,
        continues,
    })
}
