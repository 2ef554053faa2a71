//! The rows that a batch has read under its business's lock, so that it need not ask for them again.
//!
//! No other connection can change them before the batch commits. The batch's own writes are applied
//! here too, and all is forgotten at a rollback or at a write whose rows cannot be told.

use crate::db::{Columns, Value, Write, WriteKind};

/// Every write looks at all of them.
const CAPACITY: usize = 32;

#[derive(Default)]
pub(in crate::db) struct KnownRows(Vec<KnownRow>);

struct KnownRow {
    table: &'static str,
    key: Columns,
    values: Columns,
}

impl KnownRows {
    pub fn recall(&self, table: &str, key: &Columns) -> Option<Vec<Value>> {
        let row = self
            .0
            .iter()
            .find(|it| it.table == table && it.key == *key)?;
        Some(row.values.iter().map(|it| it.1.clone()).collect())
    }

    pub fn remember(&mut self, table: &'static str, key: Columns, values: Columns) {
        self.0.retain(|it| it.table != table || it.key != key);
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(KnownRow { table, key, values });
    }

    pub fn apply(&mut self, write: &Write) {
        self.0.retain_mut(|row| match write.kind {
            WriteKind::Insert => true,
            _ if !write.may_pick(row.table, &row.key) => true,
            WriteKind::Update | WriteKind::Upsert if write.key == row.key => {
                for (name, known) in &mut row.values {
                    if let Some((_, new)) = write.values.iter().find(|it| it.0 == *name) {
                        known.clone_from(new);
                    }
                }
                true
            }
            WriteKind::Update | WriteKind::Upsert | WriteKind::Delete => false,
        });
    }

    pub fn forget_all(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::WriteKind::{Delete, Update};
    use super::*;
    use crate::db::columns;

    fn after(kind: WriteKind, table: &'static str, key: Columns) -> Option<Vec<Value>> {
        let (mut known, own) = (KnownRows::default(), columns![owner = 1_i64, id = "a"]);
        known.remember("rows", own.clone(), columns![n = 1_i64]);
        let values = columns![other = 0_i64, n = 2_i64];
        known.apply(&Write {
            kind,
            table,
            key,
            values,
        });
        known.recall("rows", &own)
    }

    #[test]
    fn a_write_changes_its_own_row_and_forgets_any_that_it_may_have_changed() {
        let holds = |n: i64| Some(vec![Value::from(n)]);
        assert_eq!(
            after(Update, "rows", columns![owner = 1_i64, id = "a"]),
            holds(2)
        );
        assert_eq!(
            after(Update, "rows", columns![owner = 1_i64, id = "b"]),
            holds(1)
        );
        assert_eq!(after(Delete, "others", columns![owner = 1_i64]), holds(1));
        assert_eq!(after(Delete, "rows", columns![owner = 1_i64]), None);
        assert_eq!(
            after(Update, "rows", columns![owner = 1_i64, place = 7_i64]),
            None
        );
    }
}
