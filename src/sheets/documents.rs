//! Bills and invoices: their rows joined, and those that cannot be held left out.

use jiff::civil::Date;

use super::Options;
use super::contacts::Contacts;
use super::fields::{Field, Kind};
use super::grouping;
use super::lines::{self, Line};
use super::numbers::shown;
use super::progress::progress;
use super::report::Log;
use super::rows::{self, Entry};
use super::statuses::Status;
use super::table::Table;
use super::totals::Totals;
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
    let (known, mut documents, mut totals) = (contacts.all.len(), Vec::new(), Totals::default());
    let is_blank_paid = rows.entries.iter().any(|it| it.remaining.is_some());
    let groups = grouping::group(table, rows.entries);
    let amount_of = grouping::amount_of(table, &groups, log);
    for rows in groups {
        let priced = lines::price(table, &rows, amount_of, log);
        let (Some(first), Some(priced)) = (rows.first(), priced) else {
            continue;
        };
        let Some(kind) = kind_to_hold(table, first, priced.total, log) else {
            totals.leave_out(priced.total);
            continue;
        };
        let contact = contacts.place_of(&excerpt(first.contact, MAX_TEXT - 1));
        contacts.take_email(contact, table, first.row, log);
        let (status, paid) = progress(table, &rows, &priced, is_blank_paid, log);
        if kind == Kind::Invoice && matches!(status, Status::NeedsApproval | Status::Declined) {
            log.note(
                first.row.line,
                "An invoice has no approval here, so it became a draft.",
            );
        }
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
        totals.add(kind, status, document.total, paid);
        documents.push(document);
    }
    totals.report(table.kind, rows.stated_total, log);
    let has_lines = table.has(Field::LineAmount) || table.has(Field::UnitPrice);
    if table.has(Field::Tax) && !has_lines {
        let (amount, tax) = (table.name(Field::Amount), table.name(Field::Tax));
        log.remark(format!("{amount} was taken to include {tax}."));
    }
    if contacts.all.len() > known {
        let new = counted(contacts.all.len() - known, "contact");
        log.remark(format!("Created {new} that no earlier sheet has."));
    }
    documents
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
