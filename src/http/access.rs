//! The `Host` and `Origin` checks. A sandbox on a laptop has no password, so other web pages must be kept out of it.

use std::net::IpAddr;

use actix_cors::Cors;
use actix_web::HttpRequest;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use url::Url;

use super::request;
use crate::primitives::error::{Code, Result};
use crate::primitives::text::excerpt;

#[derive(Debug, Clone)]
pub struct AccessRules {
    pub public_url: Option<Url>,
    /// Origins whose pages may call the server. `*` is all.
    pub allowed_origins: Vec<String>,
    /// A hosted server requires a known token, so it skips the `Host` check.
    pub is_hosted: bool,
}

impl AccessRules {
    fn check(&self, request: &HttpRequest) -> Result<()> {
        let host = request::header(request, header::HOST);
        if let Some(host) = host
            .as_deref()
            .filter(|host| !self.is_hosted && !self.is_own_host(host))
        {
            return Err(Code::Forbidden.because(format!(
                "The host `{}` is not one that this server answers to. Name it with --public-url.",
                excerpt(host, 100)
            )));
        }
        match request::header(request, header::ORIGIN) {
            Some(origin)
                if !self.is_own_origin(&origin, host.as_deref()) && !self.allows(&origin) =>
            {
                Err(Code::Forbidden.because(format!(
                    "A page from `{}` may not call this server. Allow it with --allow-origin.",
                    excerpt(&origin, 100)
                )))
            }
            _ => Ok(()),
        }
    }

    /// Any other name could be an outsider's, pointed at this machine by DNS rebinding.
    fn is_own_host(&self, host: &str) -> bool {
        let name = match host.rsplit_once(':') {
            Some((name, port)) if port.bytes().all(|b| b.is_ascii_digit()) => name,
            _ => host,
        };
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || !name.contains('.')
            || is("host.docker.internal")
            || self
                .public_url
                .as_ref()
                .and_then(Url::host_str)
                .is_some_and(is)
    }

    fn is_own_origin(&self, origin: &str, host: Option<&str>) -> bool {
        let authority = origin
            .strip_prefix("http://")
            .or_else(|| origin.strip_prefix("https://"));
        authority
            .zip(host)
            .is_some_and(|(authority, host)| authority.eq_ignore_ascii_case(host))
            || self
                .public_url
                .as_ref()
                .is_some_and(|url| url.origin().ascii_serialization() == origin)
    }

    fn allows(&self, origin: &str) -> bool {
        self.allowed_origins
            .iter()
            .any(|allowed| allowed == "*" || allowed == origin)
    }

    /// Lets the allowed origins' pages read the answers.
    pub fn cors(&self) -> Cors {
        let rules = self.clone();
        Cors::default()
            .allowed_origin_fn(move |origin, _| origin.to_str().is_ok_and(|it| rules.allows(it)))
            .allow_any_method()
            .allow_any_header()
            .expose_any_header()
    }
}

/// Where the caller reaches this server, unless `--public-url` has settled that.
pub fn origin(request: &HttpRequest) -> Option<String> {
    request
        .app_data::<Data<AccessRules>>()
        .filter(|rules| rules.public_url.is_none())?;
    let url = Url::parse(&format!(
        "http://{}",
        request::header(request, header::HOST)?
    ))
    .ok()?;
    Some(url.origin().ascii_serialization())
}

/// The outermost middleware, so that a refusal comes before anything else has run.
pub async fn enforce(
    rules: Data<AccessRules>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    match rules.check(request.request()) {
        Ok(()) => Ok(next.call(request).await?.map_into_boxed_body()),
        Err(refusal) => with_request_id(request.error_response(refusal)),
    }
}

/// Gives every answer its `Request-Id`. It runs inside CORS, which exposes the headers that it finds.
pub async fn add_request_id<B: MessageBody>(
    request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    with_request_id(next.call(request).await?)
}

fn with_request_id<B>(mut response: ServiceResponse<B>) -> actix_web::Result<ServiceResponse<B>> {
    let id = HeaderValue::from_str(request::id(response.request()).as_str())?;
    response
        .headers_mut()
        .insert(HeaderName::from_static("request-id"), id);
    Ok(response)
}
