//! The total and the lines of one bill or invoice, from its rows.

use rust_decimal::Decimal;

use super::fields::Field;
use super::grouping::AmountOf;
use super::numbers::{cents, is_whole_cents, shown, sum};
use super::report::Log;
use super::rows::Entry;
use super::table::Table;
use crate::cleo::line_items::{MAX_LINES, Quantity};

pub struct Line {
    pub description: String,
    pub quantity: Decimal,
    pub unit_price: i64,
    amount: i64,
}

pub struct Priced {
    pub total: i64,
    /// They add up to the total. There are none if the sheet has only that.
    pub lines: Vec<Line>,
    /// Whether each row's `amount` was its own, and not the whole document's.
    pub has_amounts_by_row: bool,
}

impl Line {
    pub fn whole(description: &str, amount: i64) -> Self {
        Self {
            description: description.to_owned(),
            quantity: Decimal::ONE,
            unit_price: amount,
            amount,
        }
    }
}

/// With nothing, the log has the cause.
pub fn price(
    table: &Table,
    rows: &[Entry<'_>],
    amount_of: AmountOf,
    log: &mut Log,
) -> Option<Priced> {
    let first = rows.first()?;
    let has_lines = rows
        .iter()
        .any(|it| it.line_amount.or(it.unit_price).is_some());
    let has_amounts_by_row = amount_of == AmountOf::Row;
    let amounts = rows
        .iter()
        .flat_map(|it| [it.amount, it.line_amount].map(|amount| (it.row.line, amount)));
    for (line, amount) in amounts {
        if let Some(amount) = amount.filter(|&it| !is_whole_cents(it)) {
            log.note(
                line,
                format!("{amount} was rounded to {}.", shown(cents(amount))),
            );
        }
    }
    let stated = rows
        .iter()
        .find_map(|it| it.amount)
        .filter(|_| !has_amounts_by_row);
    if !has_lines && let Some(total) = stated.or(first.amount.filter(|_| rows.len() == 1)) {
        return Some(Priced {
            total: cents(total),
            lines: Vec::new(),
            has_amounts_by_row,
        });
    }

    let mut lines = Vec::new();
    for row in rows {
        let own = row
            .line_amount
            .or(row.amount.filter(|_| has_amounts_by_row));
        let is_only_words = row.quantity.is_none() && rows.len() > 1 && has_lines;
        let Some(amount) = own
            .map(cents)
            .or(row.product())
            .or((is_only_words || stated.is_some()).then_some(0))
        else {
            let field = [Field::LineAmount, Field::UnitPrice]
                .into_iter()
                .find(|&it| table.has(it));
            log.problem(
                Some(row.row.line),
                format!(
                    "{} is empty.",
                    table.name(field.unwrap_or(table.amount_field()))
                ),
            );
            return None;
        };
        lines.push(line(table, row, amount, log));
    }
    let tax = sum(rows.iter().filter_map(|it| it.tax).map(cents));
    // A row's own `amount` may have its tax in it already.
    let is_taxed_apart =
        !has_amounts_by_row || rows.iter().all(|it| it.amount.map(cents) == it.product());
    let total = stated.map_or(
        sum_of(&lines).saturating_add(if is_taxed_apart { tax } else { 0 }),
        cents,
    );
    let lines = fitted(lines, total, first.row.line, log);
    Some(Priced {
        total,
        lines,
        has_amounts_by_row,
    })
}

/// Lines that we can hold, and that add up to `total`.
fn fitted(mut lines: Vec<Line>, total: i64, place: u64, log: &mut Log) -> Vec<Line> {
    let rest = total.saturating_sub(sum_of(&lines));
    if rest > 0 {
        let cause = format!("Its lines come to {} less than its total", shown(rest));
        log.note(
            place,
            format!("{cause}, so they got a line for tax and other charges."),
        );
        lines.push(Line::whole("Tax and other charges", rest));
    }
    let cause = match lines.len() {
        // It is left out, with a note of its own.
        _ if total <= 0 => return lines,
        count if count > MAX_LINES => "over 500 lines",
        _ if rest < 0 || lines.iter().any(|it| it.amount < 0) => "a discount",
        _ => return lines,
    };
    let amount = shown(total);
    log.note(
        place,
        format!("It has {cause}, so its lines became one line of {amount}."),
    );
    let first = lines.iter().take(1);
    first
        .map(|it| Line::whole(&it.description, total))
        .collect()
}

fn sum_of(lines: &[Line]) -> i64 {
    sum(lines.iter().map(|it| it.amount))
}

/// A line keeps its quantity and price if we can hold them, and they give its amount.
fn line(table: &Table, row: &Entry<'_>, amount: i64, log: &mut Log) -> Line {
    let field = [Field::Description, Field::Memo]
        .into_iter()
        .find(|&it| !table.cell(row.row, it).is_empty());
    let description = field.map_or("Item".to_owned(), |it| table.text(row.row, it, log));
    let whole = Line::whole(&description, amount);
    let Some((quantity, price)) = row.quantity.zip(row.unit_price) else {
        if row.unit_price.is_some() && table.has(Field::Quantity) {
            let (name, amount) = (table.name(Field::Quantity), shown(amount));
            log.note(
                row.row.line,
                format!("{name} is empty, so the line became 1 at {amount}."),
            );
        }
        return whole;
    };
    let quantity = quantity.normalize();
    let can_be_held = Quantity::try_from(serde_json::Value::from(quantity.to_string())).is_ok();
    if can_be_held && is_whole_cents(price) && row.product() == Some(amount) {
        return Line {
            quantity,
            unit_price: cents(price),
            ..whole
        };
    }
    if amount > 0 {
        log.note(
            row.row.line,
            format!("{quantity} at {price} became 1 at {}.", shown(amount)),
        );
    }
    whole
}
