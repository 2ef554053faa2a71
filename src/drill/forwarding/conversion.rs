//! Converting messages between actix and hyper, which use different versions of the `http` crate.

use actix_web::http::StatusCode;
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use http::header::CONTENT_LENGTH;

/// These headers describe one connection, so they are not passed on.
const HOP_BY_HOP: [&str; 10] = [
    "connection",
    "keep-alive",
    "proxy-connection",
    "proxy-authorization",
    "transfer-encoding",
    "te",
    "trailer",
    "upgrade",
    "http2-settings",
    "expect",
];

pub fn from_actix(http: &HttpRequest, body: Bytes) -> http::Result<http::Request<Bytes>> {
    let target = http.uri().path_and_query().map_or("/", |it| it.as_str());
    let mut request = http::Request::builder()
        .method(http.method().as_str())
        .uri(target);
    for (name, value) in http
        .headers()
        .iter()
        .filter(|(name, _)| !HOP_BY_HOP.contains(&name.as_str()))
    {
        request = request.header(name.as_str(), value.as_bytes());
    }
    request.body(body)
}

pub fn to_actix(answer: http::Response<Bytes>) -> HttpResponse {
    let (head, body) = answer.into_parts();
    let mut response = HttpResponse::build(
        StatusCode::from_u16(head.status.as_u16()).unwrap_or(StatusCode::BAD_GATEWAY),
    );
    for (name, value) in &head.headers {
        if name != CONTENT_LENGTH && !HOP_BY_HOP.contains(&name.as_str()) {
            response.append_header((name.as_str(), value.as_bytes()));
        }
    }
    response.body(body)
}
