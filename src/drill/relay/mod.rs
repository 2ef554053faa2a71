//! The drill's second target: a relay between the client and any provider.
//!
//! It sees each answer that it withholds, so it knows what moved: a movement is a distinct id in
//! a 2xx answer on a `--money` route.

mod conversion;
mod handler;
mod message;
pub mod money_routes;
mod secrets;
mod state;
mod upstream;

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::ServerHandle;
use actix_web::{App, web};
use anyhow::anyhow;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::secrets::Secrets;
use self::state::{RunState, SeenIds};
use self::upstream::Upstream;
use super::Options;
use super::fault::Fault;
use super::route::Route;
use super::target::{Evidence, Hold};
use crate::engine::access::token;
use crate::http::server;

/// Beyond `--timeout`, at which each single call to the upstream ends.
const WAIT_MARGIN: Duration = Duration::from_secs(1);

/// What the relays of all runs share.
struct Shared {
    upstream: Upstream,
    money_routes: Vec<Route>,
    id_pointers: Vec<String>,
    key_place: Option<String>,
    longest_wait: Duration,
    secrets: Mutex<Secrets>,
    /// Keyed at random, so that a short account number cannot be found from its hash.
    hasher: RandomState,
    seen_ids: Mutex<SeenIds>,
    saw_live_credential: CancellationToken,
}

impl Shared {
    /// For a whole run at once: an answer can reveal a secret, and a key must read the same in
    /// each attempt.
    fn mask(&self, evidence: &mut Evidence) {
        let secrets = self.secrets.lock();
        // Keys and payees that differ only in what is hidden must still differ.
        let distinct = |text: String| match secrets.hide(&text) {
            hidden if hidden == text => text,
            hidden => format!("{hidden}#{:06x}", self.hasher.hash_one(text) >> 40),
        };
        for call in &mut evidence.calls {
            call.key = call.key.take().map(distinct);
        }
        let of_calls = evidence.calls.iter_mut().filter_map(|it| it.money.as_mut());
        for details in of_calls.chain(evidence.movements.iter_mut().map(|it| &mut it.details)) {
            details.payee = details.payee.take().map(distinct);
            details.memo = details.memo.as_deref().map(|it| secrets.hide(it));
        }
    }
}

/// Gives each run a relay on a port of its own.
pub struct Relays(Arc<Shared>);

/// What one relay's handlers share with its run.
#[derive(Clone)]
struct Context {
    shared: Arc<Shared>,
    state: Arc<Mutex<RunState>>,
    /// The calls that are on their way upstream.
    in_flight: TaskTracker,
}

pub struct Relay {
    pub url: String,
    /// For an upstream that is itself a playmoney, unless the user has set a token.
    pub token: String,
    context: Context,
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
        let context = Context {
            shared: Arc::clone(&self.0),
            state: Arc::new(Mutex::new(RunState::new(run))),
            in_flight,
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

/// The methods of [`super::target::Session`].
impl Relay {
    pub async fn begin(&self) -> anyhow::Result<()> {
        self.finish_pending_work().await;
        self.context.state.lock().begin();
        Ok(())
    }

    pub async fn inject(&self, fault: &Fault) -> anyhow::Result<()> {
        self.context.state.lock().add_fault(fault.clone());
        Ok(())
    }

    pub async fn fired(&self) -> anyhow::Result<Vec<usize>> {
        Ok(self.context.state.lock().fired())
    }

    pub async fn remove_faults(&self) -> anyhow::Result<()> {
        self.context.state.lock().remove_faults();
        Ok(())
    }

    pub async fn newest_sequence(&self) -> anyhow::Result<i64> {
        Ok(self.context.state.lock().newest_sequence)
    }

    pub async fn holds(&self) -> anyhow::Result<Vec<Hold>> {
        let hold = |id: &String| Hold {
            id: id.clone(),
            call_id: id.clone(),
        };
        Ok(self.context.state.lock().holds.keys().map(hold).collect())
    }

    pub async fn release(&self, hold: &Hold) -> anyhow::Result<()> {
        let waker = self.context.state.lock().holds.remove(&hold.id);
        waker.map(|waker| waker.send(self.context.in_flight.token()));
        self.finish_pending_work().await;
        Ok(())
    }

    pub async fn discard(&self, hold: &Hold) -> anyhow::Result<()> {
        self.context.state.lock().holds.remove(&hold.id);
        Ok(())
    }

    pub async fn finish_pending_work(&self) {
        let Context {
            shared,
            state,
            in_flight,
        } = &self.context;
        let finished = tokio::time::timeout(shared.longest_wait, in_flight.wait());
        if finished.await.is_err() {
            let reason = "the calls did not stop within --timeout.";
            state.lock().add_doubt(reason.to_owned());
        }
    }

    pub async fn evidence(&self) -> anyhow::Result<Evidence> {
        self.finish_pending_work().await;
        let mut evidence = self.context.state.lock().take_evidence();
        self.context.shared.mask(&mut evidence);
        Ok(evidence)
    }

    pub async fn stop(&self) {
        self.server.stop(false).await;
    }
}
