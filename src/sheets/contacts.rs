//! The vendors and customers of all the sheets, each once.

use std::collections::HashMap;

use super::fields::{Field, plain};
use super::records::Row;
use super::report::Log;
use super::table::Table;
use crate::primitives::text::{Email, counted, excerpt};

pub struct Contact {
    pub name: String,
    pub email: Option<String>,
}

#[derive(Default)]
pub struct Contacts {
    pub all: Vec<Contact>,
    by_name: HashMap<String, usize>,
    by_email: HashMap<String, usize>,
}

impl Contacts {
    pub fn add_list(&mut self, table: &Table, log: &mut Log) {
        let before = self.all.len();
        for row in &table.rows {
            let name = table.text(row, Field::Contact, log);
            let is_alone = row.filled_cells() == 1;
            let is_total = ["total", "totals", "grandtotal"].contains(&plain(&name).as_str());
            if name.is_empty() || is_total || (is_alone && name.starts_with("# ")) {
                log.note(row.line, "It names no contact, and was left out.");
                continue;
            }
            let (known, place) = (self.all.len(), self.place_of(&name));
            if place < known {
                let name = excerpt(&name, 60);
                log.note(
                    row.line,
                    format!("{name} is listed already. The two are one contact."),
                );
            }
            self.take_email(place, table, row, log);
        }
        log.total(format!("{}.", counted(self.all.len() - before, "contact")));
        if table.has(Field::BankDetails) {
            log.remark("Its bank numbers were not kept. Test numbers replace them.");
        }
    }

    /// Adds the contact if it is new. Letter case and spacing make no other one.
    pub fn place_of(&mut self, name: &str) -> usize {
        let words: Vec<_> = name.split_whitespace().collect();
        let key = words.join(" ").to_lowercase();
        *self.by_name.entry(key).or_insert_with(|| {
            let (name, email) = (name.to_owned(), None);
            self.all.push(Contact { name, email });
            self.all.len() - 1
        })
    }

    /// Gives a contact the row's e-mail address, if it has none.
    pub fn take_email(&mut self, place: usize, table: &Table, row: &Row, log: &mut Log) {
        let cell = table.cell(row, Field::Email);
        let mut addresses = cell
            .split([',', ';'])
            .map(str::trim)
            .filter(|it| !it.is_empty());
        let (Some(first), Some(contact)) = (addresses.next(), self.all.get(place)) else {
            return;
        };
        let (name, shown) = (excerpt(&contact.name, 60), excerpt(first, 80));
        let Ok(address) = Email::try_from(first.to_owned()) else {
            return log.note(
                row.line,
                format!("`{shown}` is no e-mail address, and was left out."),
            );
        };
        match self.by_email.get(&address.folded()) {
            Some(&owner) if owner == place => {}
            Some(&owner) => {
                let owner = self
                    .all
                    .get(owner)
                    .map(|it| excerpt(&it.name, 60))
                    .unwrap_or_default();
                let note = format!(
                    "{owner} has the e-mail address {shown} too, so {name} does not get it."
                );
                log.note(row.line, note);
            }
            None if contact.email.is_some() => {
                log.note(
                    row.line,
                    format!("{name} has an e-mail address already, so {shown} was left out."),
                );
            }
            None => {
                if addresses.next().is_some() {
                    log.note(
                        row.line,
                        format!("A contact has one e-mail address, so {name} keeps only {shown}."),
                    );
                }
                self.by_email.insert(address.folded(), place);
                if let Some(contact) = self.all.get_mut(place) {
                    contact.email = Some(first.to_owned());
                }
            }
        }
    }
}
