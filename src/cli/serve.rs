//! `playmoney serve`

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use url::Url;

use super::log::Log;
use super::source::{self, Source};
use super::{output, signals, tls};
use crate::app::{self, Prepared, Server, Settings};
use crate::engine::access::address_guard::Allowance;
use crate::engine::access::token::{Token, USUAL_TOKEN};
use crate::engine::webhooks::sender;
use crate::fixtures;
use crate::http::hosts::{self, HostPattern};
use crate::http::server::scheme;
use crate::sheets;

pub const DEFAULT_LISTEN: &str = "127.0.0.1:7529";

/// Run the server
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney serve --fixture demo\n  playmoney serve --database memory --listen 127.0.0.1:0"
)]
pub struct Arguments {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "PLAYMONEY_LISTEN", value_name = "HOST:PORT", default_value = DEFAULT_LISTEN)]
    listen: String,
    /// sqlite://PATH, memory, or postgres://…
    // Parsed later: clap's errors repeat the value, which may hold a password.
    #[arg(
        long,
        env = "PLAYMONEY_DATABASE",
        hide_env_values = true,
        value_name = "URL",
        default_value = "sqlite://playmoney.db"
    )]
    database: String,
    /// Load a fixture, a snapshot, `demo` or CSV files before serving, unless the business of --token exists
    #[arg(long, env = "PLAYMONEY_FIXTURE", value_name = "FILE", num_args = 1..)]
    fixture: Vec<PathBuf>,
    /// The bearer token of the business that --fixture opens [default: demo]
    #[arg(long, env = "PLAYMONEY_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    tls: tls::Arguments,
    /// Where others reach this server, with any path prefix that a proxy adds
    #[arg(long, env = "PLAYMONEY_PUBLIC_URL", value_name = "URL", value_parser = web_url)]
    public_url: Option<Url>,
    /// Let web pages from this origin call the server; `*` is any
    #[arg(long, env = "PLAYMONEY_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<String>,
    /// Answer to this public host name too; `*.example.com` is any below it
    #[arg(
        long,
        env = "PLAYMONEY_ALLOW_HOST",
        value_name = "NAME",
        value_delimiter = ','
    )]
    allow_host: Vec<HostPattern>,
    /// Host the server for a team: only this token opens businesses
    #[arg(
        long,
        env = "PLAYMONEY_ADMIN_TOKEN",
        hide_env_values = true,
        value_name = "TOKEN"
    )]
    admin_token: Option<String>,
    /// Let webhooks reach this address, range or host name: a link-local one or, when hosted, a private one
    #[arg(
        long,
        env = "PLAYMONEY_WEBHOOK_ALLOW",
        value_name = "WHERE",
        value_delimiter = ','
    )]
    webhook_allow: Vec<Allowance>,
    /// Trust the certificates in this PEM file: an https receiver's own, or its authority's
    #[arg(
        long,
        env = "PLAYMONEY_WEBHOOK_TRUST",
        value_name = "FILE",
        value_delimiter = ','
    )]
    webhook_trust: Vec<PathBuf>,
    /// How long a webhook receiver may take to answer
    #[arg(long, env = "PLAYMONEY_WEBHOOK_TIMEOUT", value_name = "SECONDS", default_value_t = sender::DEFAULT_TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=300))]
    webhook_timeout: u64,
    /// Delete a business that nobody has called in this much running time, such as 30d or 12h
    #[arg(long, env = "PLAYMONEY_REMOVE_IDLE_AFTER", value_name = "TIME", value_parser = length_of_time)]
    remove_idle_after: Option<Duration>,
    /// Write the address that it listens on to this file, for `playmoney health`
    #[arg(long, env = "PLAYMONEY_ADDRESS_FILE", value_name = "FILE")]
    address_file: Option<PathBuf>,
    /// Stop when standard input closes, so that it cannot outlive the process that started it
    #[arg(long, env = "PLAYMONEY_STOP_WITH_STDIN", value_parser = clap::builder::FalseyValueParser::new())]
    stop_with_stdin: bool,
    /// Log warnings only, instead of a line for each request
    #[arg(long, env = "PLAYMONEY_QUIET", value_parser = clap::builder::FalseyValueParser::new())]
    quiet: bool,
    #[command(flatten)]
    sheets: sheets::Options,
}

fn web_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or("must start with http:// or https://")
}

fn origin(text: &str) -> Result<String, &'static str> {
    match text {
        "*" => Ok(text.to_owned()),
        _ => web_url(text).map(|url| url.origin().ascii_serialization()),
    }
}

fn length_of_time(text: &str) -> Result<Duration, &'static str> {
    let days_are_24_hours = jiff::SpanRelativeTo::days_are_24_hours();
    let length = text
        .parse::<jiff::Span>()
        .and_then(|span| span.to_duration(days_are_24_hours));
    let length = length
        .ok()
        .and_then(|length| Duration::try_from(length).ok());
    length
        .filter(|length| length.as_secs() >= 2)
        .ok_or("must be a time of 2s or more, such as 30d or 12h")
}

fn token(flag: &str, secret: &str) -> anyhow::Result<Token> {
    Token::parse(secret)
        .map_err(|_| anyhow!("{flag} must not be empty, start with `invalid` or contain `_live_`"))
}

/// The names and addresses by which the flags say that clients call this server.
fn own_hosts(arguments: &Arguments) -> Vec<String> {
    let public = arguments.public_url.as_ref().and_then(Url::host_str);
    let allowed = arguments.allow_host.iter().filter_map(HostPattern::name);
    let all = [arguments.listen.as_str()]
        .into_iter()
        .chain(public)
        .chain(allowed);
    all.map(|host| hosts::name_in(host).replace(['[', ']'], ""))
        .filter(|name| !name.parse().is_ok_and(|it: IpAddr| it.is_unspecified()))
        .collect()
}

pub async fn run(arguments: Arguments) -> anyhow::Result<()> {
    let tls = arguments.tls.load(&own_hosts(&arguments))?;
    let scheme = scheme(tls.settings.as_ref());
    let admin_token = arguments.admin_token.as_deref();
    let admin_token = admin_token.map(|secret| token("--admin-token", secret));
    let is_hosted = admin_token.is_some();
    let has_needless_allowance = !is_hosted
        && arguments
            .webhook_allow
            .iter()
            .any(|it| !it.may_be_link_local());
    let settings = Settings {
        listen: arguments.listen,
        tls: tls.settings,
        database: arguments.database.parse()?,
        public_url: arguments.public_url,
        allowed_origins: arguments.allow_origin,
        allowed_hosts: arguments.allow_host,
        admin_token: admin_token.transpose()?,
        webhook_allowances: arguments.webhook_allow,
        webhook_certificates: arguments.webhook_trust,
        webhook_timeout: Duration::from_secs(arguments.webhook_timeout),
        idle_limit: arguments.remove_idle_after,
    };
    let prepared = app::prepare(settings).await?;
    let seeded = match arguments.fixture.as_slice() {
        [] => None,
        files => Some(
            seed(
                &prepared,
                files,
                &arguments.sheets,
                arguments.token.as_deref(),
            )
            .await?,
        ),
    };
    let stop_requested = signals::stop()?;
    let log = Log::start(arguments.quiet);
    let server = prepared.start()?;

    if let Some(file) = &arguments.address_file {
        let written = std::fs::write(file, server.address.to_string());
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    output::say(format_args!("listening on {scheme}://{}", server.address));
    if !arguments.quiet {
        if let Some(line) = seeded {
            log.note(line);
        }
        if let Some(instructions) = tls.instructions {
            log.note(instructions);
        }
        log.note(welcome(&server, is_hosted));
    }
    for warning in tls.warnings {
        tracing::warn!("{warning}");
    }
    if !is_hosted {
        warn_if_open_to_others(&server);
    }
    if has_needless_allowance {
        tracing::warn!(
            "warning: --webhook-allow does nothing without --admin-token, except for link-local addresses"
        );
    }
    tokio::select! {
        () = stop_requested => {}
        () = signals::end_of_stdin(), if arguments.stop_with_stdin => {}
    }
    server.stop().await;
    log.flush().await;
    Ok(())
}

/// Returns a line that says what became of the fixture.
async fn seed(
    prepared: &Prepared,
    files: &[PathBuf],
    options: &sheets::Options,
    secret: Option<&str>,
) -> anyhow::Result<String> {
    let (pipeline, name) = (&prepared.pipeline, source::names(files));
    let token = match (secret, &pipeline.engine.setup.admin_token) {
        (None, Some(_)) => {
            bail!(
                "with --admin-token, --fixture needs a --token: anyone could guess `{USUAL_TOKEN}`"
            )
        }
        (secret, _) => token("--token", secret.unwrap_or(USUAL_TOKEN))?,
    };
    let Source { document, report } = source::read(files, options)?;
    let opened = fixtures::open_with(pipeline, token, document).await;
    let is_new = opened.map_err(|cause| source::cannot_load(files, cause))?;
    // Even with --quiet, since it lists what was changed.
    if let Some(report) = report.filter(|_| is_new) {
        output::note(report);
    }
    Ok(if is_new {
        format!("Loaded {name}.")
    } else {
        format!(
            "The business exists, so {name} was not loaded. `playmoney seed` replaces its data."
        )
    })
}

/// For a server with no admin token.
pub fn warn_if_open_to_others(server: &Server) {
    if !server.address.ip().is_loopback() {
        tracing::warn!(
            "warning: listening beyond loopback with no --admin-token, so anyone who can reach \
             this port can see every business and have webhooks sent from this machine"
        );
    }
}

fn welcome(server: &Server, is_hosted: bool) -> String {
    let url = server.url();
    let places = format!("\nDashboard      {url}/\nAPI reference  {url}/docs\n");
    if is_hosted {
        return format!(
            "{places}\nOpen a business:\n  curl -X POST {url}/_sandbox/businesses -H \"Authorization: Bearer $PLAYMONEY_ADMIN_TOKEN\"\n"
        );
    }
    let token = format!("-H 'Authorization: Bearer {USUAL_TOKEN}'");
    let deposit = format!(
        "{url}/v1/balance/deposits {token} -H 'Content-Type: application/json' -H 'Idempotency-Key: first' -d '{{\"amount\": 50000}}'"
    );
    format!(
        "{places}\nMove money:\n  curl {deposit}\n\
         Send it again, and get the replay:\n  curl -i {deposit}\n\
         Advance the clock until it arrives:\n  \
         curl {url}/_sandbox/clock/advance {token} -d '{{\"untilSettled\": true}}'\n"
    )
}
