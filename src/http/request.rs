//! Reading the parts of an HTTP request.

use std::time::Duration;

use actix_web::http::header::{self, AsHeaderName};
use actix_web::{HttpMessage, HttpRequest, dev};
use futures_util::StreamExt;
use serde_json::Value;

use crate::engine::access::token::{self, Token};
use crate::engine::faults;
use crate::engine::requests::journal;
use crate::engine::requests::request_id::{RequestId, new_request_id};
use crate::operation::dialect::{Admission, Wire};
use crate::operation::{Body, Operation};
use crate::primitives::error::{Code, Result};

/// How long a client may take to send its body.
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

/// The `Request-Id` that the answer will carry.
pub fn id(request: &HttpRequest) -> RequestId {
    request
        .extensions_mut()
        .get_or_insert_with(new_request_id)
        .clone()
}

/// Gives the request an id in this API's form.
pub fn id_on(request: &HttpRequest, wire: &Wire) -> RequestId {
    if let Some(prefix) = wire.request_id_prefix {
        let id = RequestId::new(token::new_secret_after(prefix));
        request.extensions_mut().insert(id);
    }
    id(request)
}

pub fn header(request: &HttpRequest, name: impl AsHeaderName) -> Option<String> {
    let value = request.headers().get(name)?;
    Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
}

/// A header whose empty value, as a script sends for an unset variable, counts as left out.
pub fn filled_header(request: &HttpRequest, name: impl AsHeaderName) -> Option<String> {
    header(request, name).filter(|value| !value.is_empty())
}

/// A repeated header reads as a list, which is then refused. Taking the first would hide the rest.
/// An empty one is refused too, or a test whose variable was unset would pass with no fault.
pub fn fault(request: &HttpRequest) -> Option<String> {
    let sent = request.headers().get_all(faults::HEADER);
    sent.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        .reduce(|list, value| format!("{list}, {value}"))
}

pub fn role(request: &HttpRequest) -> Option<String> {
    filled_header(request, journal::ROLE_HEADER)
}

pub fn authorization(request: &HttpRequest) -> String {
    header(request, header::AUTHORIZATION).unwrap_or_default()
}

pub fn token(request: &HttpRequest, wire: &Wire) -> Result<Token> {
    Token::parse(&(wire.read_token)(&authorization(request)).unwrap_or_default())
}

pub fn bearer(request: &HttpRequest) -> Result<Token> {
    token(request, &Wire::OURS)
}

pub fn admit(
    request: &HttpRequest,
    wire: &Wire,
    operation: Option<&Operation>,
    arguments: &Value,
) -> Result<()> {
    (wire.admit)(&Admission {
        header: &|name| filled_header(request, name),
        operation,
        arguments,
    })
}

/// Stops reading as soon as the body is known to be past `limit` bytes.
pub async fn body(request: &HttpRequest, mut payload: dev::Payload, limit: usize) -> Result<Body> {
    let announced = header(request, header::CONTENT_LENGTH).and_then(|it| it.parse::<usize>().ok());
    if announced.is_some_and(|length| length > limit) {
        return Ok(Body::TooLarge);
    }
    let refuse = |problem: &str| Code::ValidationError.because(format!("The body {problem}."));
    let read = async {
        let mut bytes = Vec::new();
        while let Some(chunk) = payload.next().await {
            bytes.extend_from_slice(&chunk.map_err(|_| refuse("ended early"))?);
            if bytes.len() > limit {
                return Ok(Body::TooLarge);
            }
        }
        Ok(Body::Bytes(bytes))
    };
    let timed_out = |_| refuse("took more than 30 seconds to arrive");
    tokio::time::timeout(BODY_TIMEOUT, read)
        .await
        .map_err(timed_out)?
}
