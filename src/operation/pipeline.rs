//! Runs every call of every transport, in a task that outlives its connection.

use std::sync::Arc;
use std::time::Instant;

use tokio_util::sync::CancellationToken;

use super::channel::{Caller, ResponseChannel};
use super::definition::Handler;
use super::transactions::{self, deleted_is_a_conflict, prepare};
use super::{Catalog, CheckedRequest, Context, Credential, ResponseAction};
use crate::engine::books::Books;
use crate::engine::dispatch::{self, WaitMode};
use crate::engine::requests::answer::Answer;
use crate::engine::server::state::Engine;
use crate::engine::server::tenant::Tenant;
use crate::primitives::error::{Code, Error, Result};

#[derive(Clone)]
pub struct Pipeline {
    pub engine: Arc<Engine>,
    pub catalog: Arc<Catalog>,
}

impl Pipeline {
    /// Starts the call at once, on this thread's `LocalSet`. Dropping the future does not cancel it.
    pub fn submit(
        &self,
        call: CheckedRequest,
        caller: impl Caller,
    ) -> impl Future<Output = ResponseAction> + Send + 'static {
        let (mut channel, response) = ResponseChannel::open(caller);
        let (pipeline, call) = (self.clone(), Arc::new(call));
        self.engine.detach(async move {
            let started = Instant::now();
            let response = pipeline.serve(&call, &mut channel).await;
            let response = response
                .unwrap_or_else(|error| ResponseAction::Send(call.operation.failure(error)));
            log(&call, &response, started);
            channel.end(response);
        });
        async { response.await.unwrap_or(ResponseAction::Drop) }
    }

    async fn serve(
        &self,
        call: &Arc<CheckedRequest>,
        channel: &mut ResponseChannel,
    ) -> Result<ResponseAction> {
        let token = match &call.credential {
            _ if call.operation.is_for_admin => return self.serve_admin(call, channel).await,
            Credential::Business(id) => {
                return self.serve_for(self.engine.tenant(*id), call, channel).await;
            }
            Credential::Token(token) => token,
        };
        let tenant = self.engine.sign_in(token).await?;
        match self.serve_for(tenant, call, channel).await {
            // The business that this server remembered for the token has since been deleted.
            Err(error) if error.code == Code::Unauthorized => self.engine.forget(token),
            result => return result,
        }
        let tenant = self.engine.sign_in(token).await?;
        self.serve_for(tenant, call, channel).await
    }

    async fn serve_admin(
        &self,
        call: &Arc<CheckedRequest>,
        channel: &ResponseChannel,
    ) -> Result<ResponseAction> {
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
        let answer = self.control(tenant.clone(), call, channel).await;
        if answer.is_err() {
            let undo = async |books: &mut Books| {
                books.delete_business();
                Ok(())
            };
            tenant.with_books(undo).await?;
        }
        answer.map(ResponseAction::Send)
    }

    async fn serve_for(
        &self,
        tenant: Tenant,
        call: &Arc<CheckedRequest>,
        channel: &mut ResponseChannel,
    ) -> Result<ResponseAction> {
        match call.operation.dialect {
            Some(dialect) => transactions::run(&tenant, call, dialect, channel).await,
            None => self
                .control(tenant, call, channel)
                .await
                .map(ResponseAction::Send),
        }
    }

    async fn control(
        &self,
        tenant: Tenant,
        call: &Arc<CheckedRequest>,
        channel: &ResponseChannel,
    ) -> Result<Answer> {
        call.envelope_error.clone().map_or(Ok(()), Err)?;
        let arguments = call.arguments.as_ref().map_err(Error::clone)?;
        if let Handler::Staged(run) = &call.operation.handler {
            let catalog = Arc::clone(&self.catalog);
            let mark_used = async |books: &mut Books| {
                books.mark_used();
                Ok(())
            };
            tenant.with_books(mark_used).await?;
            let context = Context {
                url: call
                    .origin
                    .clone()
                    .unwrap_or(tenant.engine.setup.url.clone()),
                tenant,
                catalog,
                dialect_of_token: call.dialect_of_token,
                caller_left: CancellationToken::new(),
            };
            let mut running = run(&context, arguments);
            let answer = tokio::select! {
                answer = &mut running => answer,
                () = channel.closed() => {
                    context.caller_left.cancel();
                    running.await
                }
            };
            return answer.map_err(deleted_is_a_conflict);
        }
        let (own_call, arguments) = (Arc::clone(call), arguments.clone());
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
            dispatch::wait_for_due(&tenant, WaitMode::Overtaking { queued_by })
                .await
                .ok();
        }
        Ok(answer)
    }
}

fn log(call: &CheckedRequest, response: &ResponseAction, started: Instant) {
    // An open dashboard page reads once a second.
    if matches!(call.credential, Credential::Business(_)) && !call.operation.is_write() {
        return;
    }
    let entry = &call.entry;
    let result = std::fmt::from_fn(|f| match response {
        ResponseAction::Send(answer) => {
            write!(f, "{}", answer.status)?;
            if let Some(code) = &answer.code {
                write!(f, " {code}")?;
            }
            f.write_str(if answer.replayed { " replayed" } else { "" })
        }
        ResponseAction::Truncate(answer) => write!(f, "{} truncated", answer.status),
        ResponseAction::Drop => f.write_str("dropped"),
        ResponseAction::Reset => f.write_str("reset"),
    });
    let key = entry.key.as_ref().map(|key| format!(" key={key:?}"));
    let key = key.unwrap_or_default();
    let (method, path, took) = (&entry.method, &entry.path, started.elapsed());
    tracing::info!("{method} {path} {result} {took:.1?}{key} {}", entry.id);
}
