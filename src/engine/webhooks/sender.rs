//! One HTTP attempt, bounded in time and in memory.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, ClientBuilder};
use url::Url;

use crate::engine::address_guard::Guard;
use crate::engine::books::Setup;

/// How much of a receiver's answer is read and kept.
const ANSWER_BYTES: usize = 1_024;

pub struct Reply {
    pub status: u16,
    pub start_of_body: String,
}

pub struct Sender {
    guard: Guard,
    timeout: Duration,
    /// Built on first use, and apart: only `https` needs the machine to have CA certificates.
    http: OnceLock<Result<Client, String>>,
    https: OnceLock<Result<Client, String>>,
}

/// A client that can be built for `url` on any machine that could reach it.
pub fn client_for(url: &Url) -> ClientBuilder {
    #[allow(
        deprecated,
        reason = "sqlx uses ring too, and it builds far faster than aws-lc"
    )]
    rustls::crypto::ring::default_provider()
        .install_default()
        .ok();
    match url.scheme() {
        "https" => Client::builder(),
        _ => Client::builder().tls_certs_only([]),
    }
}

impl Sender {
    pub fn new(setup: &Setup) -> Self {
        Self {
            guard: setup.webhook_guard.clone(),
            timeout: setup.webhook_timeout,
            http: OnceLock::new(),
            https: OnceLock::new(),
        }
    }

    pub async fn post(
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
        })
    }

    fn client(&self, url: &Url) -> Result<&Client, String> {
        let slot = if url.scheme() == "https" {
            &self.https
        } else {
            &self.http
        };
        let build = || {
            client_for(url)
                // A proxy or a redirect would connect to an address that the guard has not seen.
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .dns_resolver(GuardedResolver(self.guard.clone()))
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
        causes
            .last()
            .map_or_else(|| "the request failed".to_owned(), ToString::to_string)
    }
}

/// Hands the connection only addresses that the guard has passed, so that a name cannot be checked
/// on one answer and connected on another.
struct GuardedResolver(Guard);

impl Resolve for GuardedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.0.clone();
        Box::pin(async move {
            let mut refusal = None;
            let mut addresses: Vec<_> =
                tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            addresses.retain(|address| {
                let verdict = guard.check(name.as_str(), address.ip());
                verdict.map_err(|reason| refusal = Some(reason)).is_ok()
            });
            match refusal {
                Some(reason) if addresses.is_empty() => Err(reason.into()),
                _ => Ok(Box::new(addresses.into_iter()) as Addrs),
            }
        })
    }
}
