//! Runs every call, whatever brought it, apart from its connection.

use std::sync::Arc;
use std::time::Instant;

use super::definition::Handler;
use super::line::{Caller, Line};
use super::turns::{self, if_deleted_meanwhile, prepare};
use super::{Call, Catalog, Context, Credential, Ending};
use crate::engine::Engine;
use crate::engine::answer::Answer;
use crate::engine::books::Books;
use crate::engine::tenant::Tenant;
use crate::engine::webhooks::courier::{self, Patience};
use crate::primitives::error::{Code, Result};

#[derive(Clone)]
pub struct Pipeline {
    pub engine: Arc<Engine>,
    pub catalog: Arc<Catalog>,
}

impl Pipeline {
    /// Starts the call at once, on this thread's `LocalSet`. Dropping the future does not cancel it.
    pub fn submit(
        &self,
        call: Call,
        caller: impl Caller,
    ) -> impl Future<Output = Ending> + Send + 'static {
        let (mut line, ending) = Line::open(caller);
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
            Some(policy) => turns::take_all(&tenant, call, policy, line).await,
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
