//! The REST transport, and the few routes that need no token.

mod checkout_page;
mod docs;
mod idempotency;
mod pay_page;

use std::time::Duration;

use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde_json::json;

use crate::http::response;
use crate::http::socket::Socket;
use crate::operation::{CheckedRequest, Pipeline};
use crate::primitives::error::{Error, Result};

/// RFC 9745 asks for a date. Cleo gives none, so this one is ours: the start of 2026.
const DEPRECATED_SINCE: &str = "@1767225600";

const HEALTH_TIMEOUT: Duration = Duration::from_secs(6);

pub fn configure(config: &mut ServiceConfig) {
    let only_get = || web::to(async || response::wrong_method("GET"));
    config
        .service(
            web::resource("/healthz")
                .get(health)
                .default_service(only_get()),
        )
        .service(
            web::resource("/openapi.yaml")
                .get(docs::spec)
                .default_service(only_get()),
        )
        .service(
            web::resource(["/docs", "/docs/{file:.*}"])
                .get(docs::viewer)
                .default_service(only_get()),
        )
        .service(
            web::resource("/pay/{token}")
                .get(pay_page::show)
                .post(pay_page::pay)
                .default_service(web::to(async || response::wrong_method("GET, POST"))),
        )
        .service(
            web::resource("/checkout/{business}/{secret}")
                .get(checkout_page::show)
                .post(checkout_page::submit)
                .default_service(web::to(async || response::wrong_method("GET, POST"))),
        )
        .default_service(web::to(operation));
}

/// The one handler of every route in the catalog.
async fn operation(
    request: HttpRequest,
    pipeline: Data<Pipeline>,
    call: CheckedRequest,
) -> HttpResponse {
    let (is_deprecated, wire) = (call.operation.is_deprecated, call.operation.wire());
    let socket = Socket::of(&request);
    let action = pipeline.submit(call, socket.clone()).await;
    let mut response = response::perform(response::located(action, &request), wire, &socket);
    if wire.echoes_key
        && let Some(key) = request.headers().get(wire.key_header)
        && let Ok(name) = wire.key_header.parse()
    {
        response.headers_mut().insert(name, key.clone());
    }
    if is_deprecated {
        let since = HeaderValue::from_static(DEPRECATED_SINCE);
        response
            .headers_mut()
            .insert(HeaderName::from_static("deprecation"), since);
    }
    response
}

/// Ready means that the database answers.
async fn health(pipeline: Data<Pipeline>) -> Result<HttpResponse> {
    let check = tokio::time::timeout(HEALTH_TIMEOUT, pipeline.engine.db.check_health());
    check
        .await
        .map_err(|_| Error::unavailable("The database does not answer"))??;
    Ok(HttpResponse::Ok().json(json!({"status": "ok"})))
}
