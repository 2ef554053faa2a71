//! What happens to every request before it is routed, and to every answer after.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::http::{Method, StatusCode, Uri};
use actix_web::middleware::Next;
use actix_web::web::Data;

use super::prefix::Prefix;
use super::request;
use crate::primitives::text::excerpt;

/// Routes a `HEAD` as a `GET`, and a path under the public prefix as the bare one.
pub async fn normalize<B: MessageBody>(
    prefix: Data<Prefix>,
    mut request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    // The connection remembers the `HEAD`, and leaves out the body.
    if request.method() == Method::HEAD {
        request.head_mut().method = Method::GET;
    }
    let bare = prefix
        .strip(request.path())
        .map(|path| match request.query_string() {
            "" => path.parse::<Uri>(),
            query => format!("{path}?{query}").parse(),
        });
    if let Some(Ok(uri)) = bare {
        request.match_info_mut().get_mut().update(&uri);
        request.head_mut().uri = uri;
    }
    next.call(request).await
}

/// Logs what is refused before it reaches the pipeline, which logs the rest.
pub async fn log_refusal<B: MessageBody>(
    request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    let response = next.call(request).await?;
    let (request, status) = (response.request(), response.status());
    let cause = match response.response().error() {
        Some(error) => error.to_string(),
        None if status == StatusCode::METHOD_NOT_ALLOWED => "wrong method".to_owned(),
        None => return Ok(response),
    };
    let (method, path) = (request.method(), excerpt(request.path(), 200));
    let line = format!(
        "{method} {path} {} {cause:?} {}",
        status.as_u16(),
        request::id(request)
    );
    // A refused `Host` or `Origin` is mended by the server's flags, so even a quiet log has it.
    if status == StatusCode::FORBIDDEN {
        tracing::warn!("{line}");
    } else {
        tracing::info!("{line}");
    }
    Ok(response)
}

/// Gives every answer its `Request-Id`. It runs inside CORS, which exposes the headers that it finds.
pub async fn add_request_id<B: MessageBody>(
    request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    with_request_id(next.call(request).await?)
}

pub(super) fn with_request_id<B>(
    mut response: ServiceResponse<B>,
) -> actix_web::Result<ServiceResponse<B>> {
    let id = HeaderValue::from_str(request::id(response.request()).as_str())?;
    response
        .headers_mut()
        .insert(HeaderName::from_static("request-id"), id);
    Ok(response)
}
