//! A write as data, so that its table, its kind and its rows are known without reading SQL.

use std::fmt::Write as _;

use super::Value;

pub type Columns = Vec<(&'static str, Value)>;

/// `columns![name = value, …]`
macro_rules! columns {
    ($($name:ident = $value:expr),* $(,)?) => {
        vec![$((stringify!($name), $crate::db::Value::from($value))),*]
    };
}
pub(crate) use columns;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteKind {
    Insert,
    /// Inserts, or else updates the row whose primary key is `key`.
    Upsert,
    Update,
    Delete,
}

pub struct Write {
    pub kind: WriteKind,
    pub table: &'static str,
    /// Picks the rows. No write may change a column that another picks rows by.
    pub key: Columns,
    pub values: Columns,
}

impl Write {
    /// Whether it could act differently if it did not see `earlier`.
    pub(super) fn depends_on(&self, earlier: &Self) -> bool {
        let differs = |(a, b): (&(_, Value), &(_, Value))| a.0 == b.0 && a.1 != b.1;
        self.table == earlier.table
            && [self.kind, earlier.kind] != [WriteKind::Insert; 2]
            && !self.key.iter().zip(&earlier.key).any(differs)
    }

    /// The placeholders are `sigil` and a number above `offset`: the key's, then the values'.
    pub(super) fn append_sql(&self, sql: &mut String, sigil: char, offset: usize) {
        let all = 0..self.key.len() + self.values.len();
        let (key, values) = (0..self.key.len(), self.key.len()..all.end);
        let name = |sql: &mut String, name: &str, _| sql.push_str(name);
        let placeholder = |sql: &mut String, _: &str, number: usize| {
            write!(sql, "{sigil}{number}").ok();
        };
        let equals = |sql: &mut String, name: &str, number| {
            sql.extend([name, " = "]);
            placeholder(sql, name, number);
        };
        sql.push_str(match self.kind {
            WriteKind::Insert | WriteKind::Upsert => "INSERT INTO ",
            WriteKind::Update => "UPDATE ",
            WriteKind::Delete => "DELETE FROM ",
        });
        sql.push_str(self.table);
        let mut list = |start, range: std::ops::Range<usize>, separator, item: &Item<'_>| {
            let columns = self.key.iter().chain(&self.values).enumerate();
            for (index, (name, _)) in columns.take(range.end).skip(range.start) {
                sql.push_str(if index == range.start {
                    start
                } else {
                    separator
                });
                item(sql, name, offset + index + 1);
            }
        };
        if let WriteKind::Update | WriteKind::Delete = self.kind {
            list(" SET ", values, ", ", &equals);
            return list(" WHERE ", key, " AND ", &equals);
        }
        list(" (", all.clone(), ", ", &name);
        list(") VALUES (", all, ", ", &placeholder);
        if self.kind == WriteKind::Upsert {
            list(") ON CONFLICT (", key, ", ", &name);
            return list(") DO UPDATE SET ", values, ", ", &equals);
        }
        sql.push(')');
    }

    pub(super) fn into_params(self) -> impl Iterator<Item = Value> {
        self.key.into_iter().chain(self.values).map(|it| it.1)
    }
}

/// Appends one column, given its name and its placeholder's number.
type Item<'a> = dyn Fn(&mut String, &str, usize) + 'a;
