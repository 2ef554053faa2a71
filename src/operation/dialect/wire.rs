//! How requests and answers are written: bodies, errors, the token and the headers.

use serde_json::{Map, Value};

use crate::engine::requests::answer::{Answer, ErrorShape};
use crate::operation::{Operation, arguments};
use crate::primitives::error::{Error, Result};

pub struct Wire {
    /// What a refusal calls the format of a request's body. Answers are always JSON.
    pub body_format: &'static str,
    pub media_type: &'static str,
    pub read_body: fn(&[u8]) -> Result<Value>,
    pub write_body: fn(&Map<String, Value>) -> Result<Vec<u8>>,
    /// Whether a query is written like a body, and any request may have its fields in either.
    pub has_form_queries: bool,
    /// The journal masks each field whose name holds one of these words, which are small letters.
    pub masked_words: &'static [&'static str],
    /// It also masks each text for which this is true. A segment of a path has no name.
    pub masks: fn(name: &str, text: &str) -> bool,
    /// The token in an `Authorization` header.
    pub read_token: fn(&str) -> Option<String>,
    /// Refuses a call that its token, or another of its headers, does not allow.
    pub admit: fn(&Admission<'_>) -> Result<()>,
    /// Set if the vendor has routes that we lack.
    pub missing_routes: Option<MissingRoutes>,
    /// What a `Request-Id` starts with, if not as ours do.
    pub request_id_prefix: Option<&'static str>,
    pub key_header: &'static str,
    /// Whether an answer repeats that header.
    pub echoes_key: bool,
    /// The header that is `true` on a stored answer.
    pub replayed_header: &'static str,
    pub other_headers: fn(&Answer) -> Vec<(&'static str, &'static str)>,
    pub errors: ErrorShape,
}

/// A call that is about to enter the pipeline.
pub struct Admission<'a> {
    pub header: &'a dyn Fn(&str) -> Option<String>,
    /// None for MCP, where one message can call any tool.
    pub operation: Option<&'a Operation>,
    pub arguments: &'a Value,
}

pub struct MissingRoutes {
    /// Collections that another dialect has too. The vendor's own tokens do not reach those.
    pub hiding: &'static [&'static str],
    pub refusal: fn(method: &str, path: &str) -> Error,
}

impl Wire {
    /// That of the controls. A dialect overrides what its vendor does otherwise.
    pub const OURS: Self = Self {
        body_format: "JSON",
        media_type: "application/json",
        read_body: arguments::parse,
        write_body: |fields| Ok(serde_json::to_vec(fields)?),
        has_form_queries: false,
        masked_words: &["accountnumber", "secret"],
        masks: |_, _| false,
        read_token: |authorization| {
            let (scheme, secret) = authorization.split_once(' ')?;
            let is_bearer = scheme.eq_ignore_ascii_case("bearer");
            is_bearer.then(|| secret.trim().to_owned())
        },
        admit: |_| Ok(()),
        missing_routes: None,
        request_id_prefix: None,
        key_header: "Idempotency-Key",
        echoes_key: false,
        replayed_header: "Idempotent-Replayed",
        other_headers: |answer| match answer.status {
            401 => vec![("WWW-Authenticate", "Bearer")],
            _ => Vec::new(),
        },
        errors: ErrorShape::OURS,
    };
}
