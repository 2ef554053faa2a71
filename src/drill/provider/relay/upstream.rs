//! The one server that the relay talks to.

use std::time::Duration;

use actix_web::web::Bytes;
use anyhow::{Context, anyhow, bail, ensure};
use url::{Host, Position, Url};

use crate::drill::forwarding::{Forwarder, MAX_BODY};
use crate::drill::options::Options;
use crate::engine::webhooks::sender;

pub struct Upstream {
    forwarder: Forwarder,
    timeout: Duration,
}

impl Upstream {
    pub fn new(url: &str, options: &Options) -> anyhow::Result<Self> {
        let url = parse(url, options.upstream_is_sandbox)?;
        Ok(Self {
            forwarder: Forwarder::new(url, options.upstream_ca.as_deref())?,
            timeout: options.timeout,
        })
    }

    /// A little beyond `--timeout`, at which each single call ends.
    pub fn longest_wait(&self) -> Duration {
        self.timeout + Duration::from_secs(1)
    }

    pub fn base_path(&self) -> &str {
        self.forwarder.url.path()
    }

    /// Changes only `Host`, `Accept-Encoding` and the base path. The error says why there is no answer.
    pub async fn send(
        &self,
        mut request: http::Request<Bytes>,
    ) -> anyhow::Result<http::Response<Bytes>> {
        request.headers_mut().remove(http::header::HOST);
        super::body::accept_only_what_we_read(request.headers_mut());
        let exchange = async {
            let answer = self.forwarder.send(request).await?;
            ensure!(
                answer.rest.is_none(),
                "its answer is a stream, or over the relay's limit of {} MiB",
                MAX_BODY >> 20
            );
            Ok(answer.start)
        };
        let late = |_| {
            Err(anyhow!(
                "nothing came within {:?} (see --timeout)",
                self.timeout
            ))
        };
        let answer = tokio::time::timeout(self.timeout, exchange).await;
        answer.unwrap_or_else(late).map_err(|cause| {
            let cause = cause.root_cause().to_string();
            let cure = if cause.contains("certificate") {
                ". Name its authority with --upstream-ca"
            } else {
                ""
            };
            let authority = &self.forwarder.url[Position::BeforeHost..Position::AfterPort];
            anyhow!("no answer from the upstream {authority}: {cause}{cure}")
        })
    }
}

/// No error repeats the text, which may hold a password.
fn parse(text: &str, is_sandbox: bool) -> anyhow::Result<Url> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.context("--upstream must be a URL that starts with http:// or https://")?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
        bail!(
            "--upstream must have no user, password or query. The command sends its own credentials"
        );
    }
    let is_loopback = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        Some(Host::Domain(name)) => sender::is_loopback_name(name),
        None => false,
    };
    ensure!(
        is_loopback || is_sandbox,
        "{} is not on this machine, and the drill provokes double payments on purpose. If no real \
         money moves there, add --upstream-is-sandbox",
        url.host_str().unwrap_or_default()
    );
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn only_loopback_is_an_upstream_unless_it_is_called_a_sandbox() {
        let loopback = "127.0.0.1:8000 127.9.9.9 0x7f000001 [::1] [::ffff:127.0.0.1] localhost LOCALHOST. pay.localhost/v2";
        for host in loopback.split_whitespace() {
            assert!(parse(&format!("http://{host}"), false).is_ok(), "{host}");
        }
        let others = "api.example 10.0.0.1 0.0.0.0 203.0.113.7 [2001:db8::1] localhost.example 127.0.0.1.example notlocalhost";
        for host in others.split_whitespace() {
            let url = format!("https://{host}");
            let refusal = parse(&url, false).unwrap_err().to_string();
            assert!(refusal.contains("--upstream-is-sandbox"), "{host}");
            assert!(parse(&url, true).is_ok(), "{host}");
        }
    }

    #[test]
    fn a_url_with_a_secret_is_refused_without_repeating_it() {
        for url in [
            "http://me:hunter2@127.0.0.1",
            "http://127.0.0.1/?key=hunter2",
            "hunter2",
        ] {
            assert!(
                !parse(url, true)
                    .unwrap_err()
                    .to_string()
                    .contains("hunter2")
            );
        }
    }
}
