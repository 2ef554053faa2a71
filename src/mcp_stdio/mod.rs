//! MCP on standard input and output. Each line goes unchanged to a server's `/mcp`, so the tools,
//! the keys and the faults are that endpoint's own.

mod lines;
mod message;

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::sync::watch;

use self::lines::Line;
use self::message::Message;
use crate::client::Client;

/// More than a business can have held, so that a release still gets through. Past it, input waits.
const MAX_IN_FLIGHT: usize = 1_024;

/// How long the calls that are under way may take, once the input has closed.
const LAST_ANSWERS_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves until standard input closes. `tools` is as in the endpoint's query.
pub async fn serve(client: &Client, tools: &[String]) -> anyhow::Result<()> {
    let query = form_urlencoded::Serializer::new(String::new())
        .append_pair("tools", &tools.join(","))
        .finish();
    let path = format!("/mcp?{query}");
    // A wrong address, token or toolset ends the command at once, where the host shows why.
    let ping = json!({"jsonrpc": "2.0", "id": 0, "method": "ping"});
    client.send(Method::POST, &path, ping.to_string()).await?;

    let mut lines = lines::of_stdin().context("cannot read standard input")?;
    let mut session = Session::default();
    let mut in_flight = FuturesUnordered::new();
    loop {
        tokio::select! {
            line = lines.recv(), if in_flight.len() < MAX_IN_FLIGHT => match line {
                Some(Line::Whole(bytes)) => {
                    in_flight.push(session.start(client, &path, Message::new(bytes)));
                }
                Some(Line::TooLong) => write(&message::too_long())?,
                None => break,
            },
            Some(answer) = in_flight.next() => session.finish(answer)?,
        }
    }
    let rest = async {
        while let Some(answer) = in_flight.next().await {
            session.finish(answer)?;
        }
        Ok(())
    };
    let ended = tokio::time::timeout(LAST_ANSWERS_TIMEOUT, rest).await;
    ended.unwrap_or(Ok(()))
}

#[derive(Default)]
struct Session {
    /// The revision that `initialize` agreed on, which HTTP wants with each later message.
    revision: Option<String>,
    /// Each call that is under way by its id, and the way to cancel it.
    calls: Vec<(Value, watch::Sender<()>)>,
}

impl Session {
    /// The future gives the answer, unless the message needs none or is cancelled.
    fn start<'a>(
        &mut self,
        client: &'a Client,
        path: &'a str,
        message: Message,
    ) -> impl Future<Output = Option<Value>> + use<'a> {
        let cancelled_id = message.cancels();
        self.calls
            .retain(|(id, cancel)| !cancel.is_closed() && Some(id) != cancelled_id);
        let (cancel, mut cancelled) = watch::channel(());
        self.calls.push((message.id().clone(), cancel));
        let headers = message.headers(self.revision.as_deref());
        async move {
            tokio::select! {
                // This closes the call's connection, so the server sees that its client has left.
                _ = cancelled.changed() => None,
                outcome = client.post_as_client(path, headers, message.bytes.clone()) => {
                    message.answer(outcome)
                }
            }
        }
    }

    fn finish(&mut self, answer: Option<Value>) -> anyhow::Result<()> {
        let Some(answer) = answer else {
            return Ok(());
        };
        if let Some(Value::String(agreed)) = answer.pointer("/result/protocolVersion") {
            self.revision = Some(agreed.clone());
        }
        write(&answer)
    }
}

fn write(message: &Value) -> anyhow::Result<()> {
    let written = std::io::stdout().write_all(format!("{message}\n").as_bytes());
    written.context("cannot write to standard output")
}
