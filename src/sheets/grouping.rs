//! Which rows are one bill or invoice, and whose amount each of those rows has.

use std::collections::HashMap;

use super::fields::{Field, plain};
use super::numbers::{cents, sum};
use super::report::Log;
use super::rows::Entry;
use super::table::Table;
use crate::primitives::text::quoted;

/// An export gives each row its own amount, or repeats the document's total on each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AmountOf {
    Row,
    Document,
}

/// A vendor may use a number again, so the dates and the status must agree too.
pub fn group<'a>(table: &Table, entries: Vec<Entry<'a>>) -> Vec<Vec<Entry<'a>>> {
    let (mut groups, mut places) = (Vec::<Vec<Entry<'a>>>::new(), HashMap::new());
    let mut last = 0;
    for entry in entries {
        let first = groups.get(last).and_then(|it| it.first());
        if !entry.continues && !first.is_some_and(|it| goes_on_from(table, it, &entry)) {
            let (contact, status) = (entry.contact.to_lowercase(), status_of(table, &entry));
            last = match number_of(table, &entry) {
                Some(number) => {
                    let key = (
                        entry.kind,
                        contact,
                        number,
                        entry.date,
                        entry.due_date,
                        status,
                    );
                    *places.entry(key).or_insert(groups.len())
                }
                None => groups.len(),
            };
        }
        match groups.get_mut(last) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    groups
}

/// Some exports fill in the dates and the status only on a document's first row.
fn goes_on_from(table: &Table, first: &Entry<'_>, entry: &Entry<'_>) -> bool {
    fn agrees<T: PartialEq>(first: Option<&T>, own: Option<&T>) -> bool {
        own.is_none_or(|own| first == Some(own))
    }
    entry.contact == first.contact
        && number_of(table, entry).is_some_and(|it| Some(it) == number_of(table, first))
        && agrees(first.date.as_ref(), entry.date.as_ref())
        && agrees(first.due_date.as_ref(), entry.due_date.as_ref())
        && agrees(
            status_of(table, first).as_ref(),
            status_of(table, entry).as_ref(),
        )
        && (entry.kind == first.kind || table.cell(entry.row, Field::Type).is_empty())
}

fn number_of<'a>(table: &Table, entry: &Entry<'a>) -> Option<&'a str> {
    let number = table.cell(entry.row, Field::Number);
    (!["", "na", "none", "tbd"].contains(&plain(number).as_str())).then_some(number)
}

fn status_of(table: &Table, entry: &Entry<'_>) -> Option<String> {
    Some(plain(table.cell(entry.row, Field::Status))).filter(|it| !it.is_empty())
}

/// Decides once for the whole sheet, by the first document that shows it. If none does, that is a problem.
pub fn amount_of(table: &Table, groups: &[Vec<Entry<'_>>], log: &mut Log) -> AmountOf {
    let mut with_lines = groups.iter().filter(|it| it.len() > 1);
    let has_amounts = |group: &&Vec<Entry<'_>>| group.iter().any(|it| it.amount.is_some());
    let Some(first) = with_lines
        .clone()
        .find(has_amounts)
        .filter(|_| !table.has(Field::LineAmount))
    else {
        return AmountOf::Document;
    };
    let name = table.name(table.amount_field());
    let by_name = table.names_a_total.then_some(AmountOf::Document);
    let Some(decided) = with_lines.find_map(|it| shown_by(it)).or(by_name) else {
        let choice = |field| quoted(&format!("{}={field}", name.replace('`', "")));
        let problem = format!(
            "{name} is the same on each row of this number. If it is the total, add --column {}. \
             If the rows add up, add --column {}.",
            choice("total"),
            choice("lineAmount")
        );
        log.problem(first.first().map(|it| it.row.line), problem);
        return AmountOf::Document;
    };
    log.remark(match decided {
        AmountOf::Row => {
            format!("Where rows have one contact and number, their {name} was added up.")
        }
        AmountOf::Document => {
            format!("Where rows have one contact and number, {name} was read as their total.")
        }
    });
    decided
}

fn shown_by(rows: &[Entry<'_>]) -> Option<AmountOf> {
    let amounts: Vec<_> = rows.iter().filter_map(|it| it.amount).map(cents).collect();
    let first = *amounts.first()?;
    let products = sum(rows.iter().filter_map(Entry::product));
    let tax = sum(rows.iter().filter_map(|it| it.tax).map(cents));
    let is_its_product = |row: &Entry<'_>| row.amount.map(cents) == row.product();
    if amounts.iter().any(|&it| it != first) || rows.iter().all(is_its_product) {
        Some(AmountOf::Row)
    } else {
        let is_their_sum = [products, products.saturating_add(tax)].contains(&first);
        (amounts.len() == 1 || is_their_sum).then_some(AmountOf::Document)
    }
}
