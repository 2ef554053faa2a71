//! A handle on one business, which runs transactions on its books.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::books::Books;
use super::business::BusinessId;
use super::idempotency::Race;
use super::parking::{self, Hold};
use super::scheduler;
use super::state::Engine;
use super::webhooks::fan_out;
use crate::db::Tx;
use crate::primitives::error::Result;
use crate::primitives::id::Id;

/// How long a release waits for its request. One whose server has died never goes on.
const RESUME_TIMEOUT: Duration = Duration::from_secs(5);

const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Tenant {
    pub engine: Arc<Engine>,
    pub id: BusinessId,
}

impl Tenant {
    /// One transaction: locks the business, runs its due jobs, runs `work`, and commits unless
    /// `work` fails.
    pub async fn with_books<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&mut Books) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_books_racing(Race::default(), async |books, _| work(books).await)
            .await
    }

    /// The same for a request under a key. Its `race` lasts until the commit.
    pub async fn with_books_racing<T: Send + 'static>(
        &self,
        race: Race,
        work: impl AsyncFnOnce(&mut Books, &Race) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut pending = (race, work);
        loop {
            let (id, setup) = (self.id, Arc::clone(&self.engine.setup));
            let transaction = async move |tx: Tx| {
                let (mut race, work) = pending;
                let before_waiting = async |tx: &mut Tx| race.before_waiting_for_lock(tx).await;
                let mut books = Books::open(tx, id, setup, before_waiting).await?;
                // A long backlog of jobs takes many short transactions, so that others can run.
                let (flow, race) = if scheduler::run_some_due(&mut books).await? {
                    (Break(work(&mut books, &race).await?), Some(race))
                } else {
                    (Continue((race, work)), None)
                };
                fan_out::publish(&mut books).await?;
                Ok((flow, books.close(race).await?))
            };
            let (flow, wakes_worker) = self.engine.db.transact(Some(id.0), transaction).await?;
            if wakes_worker {
                self.engine.wake_worker.notify_one();
            }
            match flow {
                Break(result) => return Ok(result),
                Continue(unused) => pending = unused,
            }
        }
    }

    /// Lets a parked request go on, and waits until it has. Returns nothing if there is none.
    pub async fn release(&self, id: Id<Hold>) -> Result<Option<Hold>> {
        let release = async move |books: &mut Books| parking::release(books, &id).await;
        let Some(hold) = self.with_books(release).await? else {
            return Ok(None);
        };
        let id = hold.id.clone();
        let has_left = async move |books: &mut Books| parking::has_left(books, &id).await;
        self.watch(RESUME_TIMEOUT, has_left, |&left| left).await?;
        Ok(Some(hold))
    }

    /// Runs `look` until its result is `enough`, for at most `limit`, and returns the last result.
    /// It polls, because the change may come from another server.
    pub async fn watch<T: Send + 'static>(
        &self,
        limit: Duration,
        look: impl AsyncFnOnce(&mut Books) -> Result<T> + Clone + Send + 'static,
        enough: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let started = Instant::now();
        let mut pause = FIRST_PAUSE;
        loop {
            let seen = self.with_books(look.clone()).await?;
            if enough(&seen) || started.elapsed() >= limit || self.engine.stopping.is_cancelled() {
                return Ok(seen);
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}
