//! Moving a business's clock forward: step to the next due time, commit, deliver its webhooks
//! with no lock held, and repeat.

use std::time::Duration;

use crate::engine::books::Books;
use crate::engine::business::AdvanceLease;
use crate::engine::dispatch::{self, WaitMode};
use crate::engine::pending::{parking, scheduler};
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::time::{Timestamp, YEARS};

/// A receiver may answer each settlement with a new payment, so `untilSettled` needs an end.
const MAX_SETTLING_STEPS: usize = 1_000;

/// How long the advance of a server that died keeps others out.
const LEASE: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    By(Duration),
    To(Timestamp),
    UntilSettled,
}

pub async fn advance(tenant: &Tenant, goal: Goal) -> Result<()> {
    let owner = system::random_number();
    let target = tenant
        .with_books(async move |books| begin(books, goal, owner))
        .await?;
    let advance = Advance { tenant, owner };
    let result = tokio::select! {
        result = advance.run(target) => result,
        never = advance.keep_lease() => match never {},
    };
    let end = async move |books: &mut Books| {
        books
            .business
            .advancing
            .take_if(|lease| lease.owner == owner);
        Ok(())
    };
    if result.as_ref().is_err_and(|error| error.status == 503) {
        // The caller has waited for the database once already.
        let task = tenant.clone();
        tenant.engine.detach(async move {
            task.with_books(end).await.ok();
        });
        return result;
    }
    result.and(tenant.with_books(end).await)
}

/// Takes the lease, and returns the time to reach if the goal names one.
fn begin(books: &mut Books, goal: Goal, owner: i64) -> Result<Option<Timestamp>> {
    check_not_advancing(books)?;
    let target = match goal {
        Goal::By(duration) => Some(within_years("seconds", books.now() + duration)?),
        Goal::To(moment) => Some(within_years("to", moment)?),
        Goal::UntilSettled => None,
    };
    let until_wall = books.wall_time() + LEASE;
    books.business.advancing = Some(AdvanceLease { owner, until_wall });
    Ok(target)
}

pub fn check_not_advancing(books: &Books) -> Result<()> {
    match books.business.advancing {
        Some(lease) if lease.until_wall > books.wall_time() => Err(Code::InvalidState
            .because("The clock is already being advanced. Wait for that call to answer.")),
        _ => Ok(()),
    }
}

pub fn within_years(field: &str, moment: Timestamp) -> Result<Timestamp> {
    if moment.is_within_years() {
        return Ok(moment);
    }
    let (first, last) = (YEARS.start(), YEARS.end());
    let problem = format_args!("must keep the clock in the years {first} to {last}");
    Err(Error::invalid(field, problem))
}

struct Advance<'a> {
    tenant: &'a Tenant,
    owner: i64,
}

impl Advance<'_> {
    async fn run(&self, target: Option<Timestamp>) -> Result<()> {
        dispatch::wait_for_due(self.tenant, WaitMode::ForAll).await?;
        if let Some(target) = target {
            return self.reach(target).await;
        }
        let mut steps = 0..MAX_SETTLING_STEPS;
        loop {
            let next = self.step(async |books| {
                let late = parking::next_late_write(books).await?.map(|(due, _)| due);
                let job = scheduler::next_due(books, true).await?;
                Ok(late.into_iter().chain(job).min())
            });
            let problem = match next.await? {
                None => return Ok(()),
                Some(due) if !due.is_within_years() => "is due past the clock's last year",
                Some(due) if steps.next().is_some() => {
                    self.reach(due).await?;
                    continue;
                }
                Some(_) => "is still on its way after 1,000 steps. Advance again to go on",
            };
            return Err(Code::InvalidState
                .because(format!("The clock has moved, but some money {problem}.")));
        }
    }

    async fn reach(&self, target: Timestamp) -> Result<()> {
        loop {
            let step = async move |books: &mut Books| {
                let late = parking::next_late_write(books).await?;
                let late = late.filter(|&(due, _)| due <= target);
                let stop = late.as_ref().map_or(target, |&(due, _)| due);
                Ok((step_toward(books, stop).await?, late))
            };
            let arrived = match self.step(step).await? {
                (true, Some((_, late))) => self.tenant.release(late).await.map(|_| false)?,
                (arrived, _) => arrived,
            };
            // Its first transaction runs the jobs that the step made due.
            dispatch::wait_for_due(self.tenant, WaitMode::ForAll).await?;
            if arrived {
                return Ok(());
            }
        }
    }

    /// Renews the lease while a slow receiver holds up a step.
    async fn keep_lease(&self) -> std::convert::Infallible {
        loop {
            tokio::time::sleep(LEASE / 4).await;
            // Detached, because dropping this future must not abandon a transaction half-way.
            let (tenant, owner) = (self.tenant.clone(), self.owner);
            self.tenant.engine.detach(async move {
                let advance = Advance {
                    tenant: &tenant,
                    owner,
                };
                advance.step(async |_| Ok(())).await.ok();
            });
        }
    }

    /// A transaction that runs only while this advance holds the lease, and renews it.
    async fn step<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&mut Books) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let owner = self.owner;
        let step = async move |books: &mut Books| {
            let until_wall = books.wall_time() + LEASE;
            match &mut books.business.advancing {
                Some(lease) if lease.owner == owner => lease.until_wall = until_wall,
                _ => {
                    let message =
                        "A reset ended this advance, or it stalled and another took over.";
                    return Err(Code::InvalidState.because(message));
                }
            }
            work(books).await
        };
        self.tenant.with_books(step).await
    }
}

/// Moves the clock to its next stop, and says whether that is the target.
async fn step_toward(books: &mut Books, target: Timestamp) -> Result<bool> {
    let now = books.now();
    let mut stop = target;
    // With no endpoint nobody can watch the steps, and each job is stamped with its own time anyway.
    if books.business.webhook_endpoints > 0 {
        let next_attempt = crate::engine::webhooks::outbox::next_due_after(books, now).await?;
        let stops = [books.business.next_job_at, next_attempt]
            .into_iter()
            .flatten();
        stop = stops.fold(target, Timestamp::min);
    }
    books.set_clock(stop.max(now), books.business.clock.is_frozen());
    Ok(stop == target)
}
