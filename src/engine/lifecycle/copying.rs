//! Reading all of a business's data as it was at one moment, for a fork or a snapshot.
//!
//! A small business is read in one transaction. A large one is read in slices, so that other
//! businesses can run, and the copy is given up if the original changes meanwhile.

use std::time::{Duration, Instant};

use super::table_walk::{Chunk, TableWalk};
use crate::engine::books::Books;
use crate::engine::server::tenant::Tenant;
use crate::primitives::error::{Code, Error, Result};

/// Up to about this many rows are copied in one transaction.
const FEW_ROWS: i64 = 10_000;
const ROWS_IN_A_CHUNK: i64 = 500;

/// How often a copy starts before it is refused with [`kept_changing`].
pub(super) const ATTEMPTS: usize = 3;

pub(super) trait Copier: Sized + Send + 'static {
    type Copy: Send + 'static;

    /// Runs at the start of each transaction, if the copy may take several.
    async fn start_slice(&mut self, _: &mut Books) -> Result<()> {
        Ok(())
    }

    async fn copy(&mut self, books: &mut Books, chunk: Chunk) -> Result<()>;

    async fn finish(self, books: &mut Books) -> Result<Self::Copy>;
}

/// The original's epoch and revision when the copy began, and how far it has come.
type Progress = Option<((i64, i64), TableWalk)>;

/// How one transaction of a copy ends.
enum Slice<C: Copier> {
    Last(C::Copy),
    Unfinished(C, Progress),
    OriginalChanged,
}

impl Tenant {
    /// Gives nothing if the original changed on the way.
    pub(super) async fn copy_with<C: Copier>(&self, mut copier: C) -> Result<Option<C::Copy>> {
        let (mut progress, slice) = (None, self.engine.db.time_slice());
        while !self.engine.stopping.is_cancelled() {
            let work =
                async move |books: &mut Books| copy_slice(books, copier, progress, slice).await;
            match self.with_books(work).await? {
                Slice::Last(copy) => return Ok(Some(copy)),
                Slice::Unfinished(rest, so_far) => (copier, progress) = (rest, so_far),
                Slice::OriginalChanged => return Ok(None),
            }
        }
        Err(Error::stopping())
    }
}

async fn copy_slice<C: Copier>(
    books: &mut Books,
    mut copier: C,
    progress: Progress,
    slice: Duration,
) -> Result<Slice<C>> {
    let (started, business) = (Instant::now(), &books.business);
    let (version, is_large) = (
        (business.epoch, business.revision),
        business.rows() > FEW_ROWS,
    );
    let rows_in_a_chunk = if is_large { ROWS_IN_A_CHUNK } else { FEW_ROWS };
    let mut walk = match progress {
        None => TableWalk::new(books.data_id(), rows_in_a_chunk),
        Some((at_start, walk)) if at_start == version => walk,
        Some(_) => return Ok(Slice::OriginalChanged),
    };
    if is_large {
        copier.start_slice(books).await?;
    }
    while let Some(chunk) = walk.next(books.transaction()).await? {
        copier.copy(books, chunk).await?;
        if is_large && started.elapsed() >= slice {
            return Ok(Slice::Unfinished(copier, Some((version, walk))));
        }
    }
    copier.finish(books).await.map(Slice::Last)
}

pub(super) fn kept_changing(verb: &str) -> Error {
    Code::InvalidState.because(format!(
        "This business is large, and kept changing while it was copied. {verb} it once nothing \
         writes to it."
    ))
}
