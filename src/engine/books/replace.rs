//! Emptying, replacing and deleting a business's data, in a time that its size does not decide.

use super::Books;
use crate::db::{BUSINESS_DATA, Write, WriteKind, columns, params};
use crate::engine::business::changes::Change;
use crate::engine::business::{Business, BusinessId};
use crate::engine::system;
use crate::primitives::error::{Error, Result};

/// Data of up to about this many rows is deleted on the spot. More is left to the cleanup.
const FEW_ROWS: i64 = 500;

impl Books {
    /// Empties the books and starts a new epoch. [`Self::add_opening_data`] makes them usable again.
    pub fn wipe(&mut self) {
        let mut data_id = self.business.data_id;
        if self.business.rows() + self.business.requests <= FEW_ROWS {
            for table in BUSINESS_DATA {
                self.delete_rows(table.name, Vec::new());
            }
        } else {
            self.tx.write(Write {
                kind: WriteKind::Insert,
                table: "businesses",
                key: columns![id = BusinessId::of_loose_data(self.data_id())],
                values: columns![document = "{}", seen_wall = 0_i64],
            });
            data_id = Some(system::random_number());
        }
        self.empty_tables(&["parked_requests"]);
        self.business = Business {
            data_id,
            ..Business::new(self.business.epoch + 1)
        };
        self.now = self.wall;
        self.unpublished.clear();
        self.changes.push(Change::Reset);
    }

    /// Starts a new epoch with the data of a draft.
    pub(in crate::engine) async fn adopt(&mut self, data_id: i64) -> Result<()> {
        let sql = "DELETE FROM businesses WHERE id = $1 AND seen_wall > 0 RETURNING document";
        let row = self.execute(sql, params![BusinessId::of_loose_data(data_id)]);
        let draft = row.await?.pop().ok_or_else(draft_expired)?.document()?;
        self.wipe();
        self.business = Business {
            epoch: self.business.epoch,
            ..draft
        };
        self.now = (self.business.clock.read(self.wall)).max(self.business.last_record_at);
        Ok(())
    }

    pub fn empty_tables(&mut self, tables: &[&'static str]) {
        for table in tables {
            self.delete_rows(table, Vec::new());
        }
    }

    /// Removes the business with its data and its tokens.
    pub fn delete_business(&mut self) {
        self.wipe();
        self.empty_tables(&["tokens", "fixtures"]);
        self.tx.write(Write {
            kind: WriteKind::Delete,
            table: "businesses",
            key: columns![id = self.id],
            values: Vec::new(),
        });
    }
}

pub(in crate::engine) fn draft_expired() -> Error {
    Error::unavailable("The server stalled for so long that its unfinished work was deleted")
}
