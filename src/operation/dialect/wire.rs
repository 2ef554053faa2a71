//! How requests and answers are written: bodies, errors, the token and the headers.

use serde_json::{Map, Value};

use crate::engine::requests::answer::{Answer, ErrorShape};
use crate::operation::arguments;
use crate::primitives::error::Result;

pub struct Wire {
    /// What a refusal calls the format of a request's body. Answers are always JSON.
    pub body_format: &'static str,
    pub media_type: &'static str,
    pub read_body: fn(&[u8]) -> Result<Value>,
    pub write_body: fn(&Map<String, Value>) -> Result<Vec<u8>>,
    /// The journal masks each field whose name holds one of these words, which are small letters.
    pub masked_words: &'static [&'static str],
    /// The token in an `Authorization` header.
    pub read_token: fn(&str) -> Option<String>,
    pub key_header: &'static str,
    /// The header that is `true` on a stored answer.
    pub replayed_header: &'static str,
    pub other_headers: fn(&Answer) -> Vec<(&'static str, &'static str)>,
    pub errors: ErrorShape,
}

impl Wire {
    /// That of the controls. A dialect overrides what its vendor does otherwise.
    pub const OURS: Self = Self {
        body_format: "JSON",
        media_type: "application/json",
        read_body: arguments::parse,
        write_body: |fields| Ok(serde_json::to_vec(fields)?),
        masked_words: &["accountnumber", "secret"],
        read_token: |authorization| {
            let (scheme, secret) = authorization.split_once(' ')?;
            let is_bearer = scheme.eq_ignore_ascii_case("bearer");
            is_bearer.then(|| secret.trim().to_owned())
        },
        key_header: "Idempotency-Key",
        replayed_header: "Idempotent-Replayed",
        other_headers: |answer| match answer.status {
            401 => vec![("WWW-Authenticate", "Bearer")],
            _ => Vec::new(),
        },
        errors: ErrorShape::OURS,
    };
}
