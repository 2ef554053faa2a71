//! Writing contacts, bills and invoices as a fixture that a person can read, one entry to a line.

use std::collections::{HashMap, HashSet};
use std::fmt::{Display, Write};

use jiff::civil::Date;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::contacts::Contact;
use super::documents::Document;
use super::fields::Kind;
use super::lines::Line;
use super::numbers::shown;
use super::statuses::Status;
use crate::cleo::OPENING_CENTS;
use crate::primitives::calendar;
use crate::primitives::money::MAX_AMOUNT;
use crate::primitives::time::Timestamp;

/// Adds to `remarks` what it decides for all the sheets.
pub fn write(
    contacts: &[Contact],
    documents: &[Document],
    as_of: Option<Date>,
    now: Timestamp,
    remarks: &mut Vec<String>,
) -> String {
    let mut text = "# Made by `playmoney import`. Amounts are in cents.\n".to_owned();
    let dates = documents.iter().flat_map(|it| [it.date, it.paid_date]);
    match (as_of, dates.flatten().max()) {
        (Some(as_of), _) => {
            remarks.push(format!("Dates count from {as_of}, which stands for today."));
        }
        (None, Some(last)) if last > calendar::date_of(now) => {
            writeln!(text, "clock: {{now: {last} 12:00}}").ok();
            remarks.push(format!(
                "The clock starts on {last}, since the sheets go up to that day. With --as-of, their dates move to today."
            ));
        }
        (None, _) => {}
    }
    writeln!(text, "balance: {}", opening_balance(documents, remarks)).ok();
    remarks.push(
        "Every contact has the test bank account 000123456789, whose payments complete.".to_owned(),
    );

    let mut names = Names::default();
    let contact_names: Vec<_> = contacts
        .iter()
        .map(|it| names.take(&it.name, "contact"))
        .collect();
    text.push_str("\ncontacts:\n");
    for (contact, name) in contacts.iter().zip(&contact_names) {
        let mut entry = Mapping::default();
        entry.text("name", &contact.name);
        entry.text("email", contact.email.as_deref().unwrap_or_default());
        writeln!(text, "  {}: {entry}", scalar(name)).ok();
    }
    for (kind, section) in [(Kind::Bill, "payables"), (Kind::Invoice, "invoices")] {
        let mut names = Names::default();
        writeln!(text, "\n{section}:").ok();
        for document in documents.iter().filter(|it| it.kind == kind) {
            let name = scalar(&names.take(&document.number, &kind.to_string()));
            let contact = contact_names
                .get(document.contact)
                .map_or("", String::as_str);
            writeln!(text, "  {name}: {}", entry(document, contact, as_of)).ok();
        }
    }
    text
}

/// Enough for what was paid, and then for all that is not.
fn opening_balance(documents: &[Document], remarks: &mut Vec<String>) -> i64 {
    let bills = || {
        documents
            .iter()
            .filter(|it| it.kind == Kind::Bill && it.status != Status::Void)
    };
    let paid: i64 = bills().map(|it| it.paid).sum();
    let unpaid: i64 = bills().map(|it| it.total - it.paid).sum();
    let balance = (paid + unpaid.max(OPENING_CENTS)).min(MAX_AMOUNT);
    let (shown_balance, paid) = (shown(balance), shown(paid));
    remarks.push(format!(
        "The opening balance is {shown_balance}. It covers the {paid} that was paid, and the bills that are still to pay."
    ));
    balance
}

fn entry(document: &Document, contact: &str, as_of: Option<Date>) -> Mapping {
    let is_bill = document.kind == Kind::Bill;
    let day = |date: Date| match as_of.map(|today| days_between(today, date)) {
        None => date.to_string(),
        Some(0) => "now".to_owned(),
        Some(days) => format!("{days:+}d"),
    };
    let mut entry = Mapping::default();
    entry.text("contact", contact);
    entry.text(
        if is_bill {
            "invoiceNumber"
        } else {
            "reference"
        },
        &document.number,
    );
    entry.value("at", document.date.map(day));
    entry.value("dueDate", document.due_date.map(day));
    match (document.lines.as_slice(), is_bill) {
        ([], true) => entry.value("amount", Some(document.total)),
        ([], false) => {
            let description = Some(document.memo.as_str()).filter(|it| !it.is_empty());
            let whole = Line::whole(description.unwrap_or("Total"), document.total);
            entry.value("lineItems", Some(line_items(&[whole])));
        }
        (lines, _) => entry.value("lineItems", Some(line_items(lines))),
    }
    let status = match (document.status, is_bill) {
        (Status::NeedsApproval, true) => "pending_approval",
        (Status::Declined, true) => "declined",
        (Status::Draft | Status::NeedsApproval | Status::Declined, _) => "draft",
        (Status::Open | Status::PartlyPaid, true) => "approved",
        (Status::Open | Status::PartlyPaid, false) => "sent",
        (Status::Paid, true) => "paid",
        (Status::Paid, false) => "paid, paidBy: link",
        (Status::Void, _) => "void",
    };
    entry.value("status", Some(status));
    entry.value(
        "amountPaid",
        Some(document.paid).filter(|_| document.status == Status::PartlyPaid),
    );
    let days = document
        .date
        .zip(document.paid_date)
        .map(|(from, to)| days_between(from, to));
    entry.value(
        "after",
        days.filter(|&it| it > 0).map(|it| format!("{it}d")),
    );
    entry.text("memo", &document.memo);
    entry
}

fn days_between(from: Date, to: Date) -> i64 {
    from.duration_until(to).as_hours() / 24
}

fn line_items(lines: &[Line]) -> String {
    let item = |line: &Line| {
        let mut item = Mapping::default();
        item.text("description", &line.description);
        item.value(
            "quantity",
            Some(line.quantity).filter(|&it| it != Decimal::ONE),
        );
        item.value("unitPrice", Some(line.unit_price));
        item.to_string()
    };
    format!(
        "[{}]",
        lines.iter().map(item).collect::<Vec<_>>().join(", ")
    )
}

#[derive(Default)]
struct Mapping(Vec<String>);

impl Mapping {
    /// For what we write ourselves.
    fn value(&mut self, key: &str, value: Option<impl Display>) {
        self.0.extend(value.map(|it| format!("{key}: {it}")));
    }

    /// For a sheet's own text. An empty one is left out.
    fn text(&mut self, key: &str, text: &str) {
        self.value(key, (!text.is_empty()).then(|| scalar(text)));
    }
}

impl Display for Mapping {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{{{}}}", self.0.join(", "))
    }
}

/// Text that every YAML reader takes for this text, and that no terminal acts on.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_plain = text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|it| it.is_alphanumeric() || " .-_@".contains(it))
        && !text.ends_with(' ')
        && !WORDS.contains(&text.to_lowercase().as_str());
    if is_plain {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for it in text.chars() {
        match it {
            '"' | '\\' => quoted.extend(['\\', it]),
            '\n' => quoted.push_str("\\n"),
            '\0'..' '
            | '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                write!(quoted, "\\u{:04x}", u32::from(it)).ok();
            }
            _ => quoted.push(it),
        }
    }
    quoted + "\""
}

/// The names of one section's entries, which make their ids.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Names {
    fn take(&mut self, text: &str, fallback: &str) -> String {
        let letters = text.nfkd().filter(char::is_ascii).take(48);
        let letters = letters.collect::<String>().to_ascii_lowercase();
        let words = letters.split(|it: char| !it.is_ascii_alphanumeric());
        let base = words
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        let base = if base.is_empty() {
            fallback.to_owned()
        } else {
            base
        };
        let (mut name, repeats) = (base.clone(), self.repeats.entry(base.clone()).or_insert(1));
        while !self.taken.insert(name.clone()) {
            *repeats += 1;
            name = format!("{base}-{repeats}");
        }
        name
    }
}
