//! Sending requests to one server.
//!
//! It uses hyper's client and not reqwest, which adds an `Accept` header and rewrites the path: a
//! signed request must arrive as it was sent.

use std::path::Path;

use actix_web::web::Bytes;
use anyhow::ensure;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use http::header::CONTENT_TYPE;
use http_body_util::{BodyExt, Full};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::rt::TokioExecutor;
use tower::util::BoxCloneSyncService;
use url::{Position, Url};

use crate::engine::webhooks::sender;
use crate::trust;

/// The most of a body that is kept in memory.
pub const MAX_BODY: usize = 16 << 20;

type Resolver = BoxCloneSyncService<Name, std::vec::IntoIter<std::net::SocketAddr>, std::io::Error>;

/// Each request gets a connection of its own, is sent once, and follows no redirect or proxy.
#[derive(Clone)]
pub struct Forwarder {
    pub url: Url,
    client: Client<HttpsConnector<HttpConnector<Resolver>>, Full<Bytes>>,
}

pub struct Forwarded {
    pub start: http::Response<Bytes>,
    /// What follows, of a body that is over the limit or a stream of events.
    pub rest: Option<BoxStream<'static, std::io::Result<Bytes>>>,
}

impl Forwarder {
    pub fn new(url: Url, authority_file: Option<&Path>) -> anyhow::Result<Self> {
        let look_up = async |name: Name| sender::look_up(name.as_str()).await.map(Vec::into_iter);
        let mut tcp = HttpConnector::new_with_resolver(Resolver::new(tower::service_fn(look_up)));
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        let tls = trust::settings_for(&url, authority_file.as_slice())?;
        let connector = HttpsConnectorBuilder::new().with_tls_config(tls);
        let client = Client::builder(TokioExecutor::new())
            .pool_max_idle_per_host(0)
            .retry_canceled_requests(false)
            .http1_title_case_headers(true)
            .build(connector.https_or_http().enable_http1().wrap_connector(tcp));
        Ok(Self { url, client })
    }

    /// Puts the base path before the request's, and adds a `Host` header if it has none.
    pub async fn send(&self, mut request: http::Request<Bytes>) -> anyhow::Result<Forwarded> {
        let (base, target) = (
            self.url[..Position::AfterPath].trim_end_matches('/'),
            request.uri().to_string(),
        );
        // Or the target could continue the host's name.
        ensure!(target.starts_with('/'), "the request has no path");
        *request.uri_mut() = format!("{base}{target}").parse()?;
        let (head, body) = self
            .client
            .request(request.map(Full::new))
            .await?
            .into_parts();
        let kind = head.headers.get(CONTENT_TYPE);
        let is_endless = kind.is_some_and(|it| it.as_bytes().starts_with(b"text/event-stream"));
        let mut rest = Some(
            body.into_data_stream()
                .map_err(std::io::Error::other)
                .boxed(),
        );
        let mut start = Vec::new();
        while let Some(chunks) = rest
            .as_mut()
            .filter(|_| !is_endless && start.len() <= MAX_BODY)
        {
            match chunks.try_next().await? {
                Some(chunk) => start.extend_from_slice(&chunk),
                None => rest = None,
            }
        }
        let start = http::Response::from_parts(head, start.into());
        Ok(Forwarded { start, rest })
    }
}
