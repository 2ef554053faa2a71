//! The business that a run takes place in, through the server's controls.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, bail};
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use super::Options;
use crate::audit::{Call, Finding};
use crate::client::Client;
use crate::engine::idempotency::Reason;
use crate::engine::journal::{self, JournalEntry};
use crate::engine::page::Page;
use crate::engine::parking::Hold;
use crate::engine::token;
use crate::engine::webhooks::endpoint::WebhookEndpoint;
use crate::fixtures::read_file;

/// Gives each run a new business, or every run the one of `--token`.
pub struct Businesses {
    server: Client,
    is_shared: bool,
    fixture: Option<String>,
    has_opened_one: Cell<bool>,
}

impl Businesses {
    pub fn new(options: &Options, url: &Url) -> anyhow::Result<Self> {
        let read = |name: &str| read_file(name.as_ref());
        Ok(Self {
            server: Client::new(url, options.token.as_deref().unwrap_or_default())?,
            is_shared: options.token.is_some(),
            fixture: options.fixture.as_deref().map(read).transpose()?,
            has_opened_one: Cell::new(false),
        })
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub async fn open(&self) -> anyhow::Result<Client> {
        let mut client = self.server.clone();
        if !self.is_shared {
            client.token = token::new_secret();
        }
        let is_new = !(self.has_opened_one.replace(true) && self.is_shared);
        if let Some(fixture) = self.fixture.clone().filter(|_| is_new) {
            let loaded = client.send(Method::PUT, "/_sandbox/fixture", fixture).await;
            loaded.context("cannot load the fixture")?;
            // Its own rules would fault the clean runs, and fire in place of the drill's.
            let clearing = client.send(Method::DELETE, "/_sandbox/faults", String::new());
            clearing.await?;
        }
        Ok(client)
    }
}

/// A business from one point in its journal on.
#[derive(Clone)]
pub struct RunBusiness {
    client: Client,
    /// The sequence of the last call before the run.
    start: i64,
}

impl RunBusiness {
    pub async fn from_now(client: Client) -> anyhow::Result<Self> {
        let whole = Self { client, start: 0 };
        let start = whole.newest_sequence().await?;
        Ok(Self { start, ..whole })
    }

    async fn list<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<Page<T>> {
        Ok(serde_json::from_value(self.client.get(path).await?)?)
    }

    async fn post(&self, path: &str, body: &Value) -> anyhow::Result<Value> {
        self.client.send(Method::POST, path, body.to_string()).await
    }

    pub async fn newest_sequence(&self) -> anyhow::Result<i64> {
        let page = self
            .list::<JournalEntry>("/_sandbox/requests?limit=1")
            .await?;
        Ok(page.data.first().map_or(0, |call| call.sequence))
    }

    /// The client's calls in this run, oldest first.
    pub async fn calls(&self) -> anyhow::Result<Vec<Call>> {
        let (mut calls, mut cursor) = (Vec::<JournalEntry>::new(), String::new());
        loop {
            let page = self
                .list(&format!("/_sandbox/requests?limit=100{cursor}"))
                .await?;
            calls.extend(page.data);
            let is_whole = calls.last().is_none_or(|it| it.sequence <= self.start + 1);
            match page.next_cursor {
                _ if is_whole => break,
                Some(next) => cursor = format!("&cursor={}", String::from(next)),
                None => bail!(
                    "the command made more calls than the journal holds, which is {}",
                    journal::CAPACITY
                ),
            }
        }
        calls.retain(|call| call.sequence > self.start && !call.by_test);
        let (catalog, oldest_first) = (crate::app::catalog(), calls.into_iter().rev());
        Ok(oldest_first
            .filter_map(|it| Call::new(it, &catalog))
            .collect())
    }

    /// Whether a retry has been told that the faulted request is still running.
    pub async fn has_refused_a_retry(&self) -> anyhow::Result<bool> {
        let conflicts = self
            .list::<JournalEntry>("/_sandbox/requests?status=409")
            .await?;
        let mut new = conflicts.data.iter().filter(|it| it.sequence > self.start);
        Ok(new.any(|call| call.reason == Some(Reason::StillRunning)))
    }

    pub async fn findings(&self) -> anyhow::Result<Vec<Finding>> {
        let audit = self.client.audit(&self.start.to_string(), &[]).await?;
        Ok(audit.findings)
    }

    pub async fn endpoints(&self) -> anyhow::Result<Vec<WebhookEndpoint>> {
        let mut endpoints = self
            .list::<WebhookEndpoint>("/v1/webhook-endpoints")
            .await?
            .data;
        endpoints.retain(|endpoint| endpoint.enabled);
        Ok(endpoints)
    }

    /// Returns the rule's path.
    pub async fn add_rule(&self, rule: &Value) -> anyhow::Result<String> {
        let rule = self.post("/_sandbox/faults", rule).await?;
        let id = rule.get("id").and_then(Value::as_str);
        Ok(format!(
            "/_sandbox/faults/{}",
            id.context("a rule has no id")?
        ))
    }

    /// Returns whether it had fired.
    pub async fn remove_rule(&self, path: &str) -> anyhow::Result<bool> {
        let rule = self.client.get(path).await;
        let rule = rule.context("the drill's fault rule is gone, as it would be after a reset")?;
        self.client
            .send(Method::DELETE, path, String::new())
            .await?;
        Ok(rule.get("fired").is_some_and(|count| count != 0))
    }

    /// Lets this run's held requests go on, and returns whether there were any.
    pub async fn release_holds(&self) -> anyhow::Result<bool> {
        let mut holds = self.list::<Hold>("/_sandbox/holds").await?.data;
        if !holds.is_empty() {
            let calls = self.calls().await?;
            holds.retain(|hold| calls.iter().any(|call| call.id == hold.request_id));
        }
        for hold in &holds {
            let path = format!("/_sandbox/holds/{}/release", hold.id);
            self.post(&path, &json!({})).await?;
        }
        Ok(!holds.is_empty())
    }

    /// Returns once the webhooks that are due have been attempted, even if `time` is zero.
    pub async fn advance_clock(&self, time: Duration) -> anyhow::Result<()> {
        let goal = json!({"seconds": time.as_secs()});
        self.post("/_sandbox/clock/advance", &goal).await.map(drop)
    }
}
