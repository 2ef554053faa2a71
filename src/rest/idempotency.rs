//! The extractor of every route: path, token, key and raw body become a [`CheckedRequest`], so no route can
//! forget a rule for keys.

use actix_web::error::InternalError;
use actix_web::http::header;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest, dev};
use futures_util::future::LocalBoxFuture;
use serde_json::Value;

use crate::engine::requests::journal::Transport;
use crate::http::{access, media, prefix, request, response};
use crate::operation::dialect::{Dialect, Wire};
use crate::operation::{Catalog, CheckedRequest, Credential, Pipeline, RawRequest};
use crate::primitives::error::{Code, Error};
use crate::primitives::text::excerpt;

impl FromRequest for CheckedRequest {
    type Error = actix_web::Error;
    type Future = LocalBoxFuture<'static, actix_web::Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        Box::pin(extract(request.clone(), payload.take()))
    }
}

async fn extract(http: HttpRequest, payload: dev::Payload) -> actix_web::Result<CheckedRequest> {
    let pipeline = Data::<Pipeline>::extract(&http).await?;
    let catalog = &pipeline.catalog;
    let preferred = catalog.dialect_of_token(&request::authorization(&http));
    // Where two templates fit, the one that was added first wins.
    let operation = catalog
        .routes(http.path(), preferred)
        .find(|it| <&str>::from(it.method) == http.method().as_str());
    let Some(operation) = operation.cloned() else {
        return Err(no_route(catalog, preferred, &http));
    };
    let wire = operation.wire();
    let id = request::id_on(&http, wire);
    let refuse = |error| refusal(error, wire);
    // A dialect's own token is sent, and limited, in that dialect's way on every route.
    let token_wire = preferred.map_or(wire, |dialect| &dialect.wire);
    let credential = request::token(&http, token_wire).map_err(|cause| {
        let own_words = request::admit(&http, token_wire, Some(&operation), &Value::Null).err();
        refuse(own_words.unwrap_or(cause))
    })?;
    if operation.takes_document {
        // A stranger must not make a hosted server hold that much.
        let known = pipeline.engine.refuse_stranger(&credential).await;
        known.map_err(refuse)?;
    }
    let body = request::body(&http, payload, operation.body_limit()).await;
    let body = body.map_err(refuse)?;
    let keys = http.headers().get_all(wire.key_header);
    let mut call = CheckedRequest::new(RawRequest {
        id,
        credential: Credential::Token(credential),
        transport: Transport::Rest,
        path: http.path().to_owned(),
        query: http.query_string().to_owned(),
        keys: keys.map(|key| key.as_bytes().to_vec()).collect(),
        content_type: request::header(&http, header::CONTENT_TYPE),
        fault: request::fault(&http),
        role: request::role(&http),
        origin: access::origin(&http),
        body: media::check(&http, body, wire, operation.takes_document),
        operation,
    });
    request::admit(&http, token_wire, Some(&call.operation), call.arguments()).map_err(refuse)?;
    call.dialect_of_token = preferred;
    Ok(call)
}

fn no_route(
    catalog: &Catalog,
    preferred: Option<&'static Dialect>,
    http: &HttpRequest,
) -> actix_web::Error {
    let routes: Vec<_> = catalog.routes(http.path(), preferred).collect();
    if let Some(Dialect { wire, .. }) = preferred
        && let Some(missing) = &wire.missing_routes
        && routes.iter().all(|it| it.dialect == preferred)
    {
        request::id_on(http, wire);
        return refusal((missing.refusal)(http.method().as_str(), http.path()), wire);
    }
    let Some(first) = routes.first() else {
        let path = excerpt(http.path(), 200);
        let nearest = catalog.nearest(&path).join(", ");
        let docs = prefix::public_path(http, "/docs");
        let message =
            format!("No route is at {path}. The nearest are {nearest}. {docs} lists them all.");
        let wire = preferred.map_or(&Wire::OURS, |dialect| &dialect.wire);
        return refusal(Code::NotFound.because(message), wire);
    };
    let mut methods: Vec<&str> = routes.iter().map(|it| it.method.into()).collect();
    methods.dedup();
    let response = response::wrong_method_on(first.wire(), &methods.join(", "));
    InternalError::from_response("wrong method", response).into()
}

fn refusal(error: Error, wire: &Wire) -> actix_web::Error {
    InternalError::from_response(error.message.clone(), response::refusal(error, wire)).into()
}
