//! Reading a sheet's dates and numbers. A column is read in one way throughout.

use std::collections::HashMap;

use jiff::civil::Date;
use rust_decimal::Decimal;

use super::fields::Field;
use super::numbers::Unreadable;
use super::options::{DateOrder, DecimalMark};
use super::records::Row;
use super::report::Log;
use super::table::Table;
use super::{Options, dates, numbers};
use crate::primitives::text::excerpt;

const DATES: [Field; 3] = [Field::Date, Field::DueDate, Field::PaidDate];
const NUMBERS: [Field; 7] = [
    Field::Amount,
    Field::AmountPaid,
    Field::AmountRemaining,
    Field::Quantity,
    Field::UnitPrice,
    Field::LineAmount,
    Field::Tax,
];

pub struct Columns<'a> {
    table: &'a Table,
    orders: HashMap<Field, DateOrder>,
    marks: HashMap<Field, DecimalMark>,
    /// Those whose way of reading has been asked for already.
    undecided: Vec<Field>,
}

/// A cell that could not be read. The log has the cause.
pub struct Unread;

impl<'a> Columns<'a> {
    pub fn new(table: &'a Table, rows: &[&Row], options: &Options, log: &mut Log) -> Self {
        let shown_order = |cell: &str| dates::Spelled::of(cell)?.shown_order();
        let mut orders = ways(table, rows, &DATES, options.dates, shown_order);
        if options.dates == Some(DateOrder::Ymd) {
            // 27/03/04 would pass for day first.
            orders = DATES.map(|it| (it, DateOrder::Ymd)).into();
        }
        for field in DATES {
            let order = orders.get(&field).copied();
            if options.dates.is_some() && order != options.dates {
                let name = table.name(field);
                log.remark(format!(
                    "{name} has dates that --dates does not fit, so they decided its order."
                ));
            }
        }
        let shown_mark = |cell: &str| {
            let dollars =
                Some(DecimalMark::Point).filter(|_| cell.starts_with('$') && cell.contains(','));
            numbers::Spelled::of(cell)?.shown_mark().or(dollars)
        };
        let mut marks = match options.decimal {
            Some(chosen) => NUMBERS.map(|it| (it, chosen)).into(),
            None => ways(table, rows, &NUMBERS, None, shown_mark),
        };
        // Those who write dollars with a decimal comma do not put commas between cells.
        let has_dollars = || rows.iter().all(|row| other_currency(table, row).is_none());
        let has_points = table.has_commas_between && has_dollars();
        for field in NUMBERS.into_iter().filter(|_| has_points) {
            marks.entry(field).or_insert(DecimalMark::Point);
        }
        Self {
            table,
            orders,
            marks,
            undecided: Vec::new(),
        }
    }

    pub fn date(&mut self, row: &Row, field: Field, log: &mut Log) -> Result<Option<Date>, Unread> {
        let cell = self.table.cell(row, field);
        if !cell.contains(char::is_alphanumeric) {
            return Ok(None);
        }
        let spelled = dates::Spelled::of(cell);
        let read = |order| spelled.as_ref()?.value(order);
        let problem = match (
            self.orders.get(&field),
            read(DateOrder::Mdy),
            read(DateOrder::Dmy),
        ) {
            (Some(&order), ..) if read(order).is_some() => return Ok(read(order)),
            // Such as `N/A`, `Due on receipt`, or the last day of the calendar.
            (_, None, None)
                if field != Field::Date
                    && (!cell.contains(char::is_numeric) || cell.contains("9999")) =>
            {
                let (name, cell) = (self.table.name(field), excerpt(cell, 60));
                log.note(
                    row.line,
                    format!("{name} is `{cell}`, which is no day. It was left empty."),
                );
                return Ok(None);
            }
            (_, None, None) => "is not a date, such as 2027-03-14".to_owned(),
            (None, one, other) if one == other => return Ok(one),
            (None, Some(one), Some(other)) => {
                let problem = format!(
                    "may be {one} or {other}, and nothing in the sheet decides. Add --dates mdy or --dates dmy"
                );
                return Err(self.ask_once(row, field, &problem, log));
            }
            _ => "has its day and month the other way round from the rest of its column".to_owned(),
        };
        Err(self.refuse(row, field, &problem, log))
    }

    pub fn number(
        &mut self,
        row: &Row,
        field: Field,
        log: &mut Log,
    ) -> Result<Option<Decimal>, Unread> {
        let Some(spelled) = numbers::Spelled::of(self.table.cell(row, field)) else {
            return Ok(None);
        };
        let problem = match spelled.value(self.marks.get(&field).copied()) {
            Ok(number) if unit_of(self.table, field).eq_ignore_ascii_case("cents") => {
                return Ok(Some(number / Decimal::ONE_HUNDRED));
            }
            Ok(number) => return Ok(Some(number)),
            Err(Unreadable::NoNumber) => "is not a number",
            Err(Unreadable::TooLarge) => "is over the limit of ten billion",
            Err(Unreadable::NeedsDecimalMark) => {
                let problem = "may have thousands or decimals, and nothing in the sheet decides. \
                               Add --decimal point or --decimal comma";
                return Err(self.ask_once(row, field, problem, log));
            }
        };
        Err(self.refuse(row, field, problem, log))
    }

    fn ask_once(&mut self, row: &Row, field: Field, problem: &str, log: &mut Log) -> Unread {
        if self.undecided.contains(&field) {
            return Unread;
        }
        self.undecided.push(field);
        self.refuse(row, field, problem, log)
    }

    fn refuse(&self, row: &Row, field: Field, problem: &str, log: &mut Log) -> Unread {
        let (name, cell) = (
            self.table.name(field),
            excerpt(self.table.cell(row, field), 60),
        );
        log.problem(
            Some(row.line),
            format!("{name} is `{cell}`, which {problem}."),
        );
        Unread
    }
}

/// How to read each column: as its first telling cell shows, or as `chosen`, or as all the others that tell.
fn ways<W: Copy + PartialEq>(
    table: &Table,
    rows: &[&Row],
    fields: &[Field],
    chosen: Option<W>,
    shown_by: impl Fn(&str) -> Option<W>,
) -> HashMap<Field, W> {
    let of_column = |&field: &Field| {
        let cells = rows.iter().map(|row| table.cell(row, field));
        Some((
            field,
            cells.filter(|it| !it.is_empty()).find_map(&shown_by)?,
        ))
    };
    let mut ways: HashMap<_, _> = fields.iter().filter_map(of_column).collect();
    let any = ways.values().next().copied();
    let of_all = any.filter(|any| ways.values().all(|it| it == any));
    if let Some(way) = chosen.or(of_all) {
        for &field in fields {
            ways.entry(field).or_insert(way);
        }
    }
    ways
}

/// The symbol or the code of a row's money, unless it is the dollar's.
pub fn other_currency(table: &Table, row: &Row) -> Option<String> {
    let named = table.cell(row, Field::Currency);
    let is_dollars = ["", "$"].contains(&named) || named.to_uppercase().starts_with("US");
    let of = |text: &str| numbers::Spelled::of(text)?.other_currency;
    let in_column = |&field| of(table.cell(row, field)).or_else(|| of(unit_of(table, field)));
    let named = (!is_dollars).then(|| excerpt(named, 30));
    named.or_else(|| NUMBERS.iter().find_map(in_column))
}

/// `EUR` for the column `Amount (EUR)`.
fn unit_of(table: &Table, field: Field) -> &str {
    let after_bracket = table.header_of(field).split(['(', '[']).nth(1);
    after_bracket.map_or("", |it| {
        it.trim_end_matches([')', ']'])
            .trim_start_matches("in ")
            .trim()
    })
}
