//! How much of a bill or an invoice is paid, by its status and its figures.

use rust_decimal::Decimal;

use super::fields::Field;
use super::lines::Priced;
use super::numbers::{cents, shown};
use super::report::Log;
use super::rows::Entry;
use super::statuses::Status;
use super::table::Table;
use crate::primitives::text::excerpt;

/// Its status and the cents that are paid. Where the two disagree, the figures win.
///
/// `has_balances` says that other rows have an open balance, so that a blank one means none.
pub fn progress(
    table: &Table,
    rows: &[Entry<'_>],
    priced: &Priced,
    has_balances: bool,
    log: &mut Log,
) -> (Status, i64) {
    let (total, line) = (priced.total, rows.first().map_or(0, |it| it.row.line));
    let mut said = |field| {
        let word = rows
            .iter()
            .map(|it| table.cell(it.row, field))
            .find(|it| !it.is_empty())?;
        let status = Status::of(word);
        if status.is_none() {
            let word = excerpt(word, 40);
            log.note(
                line,
                format!("`{word}` is no status that we know, and was passed over."),
            );
        }
        status
    };
    let (status, approval) = (said(Field::Status), said(Field::Approval));
    if status == Some(Status::Void) {
        if let Some(paid @ 1..) = figure(rows, priced, |it| it.paid) {
            log.note(
                line,
                format!(
                    "It is void, so its payment of {} was left out.",
                    shown(paid)
                ),
            );
        }
        return (Status::Void, 0);
    }
    let remaining = figure(rows, priced, |it| it.remaining);
    let by_figures = match (figure(rows, priced, |it| it.paid), remaining) {
        (Some(paid), Some(remaining)) if paid.saturating_add(remaining) != total => {
            let (paid, left) = (shown(paid), shown(remaining));
            log.note(
                line,
                format!("{paid} paid and {left} open are not its total. What is open was kept."),
            );
            Some(total - remaining)
        }
        (paid, remaining) => paid.or(remaining.map(|it| total - it)),
    };
    let paid = match (by_figures, status) {
        (Some(paid), _) => paid,
        (None, Some(Status::Paid)) => total,
        (None, None) if rows.iter().any(|it| it.paid_date.is_some()) => total,
        (None, None) if has_balances => {
            log.note(line, "Its open balance is blank, so it was loaded as paid.");
            total
        }
        (None, _) => 0,
    };
    if !(0..=total).contains(&paid) {
        let (paid, kept) = (shown(paid), shown(paid.clamp(0, total)));
        log.note(
            line,
            format!(
                "Its figures say that {paid} of {} is paid. That became {kept}.",
                shown(total)
            ),
        );
    }
    let paid = paid.clamp(0, total);
    let unapproved = [approval, status].into_iter().flatten();
    let mut unapproved = unapproved
        .filter(|it| matches!(it, Status::Draft | Status::NeedsApproval | Status::Declined));
    let held = match paid {
        0 => unapproved.next().unwrap_or(Status::Open),
        _ if paid < total => Status::PartlyPaid,
        _ => Status::Paid,
    };
    match (status, held) {
        (Some(Status::PartlyPaid), Status::Open) if by_figures.is_none() => {
            log.note(
                line,
                "It is partly paid, and no amount says how much. It was loaded as unpaid.",
            );
        }
        (Some(said), _) if said == held || (said == Status::Open && held != Status::Paid) => {}
        (Some(_), _) => {
            let (paid, total) = (shown(paid), shown(total));
            log.note(line, format!("Its status does not fit its figures. It was loaded with {paid} of {total} paid."));
        }
        (None, _) => {}
    }
    (held, paid)
}

/// A figure such as the open balance, which each row either repeats or has its own share of.
fn figure(
    rows: &[Entry<'_>],
    priced: &Priced,
    of: fn(&Entry<'_>) -> Option<Decimal>,
) -> Option<i64> {
    let figures: Vec<_> = rows.iter().filter_map(of).map(cents).collect();
    let first = *figures.first()?;
    let sum = figures.iter().copied().fold(0, i64::saturating_add);
    let is_each_rows_own = priced.has_amounts_by_row && rows.iter().all(|it| of(it) == it.amount);
    let is_repeated = figures.iter().all(|&it| it == first) && !is_each_rows_own;
    Some(if is_repeated { first } else { sum })
}
