//! Opening a business as a copy of another.
//!
//! A small business is copied in one transaction. A large one is copied to a draft in slices, so
//! that other businesses can run, and the copy starts again if the original changes meanwhile.

use std::time::{Duration, Instant};

use super::directory;
use super::draft::Draft;
use super::table_walk::{Chunk, TableWalk};
use crate::db::params;
use crate::engine::books::Books;
use crate::engine::business::{Business, BusinessId, JournalSize};
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
use crate::primitives::error::{Code, Error, Result};

/// How many forks may descend from one business of a hosted server.
const MAX_HOSTED_FORKS: i64 = 100;

/// Up to about this many rows are copied in one transaction.
const FEW_ROWS: i64 = 10_000;
const ROWS_IN_A_CHUNK: i64 = 500;
const ATTEMPTS: usize = 3;

/// Text that names the original in a column, and what the copy has in its place.
#[derive(Clone)]
pub struct Rewrite {
    pub table: &'static str,
    pub column: &'static str,
    pub from: String,
    pub to: String,
}

#[derive(Clone)]
struct Fork {
    draft: Draft,
    token: String,
    rewrites: Vec<Rewrite>,
    /// The original's epoch and revision when the copy began, and how far it has come.
    progress: Option<((i64, i64), TableWalk)>,
}

/// How one transaction of a copy ends.
enum Slice {
    Last,
    Unfinished(Fork),
    OriginalChanged,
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
            let mut fork = Fork {
                draft: Draft::new(id),
                token: token.to_owned(),
                rewrites: rewrites(self.id, id),
                progress: None,
            };
            let (draft, slice) = (fork.draft, self.engine.db.time_slice());
            let may_retry = loop {
                if self.engine.stopping.is_cancelled() {
                    break Err(Error::stopping());
                }
                match self
                    .with_books(async move |books| fork.copy_slice(books, slice).await)
                    .await
                {
                    Ok(Slice::Last) => return Ok(id),
                    Ok(Slice::Unfinished(rest)) => fork = rest,
                    Ok(Slice::OriginalChanged) => break Ok(()),
                    Err(error) => break Err(error),
                }
            };
            draft.discard(&self.engine);
            may_retry?;
        }
        Err(Code::InvalidState.because(
            "This business is large, and kept changing while it was copied. Fork it once nothing \
             writes to it.",
        ))
    }
}

impl Fork {
    async fn copy_slice(mut self, books: &mut Books, slice: Duration) -> Result<Slice> {
        let (started, business) = (Instant::now(), &books.business);
        let (version, is_large) = (
            (business.epoch, business.revision),
            business.rows() > FEW_ROWS,
        );
        let mut walk = match self.progress.take() {
            None => {
                check_room(books).await?;
                TableWalk::new(
                    books.data_id(),
                    if is_large { ROWS_IN_A_CHUNK } else { FEW_ROWS },
                )
            }
            Some((copied, walk)) if copied == version => walk,
            Some(_) => return Ok(Slice::OriginalChanged),
        };
        if is_large {
            self.draft.renew(books.transaction()).await?;
            self.draft.is_stored = true;
        }
        while let Some(chunk) = walk.next(books.transaction()).await? {
            self.copy(books, chunk).await?;
            if is_large && started.elapsed() >= slice {
                self.progress = Some((version, walk));
                return Ok(Slice::Unfinished(self));
            }
        }
        self.open(books).await.map(|()| Slice::Last)
    }

    async fn copy(&self, books: &mut Books, chunk: Chunk) -> Result<()> {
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
    async fn open(self, books: &mut Books) -> Result<()> {
        let id = self.draft.owner;
        if self.draft.is_stored {
            check_room(books).await?;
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
