//! One HTTP attempt, bounded in time and in memory.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::OnceLock;
use std::time::Duration;

use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::RETRY_AFTER;
use reqwest::{Client, ClientBuilder};
use url::Url;

use crate::engine::access::address_guard::Guard;
use crate::engine::books::Setup;
use crate::engine::system;
use crate::primitives::time::Timestamp;
use crate::trust;

/// Standard Webhooks recommends 15 to 30 seconds.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

/// How much of a receiver's answer is read and kept.
const ANSWER_BYTES: usize = 1_024;

/// The longest `Retry-After` that is obeyed, in seconds: a week.
const MAX_RETRY_AFTER: u32 = 7 * 86_400;

#[derive(Default)]
pub struct Reply {
    pub status: u16,
    pub start_of_body: String,
    /// In seconds.
    pub retry_after: Option<u32>,
}

pub struct Sender {
    guard: Guard,
    timeout: Duration,
    tls: Option<rustls::ClientConfig>,
    /// Built on first use, and apart: only `https` needs the machine to have CA certificates.
    http: OnceLock<Result<Client, String>>,
    https: OnceLock<Result<Client, String>>,
}

/// A client that can be built for `url` on any machine that could reach it.
pub fn client_for(url: &Url) -> ClientBuilder {
    trust::cryptography().install_default().ok();
    let builder = Client::builder().dns_resolver(Resolver(None));
    match url.scheme() {
        "https" => builder,
        _ => builder.tls_certs_only([]),
    }
}

impl Sender {
    pub fn new(setup: &Setup) -> Self {
        Self {
            guard: setup.webhook_guard.clone(),
            timeout: setup.webhook_timeout,
            tls: setup.webhook_tls.clone(),
            http: OnceLock::new(),
            https: OnceLock::new(),
        }
    }

    /// Logs a failure. The line has the URL's origin alone, since the rest may hold a secret.
    pub async fn post(
        &self,
        url: &Url,
        event: &str,
        headers: &BTreeMap<String, String>,
        body: &str,
    ) -> Result<Reply, String> {
        let outcome = self.attempt(url, headers, body).await;
        let cause = match &outcome {
            Ok(Reply {
                status: 200..=299, ..
            }) => return outcome,
            Ok(reply) => &format!("it answered {}", reply.status),
            Err(cause) => cause,
        };
        let origin = url.origin().ascii_serialization();
        tracing::warn!("webhook {event} to {origin} failed: {cause}");
        outcome
    }

    async fn attempt(
        &self,
        url: &Url,
        headers: &BTreeMap<String, String>,
        body: &str,
    ) -> Result<Reply, String> {
        self.guard.check_url(url)?;
        let mut request = self.client(url)?.post(url.clone()).body(body.to_owned());
        for (name, value) in headers {
            request = request.header(name, value);
        }
        let mut response = request.send().await.map_err(|error| self.explain(&error))?;
        // The status decides. A body that is slow, endless or cut short changes nothing.
        let mut start = Vec::new();
        while start.len() < ANSWER_BYTES
            && let Ok(Some(chunk)) = response.chunk().await
        {
            start.extend(chunk.iter().take(ANSWER_BYTES - start.len()));
        }
        Ok(Reply {
            status: response.status().as_u16(),
            start_of_body: String::from_utf8_lossy(&start).into_owned(),
            retry_after: response
                .headers()
                .get(RETRY_AFTER)
                .and_then(|it| seconds_in(it.to_str().ok()?)),
        })
    }

    fn client(&self, url: &Url) -> Result<&Client, String> {
        let slot = if url.scheme() == "https" {
            &self.https
        } else {
            &self.http
        };
        let build = || {
            let builder = match &self.tls {
                Some(tls) => client_for(url).tls_backend_preconfigured(tls.clone()),
                None => client_for(url),
            };
            builder
                // A proxy or a redirect would connect to an address that the guard has not seen.
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .dns_resolver(Resolver(Some(self.guard.clone())))
                // A kept connection that the receiver has closed would fail an innocent attempt.
                .pool_max_idle_per_host(0)
                .timeout(self.timeout)
                .build()
                .map_err(|error| self.explain(&error))
        };
        slot.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// The innermost cause, which unlike the outer ones does not repeat the URL.
    fn explain(&self, error: &reqwest::Error) -> String {
        if error.is_timeout() {
            return format!("no answer within {:?}", self.timeout);
        }
        let causes =
            std::iter::successors(std::error::Error::source(error), |cause| cause.source());
        let cause = causes
            .last()
            .map_or_else(|| "the request failed".to_owned(), ToString::to_string);
        // The TLS library's error is wrapped so that only its text can be reached.
        if cause.starts_with("invalid peer certificate") || cause.contains("No CA certificates") {
            return format!(
                "the receiver's certificate is not trusted. If it is self-signed or from your own \
                 authority, start playmoney with --webhook-trust FILE ({cause})"
            );
        }
        if cause.contains("InvalidContentType") {
            return "the receiver does not speak TLS. Start its URL with http://".to_owned();
        }
        cause
    }
}

/// A `Retry-After` is a number of seconds, or a date in wall time.
fn seconds_in(retry_after: &str) -> Option<u32> {
    let seconds = retry_after.parse::<u64>().ok().or_else(|| {
        let date = DateTimeParser::new().parse_timestamp(retry_after).ok()?;
        Some(Timestamp::from(date).since(system::wall_time()).as_secs() + 1)
    })?;
    seconds.min(MAX_RETRY_AFTER.into()).try_into().ok()
}

/// Hands the connection only addresses that the guard has passed, so that a name cannot be checked
/// on one answer and connected on another.
struct Resolver(Option<Guard>);

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.0.clone();
        Box::pin(async move {
            let mut refusal = None;
            let mut addresses = look_up(name.as_str()).await?;
            if let Some(guard) = guard {
                addresses.retain(|address| {
                    let verdict = guard.check(name.as_str(), address.ip());
                    verdict.map_err(|reason| refusal = Some(reason)).is_ok()
                });
            }
            match refusal {
                Some(reason) if addresses.is_empty() => Err(reason.into()),
                _ => Ok(Box::new(addresses.into_iter()) as Addrs),
            }
        })
    }
}

/// Names under `localhost` are loopback by RFC 6761. Browsers and curl know that; many systems do not.
pub fn is_loopback_name(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

pub async fn look_up(name: &str) -> std::io::Result<Vec<SocketAddr>> {
    if is_loopback_name(name) {
        return Ok(vec![
            (Ipv4Addr::LOCALHOST, 0).into(),
            (Ipv6Addr::LOCALHOST, 0).into(),
        ]);
    }
    Ok(tokio::net::lookup_host((name, 0)).await?.collect())
}
