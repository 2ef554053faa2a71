//! A playmoney business, driven through its controls.

mod buyers;
mod controls;
mod crowd;
mod history;
mod invoice_payments;
mod movements;
mod resources;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use reqwest::Method;
use rustls::ServerConfig;

pub use self::buyers::Page;
use self::controls::ADVANCE_RETRY_LIMIT;
pub use self::controls::Controls;
use crate::app::{self, Settings};
use crate::client::Client;
use crate::drill::options::Options;
use crate::engine::access::token;
use crate::fixtures;
use crate::operation::Catalog;
use crate::operation::dialect::Dialect;

/// A large fixture can take minutes on Postgres.
const LONGEST_LOAD: Duration = Duration::from_mins(10);

/// Gives each run a new business, or every run the one of `--token`.
pub struct Businesses {
    server: Client,
    pub(super) catalog: Rc<Catalog>,
    /// The one of `--provider`.
    dialect: Option<&'static Dialect>,
    is_shared: bool,
    fixture: Option<String>,
}

impl Businesses {
    pub async fn new(options: &Options, tls: Option<Arc<ServerConfig>>) -> anyhow::Result<Self> {
        ensure!(
            options.token.is_none() || options.jobs.unwrap_or(1) == 1,
            "with --token all runs share a business, so --jobs must be 1"
        );
        ensure!(
            options.token.is_none() || options.fixture.is_none(),
            "--fixture would wipe the business of --token. Leave out one of them. If wiping it is \
             what you mean, do that first with `playmoney seed`"
        );
        let prefixes = options.dialect().map_or(&[][..], |it| it.token_prefixes);
        if let (Some(token), Some(usual)) = (&options.token, prefixes.first()) {
            ensure!(
                prefixes.iter().any(|it| token.starts_with(it)),
                "with this --provider, --token must start with `{usual}`"
            );
        }
        let url = if let Some(url) = &options.url {
            url.clone()
        } else {
            let settings = Settings {
                tls,
                ..Settings::in_memory()
            };
            // It keeps nothing, so it needs no orderly stop: it ends with this process.
            let server = app::prepare(settings).await?.start()?;
            server.url().parse()?
        };
        let read = |name: &str| fixtures::read_file(name.as_ref());
        let mut server = Client::new(&url, options.token.as_deref().unwrap_or_default())?;
        // Longer than both, so that a run times out first, and no advance that timed out is sent again.
        server.timeout = Some(options.timeout + ADVANCE_RETRY_LIMIT);
        Ok(Self {
            server,
            catalog: Rc::new(app::catalog()),
            dialect: options.dialect(),
            is_shared: options.token.is_some(),
            fixture: options.fixture.as_deref().map(read).transpose()?,
        })
    }

    /// All else in a sandbox is made up, but a token that a server issued is a real secret.
    pub fn without_secrets(&self, text: &str) -> String {
        match &self.server.token {
            secret if token::is_issued(secret) => text.replace(secret, "****"),
            _ => text.to_owned(),
        }
    }

    pub async fn open(&self, run: &str) -> anyhow::Result<Controls> {
        let mut client = self.server.clone();
        if !self.is_shared {
            let prefix = self.dialect.and_then(|it| it.token_prefixes.first());
            client.token = prefix.map_or_else(token::new_secret, |it| token::new_secret_after(it));
        }
        if let Some(fixture) = self.fixture.clone() {
            let mut patient = client.clone();
            patient.timeout = patient.timeout.max(Some(LONGEST_LOAD));
            let path = format!("/_sandbox{}", fixtures::path_for(&fixture));
            let loaded = patient.send(Method::PUT, &path, fixture).await;
            loaded.context("cannot load the fixture")?;
            // Its own rules would fault the clean runs, and fire in place of the drill's.
            let clearing = client.send(Method::DELETE, "/_sandbox/faults", String::new());
            clearing.await?;
        }
        let controls = Controls::new(client, Rc::clone(&self.catalog), run, self.is_shared);
        if self.is_shared {
            controls
                .opened_after
                .set(controls.newest_in("/_sandbox/requests").await?);
        }
        Ok(controls)
    }
}
