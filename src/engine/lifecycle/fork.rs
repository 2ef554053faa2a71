//! Opening a business as a copy of another.

use super::copying::{ATTEMPTS, Copier, kept_changing};
use super::directory;
use super::draft::Draft;
use super::table_walk::Chunk;
use crate::db::params;
use crate::engine::books::Books;
use crate::engine::business::{Business, BusinessId, JournalSize};
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
use crate::primitives::error::{Code, Result};

/// How many forks may descend from one business of a hosted server.
const MAX_HOSTED_FORKS: i64 = 100;

/// Text that names the original in a column, and what the copy has in its place.
#[derive(Clone)]
pub struct Rewrite {
    pub table: &'static str,
    pub column: &'static str,
    pub from: String,
    pub to: String,
}

struct Fork {
    draft: Draft,
    token: String,
    rewrites: Vec<Rewrite>,
}

impl Tenant {
    /// Returns the id of a new business, which `token` opens.
    pub async fn fork(
        &self,
        token: &str,
        rewrites: impl Fn(BusinessId, BusinessId) -> Vec<Rewrite>,
    ) -> Result<BusinessId> {
        for _ in 0..ATTEMPTS {
            let id = BusinessId(system::random_number());
            let draft = Draft::new(id);
            let fork = Fork {
                draft,
                token: token.to_owned(),
                rewrites: rewrites(self.id, id),
            };
            let copied = self.copy_with(fork).await;
            if let Ok(Some(())) = copied {
                return Ok(id);
            }
            draft.discard(&self.engine);
            copied?;
        }
        Err(kept_changing("Fork"))
    }
}

/// A large business is copied to a draft, which the last transaction gives to the new business.
impl Copier for Fork {
    type Copy = ();

    async fn start_slice(&mut self, books: &mut Books) -> Result<()> {
        if !self.draft.is_stored {
            check_room(books).await?;
        }
        self.draft.renew(books.transaction()).await?;
        self.draft.is_stored = true;
        Ok(())
    }

    async fn copy(&mut self, books: &mut Books, chunk: Chunk) -> Result<()> {
        let (table, columns, mut params) = (chunk.table.name, chunk.table.columns, chunk.params);
        // A webhook that is still to be sent is the original's to send, and a fault is the original's to answer for.
        let only = match table {
            "journal" | "outbox" => return Ok(()),
            "webhook_deliveries" => " AND status <> 'pending' AND fault IS NULL",
            _ => "",
        };
        params.push(self.draft.data_id.into());
        let mut values = vec![format!("${}", params.len())];
        for column in columns.split(", ") {
            let mut value = column.to_owned();
            for rewrite in self
                .rewrites
                .iter()
                .filter(|it| (it.table, it.column) == (table, column))
            {
                params.extend(params![rewrite.from.as_str(), rewrite.to.as_str()]);
                value = format!("replace({value}, ${}, ${})", params.len() - 1, params.len());
            }
            values.push(value);
        }
        let (values, condition) = (values.join(", "), chunk.condition);
        let sql = format!(
            "INSERT INTO {table} (business_id, {columns}) SELECT {values} FROM {table} \
             WHERE {condition}{only}"
        );
        books.execute(&sql, params).await.map(drop)
    }

    /// Gives the copied data its business, with that business's fixture and token.
    async fn finish(self, books: &mut Books) -> Result<()> {
        let id = self.draft.owner;
        check_room(books).await?;
        if self.draft.is_stored {
            let sql = "DELETE FROM businesses WHERE id = $1";
            books.execute(sql, params![self.draft.row()]).await?;
        }
        let business = Business {
            data_id: Some(self.draft.data_id),
            requests: 0,
            journal_size: JournalSize::default(),
            next_attempt_at: None,
            attempt_lost_at: None,
            advancing: None,
            rate_window: None,
            ..books.business.clone()
        };
        let sql = "INSERT INTO businesses (id, document, wake_wall, seen_wall, fork_of) \
                   SELECT $2, $3, $4, $5, COALESCE(fork_of, id) FROM businesses WHERE id = $1";
        let document = serde_json::to_string(&business)?;
        let params = params![
            books.id,
            id,
            document,
            business.wakes_at(),
            books.wall_time()
        ];
        books.execute(sql, params).await?;
        let sql = "INSERT INTO fixtures (business_id, source) \
                   SELECT $2, source FROM fixtures WHERE business_id = $1";
        books.execute(sql, params![books.id, id]).await?;
        directory::add_token(books, id, &self.token).await
    }
}

async fn check_room(books: &mut Books) -> Result<()> {
    if books.setup.admin_token.is_none() {
        return Ok(());
    }
    // Locks the business that they all descend from, so that concurrent forks cannot pass the limit.
    let sql = "SELECT id FROM businesses WHERE id = (SELECT fork_of FROM businesses WHERE id = $1)";
    let id = books.id;
    books.transaction().lock_row(sql, id.into(), true).await?;
    let sql = "SELECT COUNT(*) FROM businesses \
               WHERE fork_of = (SELECT COALESCE(fork_of, id) FROM businesses WHERE id = $1)";
    if books.query_int(sql, params![id]).await? < MAX_HOSTED_FORKS {
        return Ok(());
    }
    Err(Code::InvalidState.because(format!(
        "On a hosted server a business may have {MAX_HOSTED_FORKS} forks, their own forks included. \
         Delete one with DELETE /_sandbox/business under its token."
    )))
}
