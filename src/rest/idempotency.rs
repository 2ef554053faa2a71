//! The extractor of every route: path, token, key and raw body become a [`Call`], so no route can
//! forget a rule for keys.

use actix_web::error::InternalError;
use actix_web::http::header;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest, dev};
use futures_util::future::LocalBoxFuture;

use crate::engine::idempotency;
use crate::engine::journal::Transport;
use crate::http::{access, media, prefix, request, response};
use crate::operation::{Call, Catalog, Credential, Pipeline, RawRequest};
use crate::primitives::error::Code;
use crate::primitives::text::excerpt;

impl FromRequest for Call {
    type Error = actix_web::Error;
    type Future = LocalBoxFuture<'static, actix_web::Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        Box::pin(extract(request.clone(), payload.take()))
    }
}

async fn extract(http: HttpRequest, payload: dev::Payload) -> actix_web::Result<Call> {
    let catalog = &Data::<Pipeline>::extract(&http).await?.catalog;
    let Some(operation) = catalog.route(http.method().as_str(), http.path()) else {
        return Err(no_route(catalog, &http));
    };
    let credential = Credential::Token(request::bearer(&http)?);
    let body = request::body(&http, payload, operation.body_limit()).await?;
    let keys = http.headers().get_all(idempotency::HEADER);
    Ok(Call::new(RawRequest {
        id: request::id(&http),
        credential,
        transport: Transport::Rest,
        path: http.path().to_owned(),
        query: http.query_string().to_owned(),
        keys: keys.map(|key| key.as_bytes().to_vec()).collect(),
        content_type: request::header(&http, header::CONTENT_TYPE),
        fault: request::fault(&http),
        role: request::role(&http),
        origin: access::origin(&http),
        body: media::check(&http, body, operation.takes_document),
        operation,
    }))
}

fn no_route(catalog: &Catalog, http: &HttpRequest) -> actix_web::Error {
    let path = http.path();
    let mut methods: Vec<&str> = catalog
        .at(path)
        .map(|operation| operation.method.into())
        .collect();
    methods.dedup();
    if methods.is_empty() {
        let path = excerpt(path, 200);
        let nearest = catalog.nearest(&path).join(", ");
        let docs = prefix::public_path(http, "/docs");
        let message =
            format!("No route is at {path}. The nearest are {nearest}. {docs} lists them all.");
        return Code::NotFound.because(message).into();
    }
    InternalError::from_response("wrong method", response::wrong_method(&methods.join(", "))).into()
}
