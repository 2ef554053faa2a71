//! The one server that the relay talks to. Each request gets a connection of its own, is sent
//! once, and follows no redirect or proxy.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use actix_web::web::Bytes;
use anyhow::{Context, anyhow, bail, ensure};
use http_body_util::{BodyExt, Full, Limited};
use hyper_util::rt::TokioIo;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use url::{Host, Position, Url};

use super::message::MAX_BODY;
use crate::drill::Options;

pub struct Upstream {
    url: Url,
    tls: Option<TlsConnector>,
    timeout: Duration,
}

impl Upstream {
    pub fn new(url: &str, options: &Options) -> anyhow::Result<Self> {
        let url = parse(url, options.upstream_is_sandbox)?;
        let tls = (url.scheme() == "https").then(|| connector(options.upstream_ca.as_deref()));
        Ok(Self {
            tls: tls.transpose()?,
            url,
            timeout: options.timeout,
        })
    }

    /// Changes only the `Host` header and the base path. The error says why there is no answer.
    pub async fn send(
        &self,
        mut request: http::Request<Bytes>,
    ) -> anyhow::Result<http::Response<Bytes>> {
        let authority = &self.url[Position::BeforeHost..Position::AfterPort];
        request
            .headers_mut()
            .insert(http::header::HOST, authority.parse()?);
        *request.uri_mut() =
            format!("{}{}", self.url.path().trim_end_matches('/'), request.uri()).parse()?;
        let answer = tokio::time::timeout(self.timeout, self.connect_and_send(request)).await;
        let answer = answer.unwrap_or_else(|_| {
            Err(anyhow!(
                "nothing came within {:?} (see --timeout)",
                self.timeout
            ))
        });
        answer.map_err(|cause| {
            let cause = cause.root_cause().to_string();
            let cure = if cause.contains("certificate") {
                ". Name its authority with --upstream-ca"
            } else {
                ""
            };
            anyhow!("no answer from the upstream {authority}: {cause}{cure}")
        })
    }

    async fn connect_and_send(
        &self,
        request: http::Request<Bytes>,
    ) -> anyhow::Result<http::Response<Bytes>> {
        let port = self.url.port_or_known_default().unwrap_or(80);
        let host = self
            .url
            .host_str()
            .unwrap_or_default()
            .trim_matches(['[', ']']);
        let stream = if is_loopback_name(host) {
            // Not looked up, since a resolver could answer with an address beyond loopback.
            let loopback = [
                IpAddr::from([127, 0, 0, 1]),
                IpAddr::from([0, 0, 0, 0, 0, 0, 0, 1_u16]),
            ];
            TcpStream::connect(&loopback.map(|ip| SocketAddr::new(ip, port))[..]).await?
        } else {
            TcpStream::connect((host, port)).await?
        };
        stream.set_nodelay(true)?;
        match &self.tls {
            Some(tls) => {
                exchange(
                    tls.connect(ServerName::try_from(host.to_owned())?, stream)
                        .await?,
                    request,
                )
                .await
            }
            None => exchange(stream, request).await,
        }
    }
}

async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    request: http::Request<Bytes>,
) -> anyhow::Result<http::Response<Bytes>> {
    let mut http = hyper::client::conn::http1::Builder::new();
    let (mut sender, connection) = http
        .title_case_headers(true)
        .handshake(TokioIo::new(stream))
        .await?;
    let answer = async move {
        let (head, body) = sender
            .send_request(request.map(Full::new))
            .await?
            .into_parts();
        let body = Limited::new(body, MAX_BODY)
            .collect()
            .await
            .map_err(|cause| {
                if cause.is::<http_body_util::LengthLimitError>() {
                    anyhow!(
                        "its answer is over the relay's limit of {} MiB",
                        MAX_BODY >> 20
                    )
                } else {
                    anyhow::Error::from_boxed(cause)
                }
            })?;
        Ok(http::Response::from_parts(head, body.to_bytes()))
    };
    // A failure of the connection shows in the answer.
    let connection = async {
        connection.await.ok();
        std::future::pending().await
    };
    tokio::select! {
        answer = answer => answer,
        never = connection => never,
    }
}

fn connector(authority_file: Option<&Path>) -> anyhow::Result<TlsConnector> {
    let mut authorities = Vec::new();
    if let Some(file) = authority_file {
        let read = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
        authorities = read.with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            !authorities.is_empty(),
            "{} holds no PEM certificate",
            file.display()
        );
    }
    #[allow(deprecated, reason = "ring is what the rest of the program uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = rustls_platform_verifier::Verifier::new_with_extra_roots(
        authorities,
        Arc::clone(&provider),
    );
    let verifier = verifier.context("cannot load this machine's certificate authorities")?;
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?;
    let config = config
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    Ok(Arc::new(config.with_no_client_auth()).into())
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
        Some(Host::Domain(name)) => is_loopback_name(name),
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

fn is_loopback_name(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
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
