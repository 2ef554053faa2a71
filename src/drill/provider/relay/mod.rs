//! A relay between the client and any provider.
//!
//! It sees each answer that it withholds, so it can know what moved: by a provider's table, or else by
//! the ids that the upstream makes.

mod answers;
mod apis;
mod body;
mod context;
mod evidence;
mod handler;
mod log;
mod money_routes;
mod movements;
mod request;
mod safety;
mod state;
mod upstream;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, OnceLock};

use actix_web::dev::ServerHandle;
use actix_web::{App, web};
use anyhow::anyhow;
use parking_lot::Mutex;
use rustls::ServerConfig;
use tokio::sync::SetOnce;
use tokio_util::task::TaskTracker;

use self::context::{RunContext, Shared};
use self::log::Log;
use self::state::RunState;
use self::upstream::Upstream;
use crate::drill::options::Options;
use crate::drill::schedule::CallFault;
use crate::engine::access::token;
use crate::history::{Call, Event, History};
use crate::http::server;

/// Gives each run a relay on a port of its own.
pub struct Relays {
    shared: Arc<Shared>,
    pub log: Log,
    token_prefix: Option<&'static str>,
    tls: Option<Arc<ServerConfig>>,
}

pub struct Relay {
    pub url: String,
    /// For an upstream that is itself a playmoney, unless the user has set a token.
    pub token: String,
    context: RunContext,
    server: ServerHandle,
}

impl Relays {
    pub fn new(
        url: &str,
        options: &Options,
        tls: Option<Arc<ServerConfig>>,
    ) -> anyhow::Result<Self> {
        let shared = Arc::new(Shared {
            upstream: Upstream::new(url, options)?,
            api: OnceLock::new(),
            usual_writes: OnceLock::new(),
            money_routes: options.money.clone(),
            id_pointers: options.id_at.clone(),
            moved_if: options.moved_if.clone(),
            key_place: options.key_in.clone(),
            seen_ids: Mutex::default(),
            sign_of_real_money: SetOnce::new(),
        });
        let token_prefix = options
            .dialect()
            .and_then(|it| it.token_prefixes.first().copied());
        Ok(Self {
            shared,
            log: Log::create()?,
            token_prefix,
            tls,
        })
    }

    pub fn open(&self, run: &str) -> anyhow::Result<Relay> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let scheme = server::scheme(self.tls.as_ref());
        let url = format!("{scheme}://{}", listener.local_addr()?);
        let in_flight = TaskTracker::new();
        in_flight.close();
        let context = RunContext {
            shared: Arc::clone(&self.shared),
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
        let own_token = std::env::var("PLAYMONEY_TOKEN")
            .ok()
            .filter(|it| !it.is_empty());
        let new_token = || {
            self.token_prefix
                .map_or_else(token::new_secret, token::new_secret_after)
        };
        Ok(Relay {
            url,
            token: own_token.unwrap_or_else(new_token),
            context,
            server: server::start(listener, self.tls.clone(), 1, app)?,
        })
    }

    pub async fn fatal_error(&self) -> anyhow::Error {
        let sign = self.shared.sign_of_real_money.wait().await;
        anyhow!("{sign} The drill provokes double payments: give it a test key.")
    }

    /// The provider that the upstream has turned out to be.
    pub fn api_name(&self) -> Option<&'static str> {
        Some(self.shared.api().name).filter(|it| !it.is_empty())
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
        let finished = tokio::time::timeout(
            context.shared.upstream.longest_wait(),
            context.in_flight.wait(),
        );
        if finished.await.is_err() {
            let reason = "the calls did not stop within --timeout.";
            context
                .state
                .lock()
                .add_doubt(Event::Unseen(reason.to_owned()));
        }
    }

    pub async fn history(&self) -> anyhow::Result<History> {
        self.finish_pending_work().await;
        answers::ask_what_buyers_paid(&self.context).await;
        Ok(self.context.state.lock().history())
    }

    pub async fn close(&self) -> anyhow::Result<()> {
        self.server.stop(false).await;
        Ok(())
    }
}
