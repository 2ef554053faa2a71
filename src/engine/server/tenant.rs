//! A handle on one business, which runs transactions on its books.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::state::Engine;
use crate::db::Tx;
use crate::engine::books::Books;
use crate::engine::business::changes::{Change, LastLook};
use crate::engine::business::{BusinessId, FailedJob};
use crate::engine::pending::scheduler::{self, Backlog};
use crate::engine::requests::idempotency::Race;
use crate::engine::webhooks::fan_out;
use crate::primitives::error::{Error, Result};

/// After a look, wait this many times its duration before looking again for a change of unknown kind.
const QUIET_FACTOR: u32 = 50;
const LONGEST_QUIET: Duration = Duration::from_secs(5);

/// Boxed, so that the transaction around it is compiled once and not for each caller.
type Work =
    Box<dyn for<'a> FnOnce(&'a mut Books, &'a Race) -> LocalBoxFuture<'a, Result<()>> + Send>;

/// How long a call may wait for something to happen.
#[derive(Default)]
pub struct Wait {
    pub limit: Duration,
    /// Cancelled once nobody wants the answer.
    pub caller_left: CancellationToken,
}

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
        let (sender, result) = oneshot::channel();
        let work: Work = Box::new(|books, race| {
            Box::pin(async move {
                sender.send(work(books, race).await?).ok();
                Ok(())
            })
        });
        self.transact(race, work).await?;
        result.await.map_err(Error::internal)
    }

    async fn transact(&self, race: Race, work: Work) -> Result<()> {
        let mut pending = (race, work, Vec::<FailedJob>::new());
        loop {
            let (id, setup) = (self.id, Arc::clone(&self.engine.setup));
            let transaction = async move |tx: Tx| {
                let (mut race, work, mut failed) = pending;
                let before_waiting = async |tx: &mut Tx| race.before_waiting_for_lock(tx).await;
                let mut books = Books::open(tx, id, setup, before_waiting).await?;
                let (undone, race) = match scheduler::run_some_due(&mut books, &failed).await? {
                    Backlog::Cleared => {
                        work(&mut books, &race).await?;
                        (None, Some(race))
                    }
                    // A long backlog takes many short transactions, so that others can run.
                    Backlog::Remains => (Some((race, work, Vec::new())), None),
                    Backlog::Failed(job) => {
                        let (resource, error) = (&job.resource_id, &job.error);
                        tracing::warn!(
                            "warning: a job of {resource} in {id} is set aside. {error}"
                        );
                        failed.push(job);
                        return Ok((Some((race, work, failed)), None));
                    }
                };
                fan_out::publish(&mut books).await?;
                Ok((undone, Some(books.close(race).await?)))
            };
            let (undone, committed) = self.engine.db.transact(Some(id.0), transaction).await?;
            if let Some(committed) = committed {
                self.engine.announce(id, committed);
            }
            match undone {
                Some(undone) => pending = undone,
                None => return Ok(()),
            }
        }
    }

    /// Runs `look` until it is satisfied or the wait is over, and returns its last result. With each
    /// result it says how many more changes it needs, of those that `wants` picks.
    pub async fn watch<T: Send + 'static>(
        &self,
        wait: Wait,
        wants: impl Fn(&Change) -> bool,
        look: impl AsyncFnOnce(&mut Books) -> Result<(T, i64)> + Clone + Send + 'static,
    ) -> Result<T> {
        if wait.limit.is_zero() {
            return Ok(self.with_books(look).await?.0);
        }
        let (deadline, stopping) = (Instant::now() + wait.limit, &self.engine.stopping);
        let mut watcher = self.engine.watchers.subscribe(self.id);
        loop {
            let (look, started) = (look.clone(), Instant::now());
            let look = async |books: &mut Books| Ok((books.business.changes, look(books).await?));
            let (count, (seen, missing)) = self.with_books(look).await?;
            if missing <= 0 || Instant::now() >= deadline {
                return Ok(seen);
            }
            let last_look = LastLook {
                count,
                missing,
                quiet_until: started + LONGEST_QUIET.min(started.elapsed() * QUIET_FACTOR),
            };
            tokio::select! {
                () = watcher.wait(last_look, &wants) => {}
                () = sleep_until(deadline) => {}
                () = wait.caller_left.cancelled() => return Ok(seen),
                () = stopping.cancelled() => return Ok(seen),
            }
        }
    }
}
