//! Data that is built out of sight, in many short transactions, and given to a business in one.
//!
//! Other businesses run between those transactions. If the work fails or its server dies, no
//! business has changed, and the cleanup deletes the draft.

use std::sync::Arc;
use std::time::Duration;

use crate::db::{Tx, params};
use crate::engine::books::{Books, draft_expired};
use crate::engine::business::{Business, BusinessId};
use crate::engine::server::state::Engine;
use crate::engine::system;
use crate::engine::webhooks::fan_out;
use crate::primitives::error::{Error, Result};

/// How long after its last transaction a draft counts as abandoned.
const LEASE: Duration = Duration::from_mins(1);

#[derive(Clone, Copy)]
pub struct Draft {
    /// The business that it is for, which need not exist yet.
    pub owner: BusinessId,
    pub(in crate::engine) data_id: i64,
    pub(in crate::engine) is_stored: bool,
}

impl Draft {
    pub fn new(owner: BusinessId) -> Self {
        Self {
            owner,
            data_id: system::random_number(),
            is_stored: false,
        }
    }

    /// One transaction on the draft's books. Unlike a business's, it runs no job by itself.
    pub async fn with_books<T: Send + 'static>(
        &mut self,
        engine: &Engine,
        work: impl AsyncFnOnce(&mut Books) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if engine.stopping.is_cancelled() {
            return Err(Error::stopping());
        }
        let (draft, setup) = (*self, Arc::clone(&engine.setup));
        let transaction = async move |mut tx: Tx| {
            draft.renew(&mut tx).await?;
            let mut books = Books::open(tx, draft.row(), setup, async |_| Ok(())).await?;
            books.id = draft.owner;
            let result = work(&mut books).await?;
            fan_out::publish(&mut books).await?;
            books.close(()).await.map(|_| result)
        };
        self.is_stored = true;
        // One queue for all of an owner's drafts, so that they take one connection.
        engine.db.transact(Some(!self.owner.0), transaction).await
    }

    /// Makes it the data of its owner, whose `books` these are.
    pub async fn replace_data_of(self, books: &mut Books) -> Result<()> {
        books.adopt(self.data_id).await
    }

    /// Lets the cleanup delete it now, instead of once its lease has run out.
    pub fn discard(self, engine: &Arc<Engine>) {
        let task = Arc::clone(engine);
        engine.detach(async move {
            let sql = "UPDATE businesses SET seen_wall = 0 WHERE id = $1";
            task.db.execute(sql, params![self.row()]).await.ok();
        });
    }

    pub(in crate::engine) fn row(self) -> BusinessId {
        BusinessId::of_loose_data(self.data_id)
    }

    /// Stores its row or renews its lease.
    pub(in crate::engine) async fn renew(self, tx: &mut Tx) -> Result<()> {
        let mut params = params![self.row(), system::wall_time() + LEASE];
        let sql = if self.is_stored {
            "UPDATE businesses SET seen_wall = $2 WHERE id = $1 AND seen_wall > 0 RETURNING id"
        } else {
            let empty = Business {
                data_id: Some(self.data_id),
                ..Business::new(0)
            };
            params.push(serde_json::to_string(&empty)?.into());
            "INSERT INTO businesses (id, seen_wall, document) VALUES ($1, $2, $3) RETURNING id"
        };
        let row = tx.execute(sql, params).await?.pop();
        row.map(drop).ok_or_else(draft_expired)
    }
}
