//! `playmoney health`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use url::Url;

use super::output;
use super::remote::Trust;
use super::serve::DEFAULT_LISTEN;
use crate::app;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(8);
const PAUSE: Duration = Duration::from_millis(20);

/// Exit 0 if a server is ready
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  playmoney serve --database memory & playmoney health --wait 10"
)]
pub struct Arguments {
    /// The server's base URL [default: that of --listen]
    #[arg(long, env = "PLAYMONEY_URL")]
    url: Option<Url>,
    /// The address that the server was told to listen on
    #[arg(long, env = "PLAYMONEY_LISTEN", value_name = "HOST:PORT", default_value = DEFAULT_LISTEN)]
    listen: String,
    /// The file that the server wrote its address to. It takes the place of --listen
    #[arg(long, env = "PLAYMONEY_ADDRESS_FILE", value_name = "FILE")]
    address_file: Option<PathBuf>,
    /// Keep trying for this long
    #[arg(
        long,
        env = "PLAYMONEY_WAIT",
        value_name = "SECONDS",
        default_value_t = 2
    )]
    wait: u32,
    #[command(flatten)]
    trust: Trust,
}

pub async fn run(arguments: Arguments) -> anyhow::Result<()> {
    let started = Instant::now();
    loop {
        let client = arguments.trust.client(&url_of(&arguments)?, "")?;
        let answer = tokio::time::timeout(ANSWER_TIMEOUT, client.get("/healthz")).await;
        match answer.unwrap_or_else(|_| Err(anyhow!("no answer from {} in time", client.url))) {
            Ok(_) => {
                output::say(format_args!("{} is ready", client.url_in_use()));
                return Ok(());
            }
            Err(error) if started.elapsed().as_secs() >= arguments.wait.into() => {
                return Err(error);
            }
            Err(_) => tokio::time::sleep(PAUSE).await,
        }
    }
}

/// Read for each attempt, because a server that is still starting has not written its address yet.
fn url_of(arguments: &Arguments) -> anyhow::Result<Url> {
    let file = arguments.address_file.as_ref();
    let written = file.and_then(|file| std::fs::read_to_string(file).ok());
    let written = written.as_deref().filter(|it| !it.is_empty());
    let listen = written.unwrap_or(&arguments.listen);
    Ok(match (&arguments.url, listen.parse()) {
        (Some(url), _) => url.clone(),
        (None, Ok(address)) => app::local_url("http", address).parse()?,
        (None, Err(_)) => format!("http://{listen}").parse()?,
    })
}
