//! Jobs: what happens to a resource when its business's clock reaches a time.
//!
//! A resource has at most one job waiting. Every transaction runs the due ones before anything
//! else, so no caller can see a time whose jobs have not run.

use super::books::{Books, Job};
use super::business::lower_bound_to;
use crate::db::WriteKind::Upsert;
use crate::db::{columns, params};
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// How many jobs one transaction runs, so that a backlog does not stall other businesses.
const BATCH: i64 = 100;

impl Books {
    /// Replaces any job that `subject` has waiting.
    pub fn schedule<T>(&mut self, job: &Job, subject: &Id<T>, due: Timestamp) {
        lower_bound_to(&mut self.business.next_job_at, due);
        let values = columns![
            kind = job.name,
            moves_money = job.moves_money,
            due_at = due,
            sequence = self.next_sequence()
        ];
        self.write(Upsert, "jobs", columns![subject_id = subject], values);
    }

    pub fn unschedule<T>(&mut self, subject: &Id<T>) {
        self.delete_rows("jobs", columns![subject_id = subject]);
    }
}

/// Runs every due job in this transaction, however many there are.
pub async fn run_all_due(books: &mut Books) -> Result<()> {
    while !run_some_due(books).await? {}
    Ok(())
}

/// Runs a batch of due jobs in order, each at its own time, and says whether none is left.
pub(super) async fn run_some_due(books: &mut Books) -> Result<bool> {
    let mut room = BATCH;
    while let Some(due) = books.business.next_job_at.filter(|&due| due <= books.now()) {
        if room == 0 {
            return Ok(false);
        }
        // One instant at a time, because a job may schedule the next one that is due.
        let sql = "SELECT kind, subject_id FROM jobs WHERE business_id = $1 AND due_at = $2 \
                   ORDER BY sequence LIMIT +$3";
        for mut row in books.query(sql, params![books.id, due, room]).await? {
            run(books, &row.text()?, row.text()?, due).await?;
            room -= 1;
        }
        books.business.next_job_at = next_due(books, false).await?;
    }
    // Now, so that an endpoint which the caller goes on to create hears nothing of the past.
    super::webhooks::fan_out::publish(books).await?;
    Ok(true)
}

async fn run(books: &mut Books, name: &str, subject: String, due: Timestamp) -> Result<()> {
    let job = books
        .setup
        .jobs
        .iter()
        .find(|job| job.name == name)
        .copied();
    let job = job.ok_or_else(|| Error::internal(format_args!("no job is called {name}")))?;
    books.unschedule(&Id::<()>::new(&subject));
    books
        .as_of(due, async |books| (job.run)(books, subject).await)
        .await
}

/// When the next job is due; or, with `moving_money`, the next one that money waits for.
pub(super) async fn next_due(books: &mut Books, moving_money: bool) -> Result<Option<Timestamp>> {
    let sql = "SELECT due_at FROM jobs WHERE business_id = $1 AND moves_money >= $2 \
               ORDER BY due_at LIMIT 1";
    let row = books
        .query_first(sql, params![books.id, moving_money])
        .await?;
    row.map(|mut row| row.time()).transpose()
}
