//! Whether a sheet lists contacts, bills or invoices. Its header says, or else its file's name.

use super::fields::Field::{self, Amount, Contact, Date, DueDate, LineAmount, Number, UnitPrice};
use super::fields::{Kind, plain};
use super::header::Column;

pub struct Clues<'a> {
    columns: &'a [Column],
    file: String,
}

impl<'a> Clues<'a> {
    pub fn new(columns: &'a [Column], path: &str) -> Self {
        let file = plain(path.rsplit(['/', '\\']).next().unwrap_or_default());
        Self { columns, file }
    }

    /// A list of vendors may have an open balance, a number or a date of its own.
    pub fn lists_only_contacts(&self) -> bool {
        let has = |field| self.name_of(field).is_some();
        let is_of_documents = |name: &str| name.contains("invoice") || name.contains("bill");
        let lists = ["vendors", "suppliers", "customers", "clients", "contacts"];
        if lists.iter().any(|it| self.file.starts_with(it)) && !is_of_documents(&self.file) {
            return ![Amount, LineAmount, DueDate].into_iter().any(has);
        }
        !([Amount, LineAmount, UnitPrice, DueDate]
            .into_iter()
            .any(has)
            || self.name_of(Number).is_some_and(is_of_documents)
            || (has(Date) && (has(Number) || is_of_documents(&self.file))))
    }

    pub fn names_a_total(&self) -> bool {
        self.name_of(Amount).is_some_and(|it| it.contains("total"))
    }

    pub fn names_vendors(&self) -> bool {
        self.name_of(Contact).and_then(Kind::hinted_by) == Some(Kind::Bill)
    }

    /// A vendor's bill has an invoice number too, so that word in a header decides nothing.
    pub fn kind(&self) -> Option<Kind> {
        let hinted = self.names().find_map(Kind::hinted_by);
        hinted.or(self.file.contains("invoice").then_some(Kind::Invoice))
    }

    pub fn likelier_kind(&self) -> Kind {
        if self.names().any(|it| it.contains("invoice")) {
            Kind::Invoice
        } else {
            Kind::Bill
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let of_columns = [Contact, Number, Date].map(|it| self.name_of(it));
        of_columns.into_iter().flatten().chain([self.file.as_str()])
    }

    fn name_of(&self, field: Field) -> Option<&str> {
        let column = self.columns.iter().find(|it| it.field == field);
        column.map(|it| it.name.as_str())
    }
}
