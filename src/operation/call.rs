//! A request, checked and fingerprinted. Every transport comes through this one constructor.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{Arrival, Body, Credential, Method, Operation, arguments, redact};
use crate::engine::faults::{self, Fault, Phase};
use crate::engine::idempotency::{self, Fingerprint, Key};
use crate::engine::journal::{self, Entry, Outcome, Transport};
use crate::engine::world;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::path;
use crate::primitives::text::excerpt;

pub struct Call {
    pub operation: Arc<Operation>,
    pub credential: Credential,
    pub origin: Option<String>,
    /// What is wrong with the body's size or the headers. It is answered before the key is used.
    pub(super) flaw: Option<Error>,
    pub(super) key: Option<(Key, Fingerprint)>,
    pub(super) fault: Option<Fault>,
    /// Its path, query and body fields. An error here waits until the key has had its say.
    pub(super) arguments: Result<Value>,
    /// How the journal shows it on arrival.
    pub(super) entry: Entry,
}

impl Call {
    pub fn new(arrival: Arrival) -> Self {
        let operation = &arrival.operation;
        let bytes = match &arrival.body {
            Body::Bytes(bytes) => bytes.as_slice(),
            Body::TooLarge => &[],
        };
        let body = read_body(operation, bytes);
        let mut entry = journal_entry(&arrival);
        if operation.api.policy.is_some() && !bytes.is_empty() {
            entry.content_type = arrival
                .content_type
                .as_deref()
                .map(|text| excerpt(text, 100));
            entry.request_body = match &body {
                Ok(body) => redact::request(body, bytes.len()),
                Err(_) => redact::unreadable_request(bytes),
            };
        }

        let (flaw, key, fault) = match check_envelope(&arrival) {
            Ok((key, fault)) => (None, key, fault),
            Err(flaw) => (Some(flaw), None, None),
        };
        entry.key = key.as_ref().map(|key| key.name.clone());
        let key = key.map(|key| match &body {
            Ok(body) => (key, Fingerprint::of_json(&target(&arrival), body)),
            Err(_) => (key, Fingerprint::of_bytes(&target(&arrival), bytes)),
        });
        Self {
            arguments: body.and_then(|body| gather_arguments(&arrival, body, bytes)),
            operation: arrival.operation,
            credential: arrival.credential,
            origin: arrival.origin,
            flaw,
            key,
            fault,
            entry,
        }
    }
}

fn read_body(operation: &Operation, bytes: &[u8]) -> Result<Value> {
    if operation.takes_document {
        let text = str::from_utf8(bytes).map_err(|cause| {
            Code::ValidationError.because(format!("The body must be UTF-8: {cause}."))
        })?;
        return Ok(json!({"document": text}));
    }
    let mut body = arguments::parse(bytes)?;
    match (&operation.api.policy, operation.method, &mut body) {
        // A control may give null a meaning of its own, and in an update it clears a field.
        (None, ..) => {}
        (_, Method::Patch, Value::Object(fields)) => {
            fields.values_mut().for_each(arguments::drop_nulls);
        }
        (.., body) => arguments::drop_nulls(body),
    }
    Ok(body)
}

fn check_envelope(arrival: &Arrival) -> Result<(Option<Key>, Option<Fault>)> {
    let operation = &arrival.operation;
    if let Body::TooLarge = arrival.body {
        let limit = operation.body_limit() >> 20;
        return Err(Code::PayloadTooLarge.because(format!("The body must be at most {limit} MiB.")));
    }
    let Some(policy) = &operation.api.policy else {
        return Ok((None, None));
    };
    let field = match arrival.transport {
        Transport::Rest => idempotency::HEADER,
        Transport::Mcp => idempotency::ARGUMENT,
    };
    let key = Key::parse(&arrival.keys, field, operation.key, policy, operation.name)?;
    if arrival.role.as_deref().is_some_and(|role| role != "test") {
        return Err(Error::invalid(
            journal::ROLE_HEADER,
            "must be `test`, or be left out",
        ));
    }
    let fault = arrival
        .fault
        .as_deref()
        .map(str::parse::<Fault>)
        .transpose()?;
    if !operation.is_write()
        && fault
            .as_ref()
            .is_some_and(|it| it.phase != Phase::BeforeReserve)
    {
        return Err(Error::invalid(
            faults::HEADER,
            "must name before_reserve, a read's only phase",
        ));
    }
    Ok((key, fault))
}

/// The part of the fingerprint that is not the body. Stored keys hold its digest, so its wording
/// never changes.
fn target(arrival: &Arrival) -> String {
    let Arrival {
        operation,
        path,
        query,
        ..
    } = arrival;
    match arrival.transport {
        Transport::Rest if query.is_empty() => format!("{} {path}", operation.method),
        Transport::Rest => format!("{} {path}?{query}", operation.method),
        Transport::Mcp => format!("the MCP tool {} ({path})", operation.name),
    }
}

/// Puts the path's fields, and a read's query, beside the body's.
fn gather_arguments(arrival: &Arrival, body: Value, bytes: &[u8]) -> Result<Value> {
    let operation = &arrival.operation;
    let Value::Object(mut fields) = body else {
        return Err(Code::ValidationError.because("The body must be a JSON object."));
    };
    if let Some(name) = fields.keys().next().filter(|_| !operation.is_write()) {
        return Err(Error::invalid(
            excerpt(name, 64),
            "belongs in the query: a GET has no body",
        ));
    }
    let in_path = path::captures(operation.path, &arrival.path)
        .map(|(name, value)| (name.into(), percent_decode_str(value).decode_utf8_lossy()));
    let mut in_query = form_urlencoded::parse(arrival.query.as_bytes());
    if operation.is_write()
        && let Some((name, _)) = in_query.next()
    {
        return Err(Error::invalid(
            excerpt(&name, 64),
            "is in the query, and a write takes none",
        ));
    }
    for (name, value) in in_path.chain(in_query) {
        if fields.insert(name.to_string(), value.into()).is_some() {
            return Err(Error::invalid(
                excerpt(&name, 64),
                "is given twice, or is already in the path",
            ));
        }
    }
    let arguments = Value::Object(fields);
    if !operation.takes_document {
        arguments::check(&arguments, bytes)?;
    }
    Ok(arguments)
}

fn journal_entry(arrival: &Arrival) -> Entry {
    let wall = world::wall_time();
    Entry {
        id: arrival.id.clone(),
        sequence: 0,
        transport: arrival.transport,
        operation: arrival.operation.name.to_owned(),
        method: arrival.operation.method.to_string(),
        path: excerpt(&arrival.path, 500),
        query: (!arrival.query.is_empty()).then(|| redact::query(&arrival.query)),
        key: None,
        by_test: arrival.role.as_deref() == Some("test"),
        content_type: None,
        request_body: None,
        received_at: wall,
        started_at: wall,
        ended_at: None,
        outcome: Outcome::Running,
        reason: None,
        fault: None,
        location: None,
        status: None,
        code: None,
        retry_after: None,
        response_body: None,
        answer_sent: false,
    }
}
