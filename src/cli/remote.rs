//! What the commands that call a server share: where it is, and how its answer is shown.

use std::path::PathBuf;

use reqwest::Method;
use serde_json::Value;
use url::Url;

use super::output;
use crate::client::Client;
use crate::engine::access::token::USUAL_TOKEN;

/// The options that name a running server and a business in it.
#[derive(clap::Args)]
pub struct Connection {
    /// The server's base URL
    #[arg(
        long,
        global = true,
        env = "PLAYMONEY_URL",
        default_value = "http://127.0.0.1:7529"
    )]
    url: Url,
    /// The business's bearer token
    #[arg(
        long,
        global = true,
        env = "PLAYMONEY_TOKEN",
        hide_env_values = true,
        default_value = USUAL_TOKEN
    )]
    token: String,
    #[command(flatten)]
    trust: Trust,
}

#[derive(clap::Args)]
pub struct Trust {
    /// Trust a server that shows this certificate. One from `serve --tls` needs no flag
    #[arg(long, global = true, env = "PLAYMONEY_TLS_CERT", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
}

impl Trust {
    pub fn client(&self, url: &Url, token: &str) -> anyhow::Result<Client> {
        Client::trusting(url, token, self.tls_cert.clone())
    }
}

impl Connection {
    pub fn client(&self) -> anyhow::Result<Client> {
        self.trust.client(&self.url, &self.token)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Server options")]
pub struct Remote {
    #[command(flatten)]
    connection: Connection,
    /// Print the server's answer as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Remote {
    /// Calls a control, whose `path` is below `/_sandbox`.
    pub async fn call(&self, method: Method, path: &str, body: String) -> anyhow::Result<Value> {
        let client = self.connection.client()?;
        client.send(method, &format!("/_sandbox{path}"), body).await
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<Value> {
        self.call(Method::GET, path, String::new()).await
    }

    pub fn show(&self, answer: &Value, for_people: impl FnOnce(&Value) -> String) {
        if self.json {
            output::say(format_args!("{answer:#}"));
        } else {
            output::say(for_people(answer));
        }
    }
}

/// A member of an answer as a table shows it, with a dash for none.
pub fn cell(answer: &Value, member: &str) -> String {
    match answer.get(member) {
        None | Some(Value::Null) => "-".to_owned(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

/// The items of a list, oldest first, so that the newest is next to the prompt.
pub fn oldest_first(list: &Value) -> Vec<&Value> {
    let items = list.get("data").and_then(Value::as_array);
    items.into_iter().flatten().rev().collect()
}
