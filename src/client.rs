//! How commands call a running server.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actix_web::web::Bytes;
use anyhow::{anyhow, bail};
use reqwest::header::HeaderMap;
use reqwest::{Method, Request, RequestBuilder, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use url::{Host, Url};

use crate::audit::Audit;
use crate::certificates::authority;
use crate::engine::access::token;
use crate::engine::records::page::Page;
use crate::engine::requests::journal;
use crate::engine::webhooks::sender;
use crate::http::handshake::HTTPS_ONLY_HEADER;
use crate::operation::dialect::Wire;
use crate::trust;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// A server's 4xx, with its message. Any other error leaves open what the answer would have been.
#[derive(Debug)]
struct Refusal(String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Why a call got no whole answer, in words for the user.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    #[error("{0}")]
    NotSent(String),
    /// The call may have run.
    #[error("{0}")]
    Lost(String),
}

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    /// Takes the place of `http`, once the server at an `http://` address has said that it speaks TLS.
    upgraded: Arc<OnceLock<reqwest::Client>>,
    certificate: Option<PathBuf>,
    /// How long each answer may take.
    pub timeout: Option<Duration>,
    pub url: String,
    pub token: String,
}

/// Whether `url` is taken for a server on this machine, which a proxy could not reach.
pub fn needs_no_proxy(url: &Url) -> bool {
    url.scheme() == "http"
        || url.host().is_some_and(|host| match host {
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
            Host::Domain(name) => sender::is_loopback_name(name),
        })
}

/// Over TLS it trusts the machine's authorities, the local one, and `certificate`.
fn connector(
    url: &Url,
    is_direct: bool,
    certificate: Option<&Path>,
) -> anyhow::Result<reqwest::Client> {
    let mut http = sender::client_for(url).connect_timeout(CONNECT_TIMEOUT);
    if is_direct {
        http = http.no_proxy();
    }
    if url.scheme() == "https" {
        let mut files = Vec::from_iter(authority::certificate_file());
        files.extend(certificate.map(Path::to_owned));
        http = http.tls_backend_preconfigured(trust::settings_for(url, &files)?);
    }
    Ok(http.build()?)
}

impl Client {
    pub fn new(url: &Url, token: &str) -> anyhow::Result<Self> {
        Self::trusting(url, token, None)
    }

    /// `certificate` is a PEM file with the server's own, or its authority's.
    pub fn trusting(url: &Url, token: &str, certificate: Option<PathBuf>) -> anyhow::Result<Self> {
        if !["http", "https"].contains(&url.scheme()) {
            bail!("--url must start with http:// or https://");
        }
        Ok(Self {
            http: connector(url, needs_no_proxy(url), certificate.as_deref())?,
            upgraded: Arc::default(),
            certificate,
            timeout: None,
            url: url.as_str().trim_end_matches('/').to_owned(),
            token: token.to_owned(),
        })
    }

    /// `url`, with the scheme that the server has turned out to speak.
    pub fn url_in_use(&self) -> String {
        match self.upgraded.get() {
            Some(_) => self.url.replacen("http:", "https:", 1),
            None => self.url.clone(),
        }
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

    /// A call on behalf of the client under test, which is faulted and judged as its own would be.
    pub async fn post_as_client(
        &self,
        path: &str,
        headers: HeaderMap,
        body: Bytes,
    ) -> Result<(StatusCode, Bytes), NoAnswer> {
        let request = self.http.post(format!("{}{path}", self.url));
        self.exchange(request.headers(headers).body(body)).await
    }

    async fn exchange(&self, request: RequestBuilder) -> Result<(StatusCode, Bytes), NoAnswer> {
        let exchange = async {
            let response = self
                .execute(request.bearer_auth(&self.token).build()?)
                .await?;
            Ok((response.status(), response.bytes().await?))
        };
        exchange.await.map_err(|error| self.explain(&error))
    }

    /// Turns to TLS if the server asks, so that the default address also finds a `--tls` server.
    async fn execute(&self, mut request: Request) -> anyhow::Result<Response> {
        if self.upgraded.get().is_none() {
            let copy = request.try_clone();
            let response = self.http.execute(request).await?;
            match copy.filter(|_| response.headers().contains_key(HTTPS_ONLY_HEADER)) {
                Some(copy) => request = copy,
                None => return Ok(response),
            }
        }
        let url = request.url_mut();
        let port = url.port_or_known_default();
        url.set_scheme("https")
            .and_then(|()| url.set_port(port))
            .ok();
        let https = if let Some(built) = self.upgraded.get() {
            built
        } else {
            let built = connector(url, true, self.certificate.as_deref())?;
            self.upgraded.get_or_init(|| built)
        };
        Ok(https.execute(request).await?)
    }

    fn explain(&self, error: &anyhow::Error) -> NoAnswer {
        let Some(failure) = error.downcast_ref::<reqwest::Error>() else {
            return NoAnswer::NotSent(format!("{error:#}"));
        };
        // The TLS library's error is wrapped so that only its text can be reached.
        let cause = error.root_cause().to_string();
        let cure = if cause.starts_with("invalid peer certificate") {
            "If that server has a certificate of its own, or another user's authority, name the \
             file with --tls-cert"
        } else if cause.contains("InvalidContentType") {
            "That server does not speak TLS. Start its URL with http://"
        } else {
            "Is `playmoney serve` running?"
        };
        let words = format!("no answer from {}: {cause}. {cure}", self.url_in_use());
        if failure.is_connect() {
            NoAnswer::NotSent(words)
        } else {
            NoAnswer::Lost(words)
        }
    }

    async fn answer_to(&self, request: RequestBuilder) -> anyhow::Result<Value> {
        self.answer_on(&Wire::OURS, request).await
    }

    async fn answer_on<T: DeserializeOwned>(
        &self,
        wire: &Wire,
        request: RequestBuilder,
    ) -> anyhow::Result<T> {
        let mut request = request.header(journal::ROLE_HEADER, "test");
        if let Some(timeout) = self.timeout {
            request = request.timeout(timeout);
        }
        let (status, bytes) = self.exchange(request).await?;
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
