//! The `Host` and `Origin` checks. A sandbox on a laptop has no password, so other web pages must be kept out of it.

use actix_cors::Cors;
use actix_web::HttpRequest;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use url::Url;

use super::hosts::{self, HostPattern};
use super::middleware::with_request_id;
use super::request;
use crate::primitives::error::{Code, Result};
use crate::primitives::text::excerpt;

#[derive(Debug, Clone)]
pub struct AccessRules {
    /// `http` or `https`: what this server itself speaks.
    pub scheme: &'static str,
    pub public_url: Option<Url>,
    /// Origins whose pages may call the server. `*` is all.
    pub allowed_origins: Vec<String>,
    pub allowed_hosts: Vec<HostPattern>,
    /// A hosted server requires a known token, so it skips the `Host` check.
    pub is_hosted: bool,
}

impl AccessRules {
    fn check(&self, request: &HttpRequest) -> Result<()> {
        let host = request::header(request, header::HOST);
        // A load balancer's health check names any host, and learns nothing.
        let is_exempt = self.is_hosted || request.path() == "/healthz";
        if let Some(host) = host
            .as_deref()
            .filter(|host| !is_exempt && !self.is_own_host(host))
        {
            return Err(Code::Forbidden.because(format!(
                "The host `{}` is not one that this server answers to. Name it with --allow-host or --public-url.",
                excerpt(host, 100)
            )));
        }
        match request::filled_header(request, header::ORIGIN) {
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
        let public_name = self.public_url.as_ref().and_then(Url::host_str);
        hosts::is_private(host)
            || self.allowed_hosts.iter().any(|it| it.matches(host))
            || public_name.is_some_and(|name| hosts::name_in(name) == hosts::name_in(host))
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
    let rules = request
        .app_data::<Data<AccessRules>>()
        .filter(|rules| rules.public_url.is_none())?;
    let url = Url::parse(&format!(
        "{}://{}",
        rules.scheme,
        request::header(request, header::HOST)?
    ))
    .ok()?;
    Some(url.origin().ascii_serialization())
}

/// Refuses before anything else has run, CORS included.
pub async fn enforce(
    rules: Data<AccessRules>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    if let Err(refusal) = rules.check(request.request()) {
        return with_request_id(request.error_response(refusal));
    }
    // actix-cors allows credentials to all its origins or to none, and `*` must not get them.
    let origin = request.headers().get(header::ORIGIN);
    let is_named = origin
        .is_some_and(|origin| origin != "*" && rules.allowed_origins.iter().any(|it| origin == it));
    let mut response = next.call(request).await?.map_into_boxed_body();
    if is_named {
        let yes = HeaderValue::from_static("true");
        response
            .headers_mut()
            .insert(header::ACCESS_CONTROL_ALLOW_CREDENTIALS, yes);
    }
    Ok(response)
}
