//! A relay between the client and any provider.
//!
//! It sees each answer that it withholds, so it knows what moved: a movement is a distinct id in
//! a 2xx answer on a `--money` route.

mod context;
mod handler;
mod message;
pub mod money_routes;
mod secrets;
mod state;
mod upstream;

use std::hash::RandomState;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::ServerHandle;
use actix_web::{App, web};
use anyhow::anyhow;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::context::{RunContext, Shared};
use self::state::RunState;
use self::upstream::Upstream;
use crate::drill::options::Options;
use crate::drill::schedule::CallFault;
use crate::engine::access::token;
use crate::history::{Call, History};
use crate::http::server;

/// Beyond `--timeout`, at which each single call to the upstream ends.
const WAIT_MARGIN: Duration = Duration::from_secs(1);

/// Gives each run a relay on a port of its own.
pub struct Relays(Arc<Shared>);

pub struct Relay {
    pub url: String,
    /// For an upstream that is itself a playmoney, unless the user has set a token.
    pub token: String,
    context: RunContext,
    server: ServerHandle,
}

impl Relays {
    pub fn new(url: &str, options: &Options) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            upstream: Upstream::new(url, options)?,
            money_routes: options.money.clone(),
            id_pointers: options.id_at.clone(),
            key_place: options.key_in.clone(),
            longest_wait: options.timeout + WAIT_MARGIN,
            secrets: Mutex::default(),
            hasher: RandomState::new(),
            seen_ids: Mutex::default(),
            saw_live_credential: CancellationToken::new(),
        })))
    }

    pub fn open(&self, run: &str) -> anyhow::Result<Relay> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let url = format!("http://{}", listener.local_addr()?);
        let in_flight = TaskTracker::new();
        in_flight.close();
        let context = RunContext {
            shared: Arc::clone(&self.0),
            state: Arc::new(Mutex::new(RunState::new(run))),
            in_flight,
            has_news: Arc::default(),
        };
        let data = web::Data::new(context.clone());
        let app = move || {
            App::new()
                .app_data(data.clone())
                .default_service(web::to(handler::relay))
        };
        let own_token = std::env::var("PLAYMONEY_TOKEN").ok();
        Ok(Relay {
            url,
            token: own_token
                .filter(|it| !it.is_empty())
                .unwrap_or_else(token::new_secret),
            context,
            server: server::start(listener, 1, app)?,
        })
    }

    pub async fn fatal_error(&self) -> anyhow::Error {
        self.0.saw_live_credential.cancelled().await;
        anyhow!(
            "the command sent a credential that looks live (it has `_live_`, or starts with \
             `live_`). It was not forwarded. The drill provokes double payments: give it a test key."
        )
    }

    pub fn without_secrets(&self, text: &str) -> String {
        self.0.secrets.lock().hide(text)
    }
}

/// The methods of a provider's session.
impl Relay {
    pub async fn begin(&self) -> anyhow::Result<()> {
        self.finish_pending_work().await;
        self.context.state.lock().begin();
        Ok(())
    }

    pub async fn inject(&self, fault: &CallFault) -> anyhow::Result<()> {
        self.context
            .state
            .lock()
            .add_fault(fault.clone(), fault.effect()?);
        Ok(())
    }

    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        self.context.state.lock().remove_faults();
        Ok(())
    }

    pub async fn news(&self) -> anyhow::Result<Vec<Call>> {
        Ok(std::mem::take(&mut self.context.state.lock().news))
    }

    pub async fn await_news(&self) -> anyhow::Result<Vec<Call>> {
        self.context.has_news.notified().await;
        self.news().await
    }

    pub fn newest_sequence(&self) -> i64 {
        self.context.state.lock().newest_sequence
    }

    pub async fn release(&self, is_wanted: impl Fn(i64) -> bool) -> anyhow::Result<bool> {
        let is_wanted = |&sequence: &i64, _: &mut _| is_wanted(sequence);
        let held: Vec<_> = self
            .context
            .state
            .lock()
            .holds
            .extract_if(.., is_wanted)
            .collect();
        let has_any = !held.is_empty();
        for (_, waker) in held {
            waker.send(self.context.in_flight.token()).ok();
            self.finish_pending_work().await;
        }
        Ok(has_any)
    }

    pub async fn discard(&self, call: &Call) -> anyhow::Result<()> {
        self.context.state.lock().holds.remove(&call.sequence);
        Ok(())
    }

    pub async fn was_answered(&self, call: &Call) -> anyhow::Result<bool> {
        let state = self.context.state.lock();
        Ok(state
            .calls
            .get(&call.sequence)
            .is_some_and(|it| it.answer_sent))
    }

    pub async fn finish_pending_work(&self) {
        let context = &self.context;
        let finished = tokio::time::timeout(context.shared.longest_wait, context.in_flight.wait());
        if finished.await.is_err() {
            let reason = "the calls did not stop within --timeout.";
            context.state.lock().add_doubt(reason.to_owned());
        }
    }

    pub async fn history(&self) -> anyhow::Result<History> {
        self.finish_pending_work().await;
        let mut history = self.context.state.lock().take_history();
        self.context.shared.mask(&mut history);
        Ok(history)
    }

    pub async fn close(&self) -> anyhow::Result<()> {
        self.server.stop(false).await;
        Ok(())
    }
}
