//! How commands call a running server.

use std::time::Duration;

use anyhow::{anyhow, bail};
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use url::Url;

use crate::audit::Audit;
use crate::engine::access::token;
use crate::engine::records::page::Page;
use crate::engine::requests::journal;
use crate::engine::webhooks::sender;
use crate::operation::dialect::Wire;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// A server's 4xx, with its message. Any other error leaves open what the answer would have been.
#[derive(Debug)]
struct Refusal(String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    /// How long each answer may take.
    pub timeout: Option<Duration>,
    pub url: String,
    pub token: String,
}

impl Client {
    pub fn new(url: &Url, token: &str) -> anyhow::Result<Self> {
        if !["http", "https"].contains(&url.scheme()) {
            bail!("--url must start with http:// or https://");
        }
        let mut http = sender::client_for(url).connect_timeout(CONNECT_TIMEOUT);
        if url.scheme() == "http" {
            // A proxy from the environment could not reach a server on this machine.
            http = http.no_proxy();
        }
        Ok(Self {
            http: http.build()?,
            timeout: None,
            url: url.as_str().trim_end_matches('/').to_owned(),
            token: token.to_owned(),
        })
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<Value> {
        self.send(Method::GET, path, String::new()).await
    }

    /// The answer's own text.
    pub async fn get_as_written(&self, path: &str) -> anyhow::Result<Box<RawValue>> {
        let request = self.http.get(format!("{}{path}", self.url));
        self.answer_on(&Wire::OURS, request).await
    }

    /// A list's items that are newer than the first that `is_old`, oldest first. `list` ends in
    /// `?` or `&`.
    pub async fn newest_items<T: DeserializeOwned>(
        &self,
        list: &str,
        is_old: impl Fn(&T) -> bool,
    ) -> anyhow::Result<Vec<T>> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page: Page<T> =
                serde_json::from_value(self.get(&format!("{list}limit=100{cursor}")).await?)?;
            let wanted = items.len() + page.data.len();
            items.extend(page.data.into_iter().take_while(|it| !is_old(it)));
            match page.next_cursor.filter(|_| items.len() == wanted) {
                Some(next) => cursor = format!("&cursor={}", String::from(next)),
                None => return Ok(items.into_iter().rev().collect()),
            }
        }
    }

    pub async fn audit(&self, since: &str, ignored: &[String]) -> anyhow::Result<Audit> {
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("since", since)
            .append_pair("ignore", &ignored.join(","))
            .finish();
        let audit = self.get(&format!("/_sandbox/audit?{query}")).await?;
        Ok(serde_json::from_value(audit)?)
    }

    /// Returns the JSON of a success (null for a 204), or fails with the server's own message.
    pub async fn send(&self, method: Method, path: &str, body: String) -> anyhow::Result<Value> {
        self.answer_to(
            self.http
                .request(method, format!("{}{path}", self.url))
                .body(body),
        )
        .await
    }

    /// A call with no body, to something that may not be there.
    pub async fn send_if_found(&self, method: Method, path: &str) -> anyhow::Result<Option<Value>> {
        match self.send(method, path, String::new()).await {
            Err(error) if error.is::<Refusal>() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// A vendor's write, under a new key.
    pub async fn post_once(&self, wire: &Wire, path: &str, body: &Value) -> anyhow::Result<Value> {
        let fields = body.as_object().cloned().unwrap_or_default();
        let request = (self.http.post(format!("{}{path}", self.url)))
            .header(reqwest::header::CONTENT_TYPE, wire.media_type)
            .header(wire.key_header, token::new_secret())
            .body((wire.write_body)(&fields)?);
        self.answer_on(wire, request).await
    }

    async fn answer_to(&self, request: reqwest::RequestBuilder) -> anyhow::Result<Value> {
        self.answer_on(&Wire::OURS, request).await
    }

    async fn answer_on<T: DeserializeOwned>(
        &self,
        wire: &Wire,
        request: reqwest::RequestBuilder,
    ) -> anyhow::Result<T> {
        let mut request = request
            .bearer_auth(&self.token)
            .header(journal::ROLE_HEADER, "test");
        if let Some(timeout) = self.timeout {
            request = request.timeout(timeout);
        }
        let response = request.send().await.map_err(|error| {
            let cause = anyhow::Error::new(error);
            anyhow!(
                "no answer from {}: {}. Is `playmoney serve` running?",
                self.url,
                cause.root_cause()
            )
        })?;
        let (status, bytes) = (response.status(), response.bytes().await?);
        let stranger = || {
            anyhow!(
                "{} answered {status}, and is not a playmoney server",
                self.url
            )
        };
        match status.as_u16() {
            204 => Ok(serde_json::from_str("null")?),
            200..=299 => serde_json::from_slice(&bytes).map_err(|_| stranger()),
            _ => Err(match (wire.errors.read)(&String::from_utf8_lossy(&bytes)) {
                Some(problem) if status.is_client_error() => anyhow!(Refusal(problem.message)),
                Some(problem) => anyhow!(problem.message),
                None => stranger(),
            }),
        }
    }
}
