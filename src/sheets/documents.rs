//! Bills and invoices: their rows joined, what is paid of each, and a sheet's totals.

use std::collections::HashMap;

use jiff::civil::Date;
use rust_decimal::Decimal;

use super::Options;
use super::contacts::Contacts;
use super::fields::{Field, Kind};
use super::lines::{self, Line, Priced};
use super::numbers::{cents, shown};
use super::report::Log;
use super::rows::{self, Entry};
use super::statuses::Status;
use super::table::Table;
use crate::primitives::calendar;
use crate::primitives::money::MAX_AMOUNT;
use crate::primitives::text::{MAX_TEXT, counted, excerpt};
use crate::primitives::time::Timestamp;

pub struct Document {
    pub kind: Kind,
    /// Its place among the contacts.
    pub contact: usize,
    pub number: String,
    pub memo: String,
    pub date: Option<Date>,
    pub due_date: Option<Date>,
    pub paid_date: Option<Date>,
    pub total: i64,
    pub lines: Vec<Line>,
    /// It agrees with `paid`.
    pub status: Status,
    pub paid: i64,
}

pub fn read(
    table: &Table,
    options: &Options,
    now: Timestamp,
    contacts: &mut Contacts,
    log: &mut Log,
) -> Vec<Document> {
    let rows = rows::read(table, options, log);
    let (known, mut documents, mut left_out) = (contacts.all.len(), Vec::new(), Vec::new());
    for rows in group(table, rows.entries) {
        let (Some(first), Some(priced)) = (rows.first(), lines::price(table, &rows, log)) else {
            continue;
        };
        let Some(kind) = kind_to_hold(table, first, priced.total, log) else {
            left_out.push(priced.total);
            continue;
        };
        let contact = contacts.place_of(&excerpt(first.contact, MAX_TEXT - 1));
        contacts.take_email(contact, table, first.row, log);
        let (status, paid) = progress(table, &rows, &priced, log);
        let has_own_memo = table.has(Field::Memo) || !priced.lines.is_empty();
        let mut document = Document {
            kind,
            contact,
            number: table.text(first.row, Field::Number, log),
            memo: table.text(
                first.row,
                if has_own_memo {
                    Field::Memo
                } else {
                    Field::Description
                },
                log,
            ),
            date: first.date,
            due_date: first.due_date,
            paid_date: first.paid_date.filter(|_| paid > 0),
            total: priced.total,
            lines: priced.lines,
            status,
            paid,
        };
        document.settle_dates(options.as_of, calendar::date_of(now), first.row.line, log);
        documents.push(document);
    }
    report_totals(table, &documents, &left_out, rows.stated_total, log);
    if contacts.all.len() > known {
        let new = counted(contacts.all.len() - known, "contact");
        log.remark(format!("Created {new} that no earlier sheet has."));
    }
    documents
}

/// The rows of each document. A vendor may use a number again on another date.
fn group<'a>(table: &Table, entries: Vec<Entry<'a>>) -> Vec<Vec<Entry<'a>>> {
    let (mut groups, mut places) = (Vec::<Vec<Entry<'a>>>::new(), HashMap::new());
    let mut last = 0;
    for entry in entries {
        let number = table.cell(entry.row, Field::Number);
        let key = (entry.kind, entry.contact.to_lowercase(), number, entry.date);
        let is_undated_line = entry.date.is_none()
            && !number.is_empty()
            && groups
                .get(last)
                .and_then(|it| it.first())
                .is_some_and(|above| {
                    above.contact == entry.contact && table.cell(above.row, Field::Number) == number
                });
        if !entry.continues && !is_undated_line {
            last = match number {
                "" => groups.len(),
                _ => *places.entry(key).or_insert(groups.len()),
            };
        }
        match groups.get_mut(last) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    groups
}

fn kind_to_hold(table: &Table, first: &Entry<'_>, total: i64, log: &mut Log) -> Option<Kind> {
    let (line, amount) = (first.row.line, shown(total));
    let cause = match first.kind {
        _ if total > MAX_AMOUNT => {
            log.problem(Some(line), "Its total is over the limit of ten billion.");
            return None;
        }
        _ if total < 0 && first.kind.is_some() => {
            format!("It is a credit of {}, which cannot be held", shown(-total))
        }
        None => format!(
            "It is a `{}` of {amount}, and no bill or invoice",
            excerpt(table.cell(first.row, Field::Type), 40)
        ),
        _ if total == 0 => "Its total is $0.00".to_owned(),
        _ if first.contact.is_empty() => format!("It is for {amount}, and names no contact"),
        kind => return kind,
    };
    log.note(line, format!("{cause}. It was left out."));
    None
}

/// Its status and the cents that are paid. Where the two disagree, the figures win.
fn progress(table: &Table, rows: &[Entry<'_>], priced: &Priced, log: &mut Log) -> (Status, i64) {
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
                format!("`{word}` is no status that we know, so its amounts decided."),
            );
        }
        status
    };
    let (status, approval) = (said(Field::Status), said(Field::Approval));
    if status == Some(Status::Void) {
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

impl Document {
    /// Nothing can be paid before it exists, or happen after the day that stands for today.
    fn settle_dates(&mut self, as_of: Option<Date>, today: Date, line: u64, log: &mut Log) {
        if self.date.is_none() {
            // So that a bill which is long overdue is not recorded today.
            let earliest = [self.due_date, self.paid_date].into_iter().flatten().min();
            self.date = earliest
                .filter(|&it| it < as_of.unwrap_or(today))
                .or(self.paid_date);
        }
        for date in [&mut self.date, &mut self.paid_date].into_iter().flatten() {
            if let Some(as_of) = as_of.filter(|as_of| as_of < date) {
                log.note(
                    line,
                    format!("{date} is after --as-of, so it became {as_of}."),
                );
                *date = as_of;
            }
        }
        if let Some(paid) = self.paid_date.take_if(|it| Some(*it) < self.date) {
            log.note(line, format!("It was paid on {paid}, before its own date. It was loaded as paid on that date."));
        }
    }
}

fn report_totals(
    table: &Table,
    documents: &[Document],
    left_out: &[i64],
    stated: Option<(u64, i64)>,
    log: &mut Log,
) {
    let sum = |cents: &mut dyn Iterator<Item = i64>| cents.fold(0, i64::saturating_add);
    for kind in [Kind::Bill, Kind::Invoice] {
        let of_kind = || documents.iter().filter(|it| it.kind == kind);
        if of_kind().next().is_none() && !(documents.is_empty() && table.kind == Some(kind)) {
            continue;
        }
        let (void, live): (Vec<_>, Vec<_>) = of_kind().partition(|it| it.status == Status::Void);
        let total = shown(sum(&mut of_kind().map(|it| it.total)));
        let unpaid = shown(sum(&mut live.iter().map(|it| it.total - it.paid)));
        let void = match sum(&mut void.iter().map(|it| it.total)) {
            0 => String::new(),
            void => format!(" and {} is void", shown(void)),
        };
        let count = counted(of_kind().count(), &kind.to_string());
        log.total(format!(
            "{count} for {total}, of which {unpaid} is unpaid{void}."
        ));
    }
    let rest = sum(&mut left_out.iter().copied());
    let all = sum(&mut documents.iter().map(|it| it.total)).saturating_add(rest);
    if !left_out.is_empty() {
        let (count, rest, all) = (left_out.len(), shown(rest), shown(all));
        log.total(format!(
            "With {count} left out, for {rest}, the sheet comes to {all}."
        ));
    }
    match stated {
        Some((line, stated)) if stated == all => log.note(line, "The sheet's own total agrees."),
        Some((line, stated)) => {
            let (stated, all) = (shown(stated), shown(all));
            log.note(
                line,
                format!("The sheet's own total is {stated}, but its rows come to {all}."),
            );
        }
        None => {}
    }
}
