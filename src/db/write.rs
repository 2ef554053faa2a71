//! A write as data, so that its table, its kind and its rows are known without reading SQL.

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
        [self.kind, earlier.kind] != [WriteKind::Insert; 2]
            && self.may_pick(earlier.table, &earlier.key)
    }

    /// Whether one of its rows could be one that has this key.
    pub(super) fn may_pick(&self, table: &str, key: &Columns) -> bool {
        let differs = |(a, b): (&(_, Value), &(_, Value))| a.0 == b.0 && a.1 != b.1;
        self.table == table && !self.key.iter().zip(key).any(differs)
    }

    /// Calls `placeholder` once for each value, in the order of [`Self::into_params`].
    pub(super) fn append_sql(&self, sql: &mut String, mut placeholder: impl FnMut(&mut String)) {
        let (key, values) = (self.key.iter(), self.values.iter());
        let name = |sql: &mut String, name: &str| sql.push_str(name);
        if let WriteKind::Update | WriteKind::Delete = self.kind {
            let is_update = self.kind == WriteKind::Update;
            sql.extend([
                if is_update { "UPDATE " } else { "DELETE FROM " },
                self.table,
            ]);
            let mut equals = |sql: &mut String, name: &str| {
                sql.extend([name, " = "]);
                placeholder(sql);
            };
            append_list(sql, " SET ", values, ", ", &mut equals);
            return append_list(sql, " WHERE ", key, " AND ", equals);
        }
        let all = values.clone().chain(key.clone());
        sql.extend(["INSERT INTO ", self.table]);
        append_list(sql, " (", all.clone(), ", ", name);
        append_list(sql, ") VALUES (", all, ", ", |sql, _| placeholder(sql));
        sql.push(')');
        if self.kind == WriteKind::Upsert {
            let renew = |sql: &mut String, name: &str| sql.extend([name, " = excluded.", name]);
            append_list(sql, " ON CONFLICT (", key, ", ", name);
            append_list(sql, ") DO UPDATE SET ", values, ", ", renew);
        }
    }

    pub(super) fn params(&self) -> impl Iterator<Item = &Value> {
        self.values.iter().chain(&self.key).map(|it| &it.1)
    }

    pub(super) fn into_params(self) -> impl Iterator<Item = Value> {
        self.values.into_iter().chain(self.key).map(|it| it.1)
    }
}

fn append_list<'a>(
    sql: &mut String,
    start: &str,
    columns: impl Iterator<Item = &'a (&'static str, Value)>,
    separator: &str,
    mut append: impl FnMut(&mut String, &str),
) {
    for (index, (name, _)) in columns.enumerate() {
        sql.push_str(if index == 0 { start } else { separator });
        append(sql, name);
    }
}
