//! What each row of a sheet of bills or invoices says.

use std::collections::BTreeMap;

use jiff::civil::Date;
use rust_decimal::Decimal;

use super::Options;
use super::columns::{Columns, Unread, other_currency};
use super::fields::{Field, Kind, plain};
use super::layout::{self, DataRow};
use super::numbers::cents;
use super::records::Row;
use super::report::Log;
use super::statuses::RowType;
use super::table::Table;
use crate::primitives::text::counted;

/// One bill or invoice, or one line of one.
pub struct Entry<'a> {
    pub row: &'a Row,
    pub contact: &'a str,
    pub continues: bool,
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
}

pub struct Rows<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The line and the cents of the sheet's own total.
    pub stated_total: Option<(u64, i64)>,
}

pub fn read<'a>(table: &'a Table, options: &Options, log: &mut Log) -> Rows<'a> {
    let layout = layout::read(table, log);
    let rows: Vec<_> = layout.data.iter().map(|it| it.row).collect();
    let mut columns = Columns::new(table, &rows, options, log);
    let type_of = |row| RowType::of(table.cell(row, Field::Type));
    let names_kinds = rows
        .iter()
        .any(|row| matches!(type_of(row), RowType::Of(_)));
    let (mut entries, mut currencies) = (Vec::new(), BTreeMap::<_, (u64, usize)>::new());
    for data in layout.data {
        if let Some(currency) = other_currency(table, data.row) {
            currencies.entry(currency).or_insert((data.row.line, 0)).1 += 1;
        }
        let kind = match type_of(data.row) {
            // To its payer, a bill is an invoice too.
            RowType::Of(Kind::Invoice) if table.names_vendors => Some(Kind::Bill),
            RowType::Of(kind) => Some(kind),
            RowType::Settlement => None,
            // Otherwise the column holds categories, such as Rent.
            RowType::Other if names_kinds => None,
            RowType::Other | RowType::Blank => table.kind,
        };
        entries.extend(entry(table, &mut columns, data, kind, log).ok());
    }
    for (currency, (line, rows)) in currencies {
        let changed = format!(
            "the {currency} of {} became as many dollars",
            counted(rows, "row")
        );
        log.note(
            line,
            format!("Only dollars can be held. From here on, {changed}."),
        );
    }

    let is_past_its_amount =
        |it: &Entry<'_>| it.amount > Some(Decimal::ZERO) && it.remaining > it.amount;
    if plain(table.header_of(Field::AmountRemaining)) == "balance"
        && entries.iter().any(is_past_its_amount)
    {
        log.remark(
            "`Balance` grows past the amounts, so it was taken for a running balance, and ignored.",
        );
        for entry in &mut entries {
            entry.remaining = None;
        }
    }

    // A total that cannot be read costs only a comparison.
    let mut stated_total = layout.total.and_then(|row| {
        let field = [table.amount_field(), Field::LineAmount].into_iter();
        let mut figures = field.filter_map(|it| columns.number(row, it, &mut Log::new("")).ok()?);
        Some((row.line, cents(figures.next()?)))
    });
    if has_negative_bills(&entries) && names_kinds {
        log.remark("Every bill's amount is negative, as in a list of all transactions. The signs were turned round.");
        entries.iter_mut().for_each(Entry::turn_signs_round);
        stated_total = stated_total.map(|(line, cents)| (line, -cents));
    }
    Rows {
        entries,
        stated_total,
    }
}

fn has_negative_bills(entries: &[Entry<'_>]) -> bool {
    let mut held = entries.iter().filter(|it| it.kind.is_some()).peekable();
    let is_negative = |it: &Entry<'_>| it.amount.is_some_and(|it| it < Decimal::ZERO);
    held.peek().is_some() && held.all(|it| it.kind == Some(Kind::Bill) && is_negative(it))
}

impl Entry<'_> {
    fn turn_signs_round(&mut self) {
        self.amount = self.amount.map(|it| -it);
        self.remaining = self.remaining.map(|it| it.abs());
        self.paid = self.paid.map(|it| it.abs());
    }

    /// The cents that its quantity and its price come to.
    pub fn product(&self) -> Option<i64> {
        let quantity = self.quantity.unwrap_or(Decimal::ONE);
        Some(cents(self.unit_price?.saturating_mul(quantity)))
    }
}

fn entry<'a>(
    table: &Table,
    columns: &mut Columns<'_>,
    DataRow {
        row,
        contact,
        continues,
    }: DataRow<'a>,
    kind: Option<Kind>,
    log: &mut Log,
) -> Result<Entry<'a>, Unread> {
    use Field::{Amount, AmountPaid, AmountRemaining, LineAmount, Quantity, Tax, UnitPrice};
    // Every cell is read before any fails the row, so that each problem is named.
    let [date, due_date, paid_date] =
        [Field::Date, Field::DueDate, Field::PaidDate].map(|it| columns.date(row, it, log));
    let mut number = |field| columns.number(row, field, log);
    let [amount, paid, remaining] = [Amount, AmountPaid, AmountRemaining].map(&mut number);
    let [quantity, unit_price, line_amount, tax] =
        [Quantity, UnitPrice, LineAmount, Tax].map(number);
    let (paid, remaining) = (paid?, remaining?);
    Ok(Entry {
        row,
        contact,
        continues,
        kind,
        date: date?,
        due_date: due_date?,
        paid_date: paid_date?,
        amount: match table.amount_field() {
            AmountRemaining => remaining.map(|it| it + paid.unwrap_or_default()),
            _ => amount?,
        },
        paid,
        remaining,
        quantity: quantity?,
        unit_price: unit_price?,
        line_amount: line_amount?,
        tax: tax?,
    })
}
