//! Jobs: what happens to a resource when its business's clock reaches a time.
//!
//! A resource has at most one job waiting. Every transaction runs the due ones before anything
//! else, so no caller can see a time whose jobs have not run.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use crate::db::WriteKind::Upsert;
use crate::db::{columns, params};
use crate::engine::books::{Books, Job};
use crate::engine::business::{FailedJob, lower_bound_to};
use crate::primitives::error::{Error, Result};
use crate::primitives::id::Id;
use crate::primitives::time::Timestamp;

/// How many jobs one transaction runs, so that a backlog does not stall other businesses.
const BATCH: i64 = 100;

/// How many failed jobs a business shows: the newest. The log has them all.
const FAILURES_SHOWN: usize = 20;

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

    pub async fn is_scheduled<T>(&mut self, job: &Job, subject: &Id<T>) -> Result<bool> {
        let sql =
            "SELECT COUNT(*) FROM jobs WHERE business_id = $1 AND subject_id = $2 AND kind = $3";
        let params = params![self.data_id(), subject, job.name];
        Ok(self.query_int(sql, params).await? > 0)
    }

    pub fn unschedule<T>(&mut self, subject: &Id<T>) {
        self.delete_rows("jobs", columns![subject_id = subject]);
    }
}

/// What is left after a batch of jobs.
pub enum Backlog {
    Cleared,
    Remains,
    /// The transaction holds part of this job's work, so it must not commit.
    Failed(FailedJob),
}

/// Runs a batch of due jobs in order, each at its own time. It sets aside those that have `failed`.
pub async fn run_some_due(books: &mut Books, failed: &[FailedJob]) -> Result<Backlog> {
    let mut room = BATCH;
    while let Some(due) = books.business.next_job_at.filter(|&due| due <= books.now()) {
        if room == 0 {
            return Ok(Backlog::Remains);
        }
        // One instant at a time, because a job may schedule the next one that is due.
        let sql = "SELECT kind, subject_id FROM jobs WHERE business_id = $1 AND due_at = $2 \
                   ORDER BY sequence LIMIT +$3";
        let rows = books
            .query(sql, params![books.data_id(), due, room])
            .await?;
        for mut row in rows {
            let (kind, resource_id) = (row.text()?, row.text()?);
            room -= 1;
            books.unschedule(&Id::<()>::new(&resource_id));
            let is_this = |it: &&FailedJob| it.resource_id == resource_id && it.due_at == due;
            if let Some(job) = failed.iter().find(is_this) {
                set_aside(books, job.clone());
                continue;
            }
            match run(books, &kind, &resource_id, due).await {
                Ok(()) => {}
                Err(outage) if outage.status == 503 => return Err(outage),
                Err(error) => {
                    return Ok(Backlog::Failed(FailedJob {
                        kind,
                        resource_id,
                        due_at: due,
                        error: error.message,
                    }));
                }
            }
        }
        books.business.next_job_at = next_due(books, false).await?;
    }
    // Now, so that an endpoint which the caller goes on to create hears nothing of the past.
    crate::engine::webhooks::fan_out::publish(books).await?;
    Ok(Backlog::Cleared)
}

async fn run(books: &mut Books, name: &str, subject: &str, due: Timestamp) -> Result<()> {
    let job = books
        .setup
        .jobs
        .iter()
        .find(|job| job.name == name)
        .copied();
    let job = job.ok_or_else(|| Error::internal(format_args!("no job is called {name}")))?;
    let running = books.as_of(due, async |books| {
        (job.run)(books, subject.to_owned()).await
    });
    let result = AssertUnwindSafe(running).catch_unwind().await;
    result.unwrap_or_else(|_| Err(Error::internal("the job broke off")))?;
    books.flush().await
}

fn set_aside(books: &mut Books, job: FailedJob) {
    let failed = &mut books.business.failed_jobs;
    failed.insert(0, job);
    failed.truncate(FAILURES_SHOWN);
}

/// When the next job is due; or, with `moving_money`, the next one that money waits for.
pub(in crate::engine) async fn next_due(
    books: &mut Books,
    moving_money: bool,
) -> Result<Option<Timestamp>> {
    let sql = "SELECT due_at FROM jobs WHERE business_id = $1 AND moves_money >= $2 \
               ORDER BY due_at LIMIT 1";
    let row = books
        .query_first(sql, params![books.data_id(), moving_money])
        .await?;
    row.map(|mut row| row.time()).transpose()
}
