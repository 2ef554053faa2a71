//! The only wiring: settings in, a running server out.

#[cfg(test)]
mod tests;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use actix_web::App;
use actix_web::dev::ServerHandle;
use actix_web::middleware::{Condition, NormalizePath, TrailingSlash, from_fn};
use actix_web::web::Data;
use anyhow::Context;
use rustls::ServerConfig;
use url::Url;

use crate::db::{Db, Location};
use crate::engine::access::address_guard::{Allowance, Guard};
use crate::engine::access::token::Token;
use crate::engine::books::Setup;
use crate::engine::resuming::release::Orphans;
use crate::engine::server::state::Engine;
use crate::engine::webhooks::sender;
use crate::engine::{system, worker};
use crate::http::access::{self, AccessRules};
use crate::http::hosts::HostPattern;
use crate::http::prefix::Prefix;
use crate::http::{middleware, server};
use crate::operation::dialect::Dialect;
use crate::operation::{Catalog, Pipeline};
use crate::trust;
use crate::{audit, cleo, dashboard, fixtures, mcp, penny, rest, sandbox, stripe};

/// The first is MCP's default. Of two with one path, the earlier wins unless the token says otherwise.
pub static DIALECTS: &[&Dialect] = &[&cleo::DIALECT, &penny::DIALECT, &stripe::DIALECT];

/// How long a stop waits for work that has started. A container is killed after 10 seconds.
const STOP_TIMEOUT: Duration = Duration::from_secs(6);

/// How the paths start that are not in the catalog.
const OTHER_ROUTES: [&str; 8] = [
    "/",
    "/_dashboard",
    "/checkout",
    "/docs",
    "/healthz",
    "/mcp",
    "/openapi.yaml",
    "/pay",
];

pub struct Settings {
    pub listen: String,
    pub tls: Option<Arc<ServerConfig>>,
    pub database: Location,
    pub public_url: Option<Url>,
    pub allowed_origins: Vec<String>,
    pub allowed_hosts: Vec<HostPattern>,
    pub admin_token: Option<Token>,
    pub webhook_allowances: Vec<Allowance>,
    pub webhook_certificates: Vec<PathBuf>,
    pub webhook_timeout: Duration,
    pub idle_limit: Option<Duration>,
}

impl Settings {
    /// A local server that keeps nothing, on a free port.
    pub fn in_memory() -> Self {
        Self {
            listen: "127.0.0.1:0".to_owned(),
            tls: None,
            database: Location::Memory,
            public_url: None,
            allowed_origins: Vec::new(),
            allowed_hosts: Vec::new(),
            admin_token: None,
            webhook_allowances: Vec::new(),
            webhook_certificates: Vec::new(),
            webhook_timeout: sender::DEFAULT_TIMEOUT,
            idle_limit: None,
        }
    }
}

const INTRODUCTION: &str = "\
A mock payments API with three dialects over one ledger. **Cleo** routes are under `/v1`, in \
camelCase and whole cents. **Penny** routes are in snake_case and decimal strings. **Stripe** routes \
take forms, and a token that starts with `sk_test_`. Such a token also gets Stripe's `/v1/balance` \
and `/v1/events`, where this reference shows Cleo's. The controls \
under `/_sandbox` move the clock, inject faults and show what happened.

Any bearer token works, and each token has a business of its own. playmoney is not affiliated \
with Cleo Pay, Penny or Stripe. Of Cleo Pay and Penny, only the rules for idempotency keys, and the \
routes named with those rules, are theirs.

The examples name `contact_example`, a contact that a business gets when it first names it.

**In a browser**, a request whose connection is dropped or reset may be sent again by the browser \
itself, and you then see only the last answer. Use curl to watch an answer get lost.";

pub fn catalog() -> Catalog {
    let mut catalog = Catalog::default();
    catalog.introduction = INTRODUCTION;
    for dialect in DIALECTS {
        catalog.add_dialect(dialect);
    }
    let mut add = |tag, operations| catalog.add(tag, operations);
    add("Sandbox: business", sandbox::business::operations());
    add("Sandbox: business", fixtures::operations());
    add("Sandbox: clock", sandbox::clock::operations());
    add("Sandbox: faults", sandbox::faults::operations());
    add("Sandbox: faults", sandbox::holds::operations());
    add("Sandbox: faults", sandbox::drain::operations());
    add("Sandbox: outcomes", sandbox::outcomes::operations());
    add("Sandbox: Stripe's buyers", stripe::buyer::operations());
    add("Sandbox: inspection", sandbox::requests::operations());
    add("Sandbox: inspection", audit::operations());
    add("Sandbox: inspection", sandbox::ledger::operations());
    add("Sandbox: inspection", sandbox::inbox::operations());
    catalog
}

/// A server that has its port and its database, and answers nothing yet.
pub struct Prepared {
    pub pipeline: Pipeline,
    listener: TcpListener,
    tls: Option<Arc<ServerConfig>>,
    rules: AccessRules,
}

pub struct Server {
    pub address: SocketAddr,
    engine: Arc<Engine>,
    http: ServerHandle,
}

/// Must be called inside an actix `System`, like everything that follows it.
pub async fn prepare(settings: Settings) -> anyhow::Result<Prepared> {
    prepare_to_serve(catalog(), settings).await
}

async fn prepare_to_serve(catalog: Catalog, settings: Settings) -> anyhow::Result<Prepared> {
    let listener = TcpListener::bind(&settings.listen).map_err(|cause| {
        anyhow::anyhow!(
            "cannot listen on {}: {cause}. Name another --listen",
            settings.listen
        )
    })?;
    let webhook_tls = trust::settings(&settings.webhook_certificates)?;
    let db = Db::open(&settings.database, system::random_number()).await?;

    let rules = AccessRules {
        scheme: server::scheme(settings.tls.as_ref()),
        public_url: settings.public_url,
        allowed_origins: settings.allowed_origins,
        allowed_hosts: settings.allowed_hosts,
        is_hosted: settings.admin_token.is_some(),
    };
    let setup = Setup {
        openers: catalog.dialects.iter().map(|it| it.open).collect(),
        jobs: catalog.jobs.clone(),
        event_types: catalog.event_types(),
        url: match &rules.public_url {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None => local_url(rules.scheme, listener.local_addr()?),
        },
        admin_token: settings.admin_token,
        idle_limit: settings.idle_limit,
        webhook_guard: Guard {
            is_hosted: rules.is_hosted,
            allowances: settings.webhook_allowances,
        },
        webhook_tls,
        webhook_timeout: settings.webhook_timeout,
    };
    let pipeline = Pipeline {
        engine: Engine::new(db, setup, catalog.webhook_formats()),
        catalog: Arc::new(catalog),
    };
    Orphans::default().end(&pipeline.engine).await?;
    Ok(Prepared {
        pipeline,
        listener,
        tls: settings.tls,
        rules,
    })
}

/// How this machine reaches a server that listens on `address`.
pub fn local_url(scheme: &str, mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
    }
    format!("{scheme}://{address}")
}

impl Prepared {
    pub fn start(self) -> anyhow::Result<Server> {
        let address = self.listener.local_addr()?;
        let engine = Arc::clone(&self.pipeline.engine);
        let routes = self.pipeline.catalog.operations.iter().map(|it| it.path);
        let routes = routes.chain(OTHER_ROUTES);
        let prefix = Data::new(Prefix::new(self.rules.public_url.as_ref(), routes));
        let (pipeline, rules) = (Data::new(self.pipeline), Data::new(self.rules));
        let app = move || {
            App::new()
                .app_data(pipeline.clone())
                .app_data(rules.clone())
                .app_data(prefix.clone())
                // The last of these runs first.
                .wrap(from_fn(middleware::add_request_id))
                .wrap(Condition::new(
                    !rules.allowed_origins.is_empty(),
                    rules.cors(),
                ))
                .wrap(from_fn(access::enforce))
                .wrap(from_fn(middleware::log_refusal))
                .wrap(from_fn(middleware::normalize))
                .wrap(NormalizePath::new(TrailingSlash::MergeOnly))
                .configure(dashboard::configure)
                .configure(mcp::configure)
                .configure(rest::configure)
        };
        // Half the cores, and few: the database needs the rest, and sets the pace anyway.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let http = server::start(self.listener, self.tls, (cores / 2).clamp(1, 4), app)
            .context("cannot start the HTTP server")?;
        worker::start(&engine);
        Ok(Server {
            address,
            engine,
            http,
        })
    }
}

impl Server {
    pub fn url(&self) -> &str {
        &self.engine.setup.url
    }

    /// Finishes the work that has started, sends its answers, and closes the database.
    pub async fn stop(self) {
        self.http.pause().await;
        tokio::time::timeout(STOP_TIMEOUT, self.engine.stop())
            .await
            .ok();
        self.http.stop(true).await;
        self.engine.db.close().await;
    }
}
