//! The list of all businesses.

use crate::db::{Tx, params};
use crate::engine::business::{Business, BusinessId};
use crate::engine::server::state::Engine;
use crate::primitives::error::Result;
use crate::primitives::time::Timestamp;

/// A business as a list shows it.
pub struct Summary {
    pub id: BusinessId,
    pub business: Business,
    pub last_used: Timestamp,
    pub balance: i64,
}

impl Engine {
    /// The last used first, each with the balance of one ledger `account`. It locks no business.
    pub async fn businesses(&self, account: &str, limit: i64, skip: i64) -> Result<Vec<Summary>> {
        let account = account.to_owned();
        let list = async move |mut tx: Tx| {
            let sql = "SELECT id, document, seen_wall FROM businesses WHERE id >= 0 \
                       ORDER BY seen_wall DESC, id LIMIT $1 OFFSET $2";
            let mut summaries = Vec::new();
            for mut row in tx.query(sql, params![limit, skip]).await? {
                let (id, business): (_, Business) = (BusinessId(row.int()?), row.document()?);
                let sql =
                    "SELECT balance FROM ledger_accounts WHERE business_id = $1 AND name = $2";
                let params = params![business.stored_under(id), account.as_str()];
                summaries.push(Summary {
                    id,
                    business,
                    last_used: row.time()?,
                    balance: tx.query_int(sql, params).await?,
                });
            }
            tx.commit().await.map(|()| summaries)
        };
        self.db.transact(None, list).await
    }
}
