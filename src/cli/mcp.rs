//! `playmoney mcp`

use std::path::PathBuf;

use anyhow::ensure;
use reqwest::Method;
use url::Url;

use super::log::Log;
use super::output;
use super::remote::Trust;
use super::source::{self, Source};
use crate::app::{self, Settings};
use crate::client::Client;
use crate::engine::access::token::USUAL_TOKEN;
use crate::{fixtures, mcp_stdio, sheets};

/// Serve the MCP tools on standard input and output, for a host that can only start a command
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  playmoney mcp --fixture demo\n  playmoney mcp --url http://127.0.0.1:7529 --token agent --tools cleo,penny"
)]
pub struct Arguments {
    /// The tools of these APIs, or with `sandbox` the controls [default: cleo]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    tools: Vec<String>,
    /// The business's bearer token
    #[arg(long, env = "PLAYMONEY_TOKEN", hide_env_values = true, default_value = USUAL_TOKEN)]
    token: String,
    /// Use this running server, instead of one of its own that keeps nothing
    #[arg(long, env = "PLAYMONEY_URL")]
    url: Option<Url>,
    #[command(flatten)]
    trust: Trust,
    /// Load a fixture, a snapshot, `demo` or CSV files into its own server
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "url")]
    fixture: Vec<PathBuf>,
    /// The address of its own server, for the dashboard and the other commands [default: a free port]
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "url")]
    listen: Option<String>,
}

pub async fn run(arguments: Arguments) -> anyhow::Result<()> {
    if let Some(url) = &arguments.url {
        let client = arguments.trust.client(url, &arguments.token)?;
        return mcp_stdio::serve(&client, &arguments.tools).await;
    }
    let mut settings = Settings::in_memory();
    settings.listen = arguments.listen.unwrap_or(settings.listen);
    let log = Log::start(true);
    // It keeps nothing, so it needs no orderly stop: it ends with this process.
    let server = app::prepare(settings).await?.start()?;
    let client = Client::new(&server.url().parse()?, &arguments.token)?;
    if !arguments.fixture.is_empty() {
        load(&client, &arguments.fixture).await?;
    }
    log.note(format_args!("Dashboard  {}/", server.url()));
    super::serve::warn_if_open_to_others(&server);
    let ended = mcp_stdio::serve(&client, &arguments.tools).await;
    log.flush().await;
    ended
}

async fn load(client: &Client, files: &[PathBuf]) -> anyhow::Result<()> {
    ensure!(
        files.iter().all(|it| it.as_os_str() != "-"),
        "--fixture cannot be `-` here, since standard input carries the protocol"
    );
    let Source { document, report } = source::read(files, &sheets::Options::default())?;
    let path = format!("/_sandbox{}", fixtures::path_for(&document));
    let loaded = client.send(Method::PUT, &path, document).await;
    loaded.map_err(|cause| source::cannot_load(files, cause))?;
    if let Some(report) = report {
        output::note(report);
    }
    Ok(())
}
