//! Runs every call, whatever brought it, apart from its connection.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::oneshot;

use super::definition::Handler;
use super::exchange::{Exchange, Stage, Turn};
use super::{Call, Catalog, Context, Credential, Ending};
use crate::db::Tx;
use crate::engine::Engine;
use crate::engine::answer::Answer;
use crate::engine::books::Books;
use crate::engine::faults::parking::{self, Hold};
use crate::engine::idempotency::{KeyRecord, Policy, Race};
use crate::engine::tenant::Tenant;
use crate::engine::webhooks::courier::{self, Patience};
use crate::primitives::error::{Code, Error, Result};

/// The other end of a call's connection.
pub trait Caller: 'static {
    /// Whether it has hung up, so that an answer would reach nobody.
    fn has_left(&self) -> bool;
}

/// For a call that the server makes to itself.
impl Caller for () {
    fn has_left(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Pipeline {
    pub engine: Arc<Engine>,
    pub catalog: Arc<Catalog>,
}

/// The way back to the caller. It takes one ending, which a `hangUp` sends before the work is done.
struct Line {
    caller: Box<dyn Caller>,
    ending: Option<oneshot::Sender<Ending>>,
}

impl Line {
    fn end(&mut self, ending: Ending) {
        self.ending.take().map(|sender| sender.send(ending));
    }

    fn is_dead(&self) -> bool {
        self.ending.as_ref().is_none_or(oneshot::Sender::is_closed) || self.caller.has_left()
    }
}

impl Pipeline {
    /// Starts the call at once, on this thread's `LocalSet`. Dropping the future does not cancel it.
    pub fn submit(
        &self,
        call: Call,
        caller: impl Caller,
    ) -> impl Future<Output = Ending> + Send + 'static {
        let (sender, ending) = oneshot::channel();
        let mut line = Line {
            caller: Box::new(caller),
            ending: Some(sender),
        };
        let (pipeline, call) = (self.clone(), Arc::new(call));
        self.engine.detach(async move {
            let started = Instant::now();
            let ending = pipeline.serve(&call, &mut line).await;
            let ending = ending.unwrap_or_else(|error| Ending::Send(error.into()));
            log(&call, &ending, started);
            line.end(ending);
        });
        async { ending.await.unwrap_or(Ending::Drop) }
    }

    async fn serve(&self, call: &Arc<Call>, line: &mut Line) -> Result<Ending> {
        let token = match &call.credential {
            _ if call.operation.is_for_admin => return self.serve_admin(call).await,
            Credential::Business(id) => {
                return self.serve_for(self.engine.tenant(*id), call, line).await;
            }
            Credential::Token(token) => token,
        };
        match self
            .serve_for(self.engine.sign_in(token).await?, call, line)
            .await
        {
            // The business that this server remembered for the token has since been deleted.
            Err(error) if error.code == Code::Unauthorized => {
                self.engine.forget(token);
                self.serve_for(self.engine.sign_in(token).await?, call, line)
                    .await
            }
            result => result,
        }
    }

    async fn serve_admin(&self, call: &Arc<Call>) -> Result<Ending> {
        match (&self.engine.setup.admin_token, &call.credential) {
            (Some(admin), Credential::Token(token)) if token == admin => {}
            (Some(_), credential) => {
                if let Credential::Token(token) = credential {
                    self.engine.sign_in(token).await?;
                }
                return Err(Code::Forbidden.because("Only the admin token may do this."));
            }
            (None, _) => {
                let message =
                    "This server has no --admin-token. Here, any new token opens a business.";
                return Err(Code::Forbidden.because(message));
            }
        }
        let tenant = self.engine.open_business(None).await?;
        let answer = self.control(tenant.clone(), call).await;
        if answer.is_err() {
            let undo = async |books: &mut Books| {
                crate::engine::directory::delete_business(books);
                Ok(())
            };
            tenant.with_books(undo).await?;
        }
        answer.map(Ending::Send)
    }

    async fn serve_for(&self, tenant: Tenant, call: &Arc<Call>, line: &mut Line) -> Result<Ending> {
        match &call.operation.api.policy {
            Some(policy) => exchange(&tenant, call, policy, line).await,
            None => self.control(tenant, call).await.map(Ending::Send),
        }
    }

    async fn control(&self, tenant: Tenant, call: &Arc<Call>) -> Result<Answer> {
        call.flaw.clone().map_or(Ok(()), Err)?;
        let arguments = call.arguments.clone()?;
        if let Handler::Staged(run) = &call.operation.handler {
            let catalog = Arc::clone(&self.catalog);
            let mark_used = async |books: &mut Books| {
                books.mark_used();
                Ok(())
            };
            tenant.with_books(mark_used).await?;
            let answer = run(&Context { tenant, catalog }, &arguments).await;
            return answer.map_err(if_deleted_meanwhile);
        }
        let own_call = Arc::clone(call);
        let run = async move |books: &mut Books| {
            prepare(books, &own_call);
            Ok((
                books.business.sequence,
                own_call.operation.run(books, &arguments).await?,
            ))
        };
        let (queued_by, answer) = tenant.with_books(run).await?;
        if call.operation.awaits_webhooks {
            // The change is committed, so no trouble with its webhooks may undo its answer.
            courier::drain(&tenant, Patience::Limited { queued_by })
                .await
                .ok();
        }
        Ok(answer)
    }
}

/// A call that has begun must not start again in the new business that its token would open.
fn if_deleted_meanwhile(error: Error) -> Error {
    match error.code {
        Code::Unauthorized => {
            Code::InvalidState.because("The business was deleted while this request waited.")
        }
        _ => error,
    }
}

fn prepare(books: &mut Books, call: &Call) {
    books.mark_used();
    books.origin.clone_from(&call.origin);
}

/// Takes a vendor call through one transaction, and one more after each delay or hold.
async fn exchange(
    tenant: &Tenant,
    call: &Arc<Call>,
    policy: &'static Policy,
    line: &mut Line,
) -> Result<Ending> {
    let exchange = Exchange::new(Arc::clone(call), policy, tenant.engine.server_id());
    let (mut exchange, mut turn) = take_turn(tenant, exchange, None).await?;
    let ending = loop {
        match turn {
            Turn::Ended(ending) => break ending,
            Turn::Parked {
                hold,
                hang_up,
                next,
            } => {
                if hang_up {
                    line.end(Ending::Drop);
                }
                tenant.engine.wait_out(&hold).await;
                exchange.caller_has_left = line.is_dead();
                let resumed = take_turn(tenant, exchange, Some((hold, next))).await;
                (exchange, turn) = resumed.map_err(if_deleted_meanwhile)?;
            }
        }
    };

    // The call has committed, so nothing that fails from here on may change its ending.
    if let Some(queued_by) = exchange.early_webhooks_after {
        courier::drain(tenant, Patience::Limited { queued_by })
            .await
            .ok();
    }
    if exchange.entry.answer_sent && line.is_dead() {
        let amend = async move |books: &mut Books| {
            exchange.entry.answer_sent = false;
            if books.business.epoch == exchange.epoch {
                exchange.entry.save(books)
            } else {
                Ok(())
            }
        };
        tenant.with_books(amend).await.ok();
    }
    Ok(ending)
}

async fn take_turn(
    tenant: &Tenant,
    mut exchange: Exchange,
    parked: Option<(Hold, Stage)>,
) -> Result<(Exchange, Turn)> {
    let will_reserve = matches!(parked, None | Some((_, Stage::Reserve)));
    let key = exchange
        .call
        .key
        .as_ref()
        .filter(|_| will_reserve)
        .map(|(key, _)| key);
    let claim = key.map(|key| {
        tenant
            .engine
            .claims
            .claim(tenant.id, key, &exchange.entry.id)
    });
    let (claim, rival) = match claim.transpose() {
        Ok(claim) => (claim, None),
        Err(rival) => (None, Some(rival)),
    };

    let shared_key = key.filter(|_| tenant.engine.db.is_shared()).cloned();
    let business = tenant.id;
    let find_owner = async move |tx: &mut Tx| match &shared_key {
        Some(key) => Ok(KeyRecord::find(tx, business, key)
            .await?
            .map(|record| record.owner)),
        None => Ok(None),
    };
    let turn = async move |books: &mut Books, owner_before_wait: Option<_>| {
        let race = match (rival, owner_before_wait) {
            (Some(rival), _) => Race::Behind(rival),
            (None, Some(owner)) => Race::Waited(owner),
            (None, None) => Race::Alone,
        };
        books.tx.keep_until_commit(claim);
        prepare(books, &exchange.call);
        let turn = match parked {
            None => exchange.admit(books, &race).await?,
            Some((hold, stage)) => {
                parking::leave(books, &hold.id);
                exchange.resume(books, &race, stage).await?
            }
        };
        Ok((exchange, turn))
    };
    tenant.with_books_peeking(find_owner, turn).await
}

fn log(call: &Call, ending: &Ending, started: Instant) {
    // An open dashboard page reads once a second.
    if matches!(call.credential, Credential::Business(_)) && !call.operation.is_write() {
        return;
    }
    let entry = &call.entry;
    let result = std::fmt::from_fn(|f| match ending {
        Ending::Send(answer) => {
            write!(f, "{}", answer.status)?;
            answer
                .code
                .iter()
                .try_for_each(|code| write!(f, " {code}"))?;
            f.write_str(if answer.replayed { " replayed" } else { "" })
        }
        Ending::Truncate(answer) => write!(f, "{} truncated", answer.status),
        Ending::Drop => f.write_str("dropped"),
        Ending::Reset => f.write_str("reset"),
    });
    let key = std::fmt::from_fn(|f| {
        entry
            .key
            .iter()
            .try_for_each(|key| write!(f, " key={key:?}"))
    });
    let (method, path, took) = (&entry.method, &entry.path, started.elapsed());
    tracing::info!("{method} {path} {result} {took:.1?}{key} {}", entry.id);
}
