//! A request as its transport found it, before anything in it is trusted.

use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value};

use super::Operation;
use super::arguments::whole_numbers_as_integers;
use crate::engine::access::token::Token;
use crate::engine::business::BusinessId;
use crate::engine::requests::journal::Transport;
use crate::engine::requests::request_id::RequestId;
use crate::primitives::error::{Error, Result};
use crate::primitives::path;
use crate::primitives::text::excerpt;

const NOT_IN_A_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

#[derive(Clone)]
pub enum Credential {
    Token(Token),
    /// For the server's own pages, which have checked the visitor's right to this business.
    Business(BusinessId),
}

pub enum Body {
    Bytes(Vec<u8>),
    TooLarge,
    /// In a format that no operation reads.
    Unsupported(Error),
}

pub struct RawRequest {
    pub id: RequestId,
    pub operation: Arc<Operation>,
    pub credential: Credential,
    pub transport: Transport,
    /// Still percent-encoded, like the query.
    pub path: String,
    pub query: String,
    pub body: Body,
    pub content_type: Option<String>,
    /// Every value that was sent as the idempotency key.
    pub keys: Vec<Vec<u8>>,
    /// The `Playmoney-Fault` header.
    pub fault: Option<String>,
    /// The `Playmoney-Role` header.
    pub role: Option<String>,
    /// The scheme and host that the caller used.
    pub origin: Option<String>,
}

impl RawRequest {
    /// The request that has these path, query and body fields, given side by side.
    pub fn of_arguments(
        id: RequestId,
        operation: Arc<Operation>,
        credential: Credential,
        mut arguments: Map<String, Value>,
    ) -> Result<Self> {
        let fill = |segment| match path::parameter(segment)
            .map(|name| (name, arguments.shift_remove(name)))
        {
            None => Ok(segment.to_owned()),
            Some((_, Some(Value::String(text)))) if !text.is_empty() => {
                Ok(utf8_percent_encode(&text, NOT_IN_A_SEGMENT).to_string())
            }
            Some((name, _)) => Err(Error::invalid(name, "is required, as a string")),
        };
        let path = operation
            .path
            .split('/')
            .map(fill)
            .collect::<Result<Vec<_>>>()?
            .join("/");

        let mut query = form_urlencoded::Serializer::new(String::new());
        let body = if operation.takes_document {
            if let Some(other) = arguments.keys().find(|&name| name != "document") {
                let problem = "is not a field here. Use `document`";
                return Err(Error::invalid(excerpt(other, 64), problem));
            }
            let document = arguments.get("document").and_then(Value::as_str);
            document
                .ok_or_else(|| Error::invalid("document", "is required, as a string"))?
                .into()
        } else if operation.is_write() {
            (operation.wire().write_body)(&arguments)?
        } else if operation.wire().has_form_queries {
            let form = (operation.wire().write_body)(&arguments)?;
            query.extend_pairs(form_urlencoded::parse(&form));
            Vec::new()
        } else {
            arguments.values_mut().for_each(whole_numbers_as_integers);
            for (name, value) in arguments.iter().filter(|(_, value)| !value.is_null()) {
                query.append_pair(
                    name,
                    &value.as_str().map_or_else(|| value.to_string(), Into::into),
                );
            }
            Vec::new()
        };
        Ok(Self {
            id,
            credential,
            transport: Transport::Rest,
            path,
            query: query.finish(),
            body: if body.len() > operation.body_limit() {
                Body::TooLarge
            } else {
                Body::Bytes(body)
            },
            content_type: Some(operation.wire().media_type.to_owned()),
            keys: Vec::new(),
            fault: None,
            role: None,
            origin: None,
            operation,
        })
    }
}
