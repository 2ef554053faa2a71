//! One file: what it lists, which column is which, and its rows of text.

use std::collections::HashMap;

use super::fields::{Field, Kind, plain};
use super::header::{candidate, choose_columns, find_header};
use super::kinds::Clues;
use super::records::{Row, check_rows, decode, line_of, records, without_spaces_before_quotes};
use super::report::Log;
use super::{File, MAX_ROWS, Options};
use crate::primitives::text::{MAX_TEXT, excerpt, quoted};

#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Table {
    pub header: Vec<String>,
    /// What a row is unless its `type` says. None in a list of contacts.
    pub kind: Option<Kind>,
    /// Whether its contacts are called vendors.
    pub names_vendors: bool,
    /// Whether its amounts are called totals.
    pub names_a_total: bool,
    /// Whether it is a report that has each contact as a heading above its rows.
    pub has_headings: bool,
    pub has_commas_between: bool,
    /// With no empty one.
    pub rows: Vec<Row>,
    columns: HashMap<Field, usize>,
}

impl Table {
    /// `room` is how many rows it may have. With nothing, `log` has the cause.
    pub fn read(file: &File, options: &Options, room: usize, log: &mut Log) -> Option<Self> {
        let mut text = decode(file, options)
            .map_err(|it| log.problem(None, it))
            .ok()?;
        let Some((separator, header)) = find_header(&text, options) else {
            log.problem(
                None,
                if text.trim().is_empty() {
                    "It is empty."
                } else {
                    NO_HEADER
                },
            );
            return None;
        };
        let after = format!("{} ", char::from(separator));
        if line_of(&text, header.line).contains(&after) {
            text = without_spaces_before_quotes(&text, &after);
        }
        // Again, since the header may have had such spaces too.
        let (_, header) = find_header(&text, options)?;
        let below = records(&text, separator).filter(|it| it.line > header.line);
        let rows: Vec<_> = below
            .filter(|it| it.cells != header.cells)
            .take(room + 1)
            .collect();
        if rows.len() > room {
            let limit = MAX_ROWS / 1000;
            log.problem(
                None,
                format!("The sheets are over the limit of {limit},000 rows."),
            );
            return None;
        }
        let chosen = choose_columns(&header.cells, options);
        let mut table = Self {
            kind: None,
            names_vendors: false,
            names_a_total: false,
            has_headings: false,
            has_commas_between: separator == b',',
            columns: chosen.iter().map(|it| (it.field, it.place)).collect(),
            header: header.cells,
            rows,
        };
        check_rows(&table.rows, table.header.len(), separator, log);
        table.decide_kind(&Clues::new(&chosen, &file.name), log);
        table.report_columns(options, log);
        table.check_columns(header.line, log).then_some(table)
    }

    pub fn has(&self, field: Field) -> bool {
        self.columns.contains_key(&field)
    }

    /// Empty if the sheet has no such column.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        let cell = self.columns.get(&field).and_then(|&it| row.cells.get(it));
        cell.map_or("", String::as_str)
    }

    /// A cell that is to be stored, cut to the longest text that we hold.
    pub fn text(&self, row: &Row, field: Field, log: &mut Log) -> String {
        let cell = self.cell(row, field);
        if cell.chars().nth(MAX_TEXT).is_none() {
            return cell.to_owned();
        }
        let name = self.name(field);
        log.note(
            row.line,
            format!("{name} is over 2,000 characters, and was cut."),
        );
        excerpt(cell, MAX_TEXT - 1)
    }

    /// A column's own name, for a message.
    pub fn name(&self, field: Field) -> String {
        format!("`{}`", excerpt(self.header_of(field), 60))
    }

    pub fn header_of(&self, field: Field) -> &str {
        let header = self.columns.get(&field).and_then(|&it| self.header.get(it));
        header.map_or("", String::as_str)
    }

    /// A list of what is unpaid may have no other figure than that.
    pub fn amount_field(&self) -> Field {
        let figures = [Field::Amount, Field::LineAmount, Field::UnitPrice];
        if figures.iter().any(|&it| self.has(it)) {
            Field::Amount
        } else {
            Field::AmountRemaining
        }
    }

    fn decide_kind(&mut self, clues: &Clues<'_>, log: &mut Log) {
        use Field::{BankDetails, Contact, Email};
        if clues.lists_only_contacts() {
            let is_of_a_contact = |field: &Field| [Contact, Email, BankDetails].contains(field);
            return self.columns.retain(|field, _| is_of_a_contact(field));
        }
        self.columns.remove(&BankDetails);
        self.has_headings = !self.has(Contact) && self.rows.iter().any(Row::is_only_its_first_cell);
        self.names_a_total = clues.names_a_total();
        // Beside an amount and no quantity, a rate may be one of exchange or of tax.
        if self.has(Field::Amount) && !self.has(Field::Quantity) {
            self.columns.remove(&Field::UnitPrice);
        }
        // Such a column may say only yes or no.
        let has_no_digit =
            |row: &Row| !self.cell(row, Field::AmountPaid).contains(char::is_numeric);
        let has_a_letter = |row: &Row| {
            self.cell(row, Field::AmountPaid)
                .contains(char::is_alphabetic)
        };
        if self.rows.iter().all(has_no_digit)
            && self.rows.iter().any(has_a_letter)
            && let Some(place) = self.columns.remove(&Field::AmountPaid)
        {
            self.columns.entry(Field::Status).or_insert(place);
        }

        let kind = clues.kind().unwrap_or(clues.likelier_kind());
        (self.kind, self.names_vendors) = (Some(kind), clues.names_vendors());
        if clues.kind().is_none() && !self.has(Field::Type) {
            let other = if kind == Kind::Bill {
                "customer"
            } else {
                "vendor"
            };
            let choice = quoted(&format!("{}={other}", self.name(Contact).replace('`', "")));
            log.remark(format!(
                "Nothing says whether these are bills or invoices. They were read as {kind}s. \
                 If that is wrong, add --column {choice}."
            ));
        }
    }

    fn report_columns(&self, options: &Options, log: &mut Log) {
        if self.has_headings {
            log.column("", Some(Field::Contact));
        }
        for (place, name) in self.header.iter().enumerate() {
            let field = self
                .columns
                .iter()
                .find(|it| *it.1 == place)
                .map(|it| *it.0);
            // A routing number and an account number are both bank details.
            let named = candidate(place, name, options).map(|it| it.field);
            let field = field.or(named.filter(|&it| it == Field::BankDetails && self.has(it)));
            if !name.is_empty() || field.is_some() {
                log.column(name, field);
            }
            let changes_a_total = ["discount", "taxrate", "vat", "shipping"]
                .iter()
                .any(|it| plain(name).starts_with(it));
            if field.is_none()
                && changes_a_total
                && self.kind.is_some()
                && !self.has(Field::Amount)
                && !plain(name).contains("address")
            {
                log.remark(format!(
                    "`{name}` is in no total. For that, export a column with each total."
                ));
            }
        }
    }

    fn check_columns(&self, line: u64, log: &mut Log) -> bool {
        use Field::{Amount, AmountRemaining, Contact, LineAmount, UnitPrice};
        let has_money = [Amount, LineAmount, UnitPrice, AmountRemaining]
            .iter()
            .any(|&it| self.has(it));
        let needs = [
            (Contact, !self.has(Contact) && !self.has_headings),
            (Amount, self.kind.is_some() && !has_money),
        ];
        for (field, _) in needs.iter().filter(|it| it.1) {
            let problem = format!(
                "No column is the {field}. Name it with --column 'HEADER={field}'. The header has: {}.",
                excerpt(&self.header.join(", "), 300)
            );
            log.problem(Some(line), problem);
        }
        needs.iter().all(|it| !it.1)
    }
}

const NO_HEADER: &str = "None of its first 50 rows is a header that we know. Name its columns with \
                         --column, as in --column 'Supplier=contact'.";
