//! A request, checked and fingerprinted. Every transport comes through this one constructor.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::dialect::Dialect;
use super::{Body, Credential, Method, Operation, RawRequest, arguments, redact};
use crate::engine::faults::{self, Fault, Phase};
use crate::engine::requests::idempotency::{self, Fingerprint, Key, KeyUse};
use crate::engine::requests::journal::{self, JournalEntry, Transport};
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::path;
use crate::primitives::text::excerpt;

pub struct CheckedRequest {
    pub operation: Arc<Operation>,
    pub credential: Credential,
    pub origin: Option<String>,
    /// The dialect whose own token it has.
    pub dialect_of_token: Option<&'static Dialect>,
    /// What is wrong with the body's size or format, or the headers. It is answered before the key is used.
    pub(super) envelope_error: Option<Error>,
    pub(super) key: Option<(Key, Fingerprint)>,
    pub(super) fault: Option<Fault>,
    /// Its path, query and body fields. An error here is answered only after the key is checked.
    pub(super) arguments: Result<Value>,
    /// How the journal shows it on arrival.
    pub(super) entry: JournalEntry,
}

impl CheckedRequest {
    pub fn new(mut raw: RawRequest) -> Self {
        let mut entry = journal_entry(&raw);
        let has_body = matches!(&raw.body, Body::Bytes(bytes) if !bytes.is_empty());
        move_query_to_body(&mut raw);
        let operation = &raw.operation;
        let bytes = match &raw.body {
            Body::Bytes(bytes) => bytes.as_slice(),
            Body::TooLarge | Body::Unsupported(_) => &[],
        };
        let body = read_body(operation, bytes);
        if operation.dialect.is_some() && has_body {
            entry.content_type = raw.content_type.as_deref().map(|text| excerpt(text, 100));
            entry.request_body = match &body {
                Ok(body) => redact::request(operation.wire(), body, bytes.len()),
                Err(_) => redact::unreadable_request(bytes),
            };
        }

        let (envelope_error, key, fault) = match check_envelope(&raw) {
            Ok((key, fault)) => (None, key, fault),
            Err(envelope_error) => (Some(envelope_error), None, None),
        };
        entry.key = key.as_ref().map(|key| key.name.clone());
        let key = key.map(|key| match &body {
            Ok(body) => (key, fingerprint(&target(&raw), body)),
            Err(_) => (key, Fingerprint::of_bytes(&target(&raw), bytes)),
        });
        Self {
            arguments: body.and_then(|body| gather_arguments(&raw, body, bytes)),
            operation: raw.operation,
            credential: raw.credential,
            origin: raw.origin,
            dialect_of_token: None,
            envelope_error,
            key,
            fault,
            entry,
        }
    }

    /// Null if they cannot be read.
    pub fn arguments(&self) -> &Value {
        self.arguments.as_ref().unwrap_or(&Value::Null)
    }
}

/// Where both are forms, they are read as one.
fn move_query_to_body(raw: &mut RawRequest) {
    if let Body::Bytes(bytes) = &mut raw.body
        && raw.operation.wire().has_form_queries
        && !raw.query.is_empty()
    {
        bytes.push(b'&');
        bytes.extend(std::mem::take(&mut raw.query).bytes());
    }
}

/// `100.0` and `100` make the same request.
fn fingerprint(target: &str, body: &Value) -> Fingerprint {
    let as_written = Fingerprint::of_json(target, body);
    if !arguments::has_float(body) {
        return as_written;
    }
    let mut body = body.clone();
    arguments::whole_numbers_as_integers(&mut body);
    Fingerprint::of_json(target, &body).also_matching(as_written)
}

fn read_body(operation: &Operation, bytes: &[u8]) -> Result<Value> {
    if operation.takes_document {
        let text = str::from_utf8(bytes).map_err(|cause| {
            Code::ValidationError.because(format!("The body must be UTF-8: {cause}."))
        })?;
        return Ok(json!({"document": text}));
    }
    let mut body = (operation.wire().read_body)(bytes)?;
    match (operation.dialect, operation.method, &mut body) {
        // A control may give null a meaning of its own, and in an update it clears a field.
        (None, ..) => {}
        (_, Method::Patch, Value::Object(fields)) => {
            fields.values_mut().for_each(arguments::drop_nulls);
        }
        (.., body) => arguments::drop_nulls(body),
    }
    Ok(body)
}

fn check_envelope(raw: &RawRequest) -> Result<(Option<Key>, Option<Fault>)> {
    let operation = &raw.operation;
    if let Body::TooLarge = raw.body {
        let limit = operation.body_limit() >> 20;
        return Err(Code::PayloadTooLarge.because(format!("The body must be at most {limit} MiB.")));
    }
    if let Body::Unsupported(refusal) = &raw.body {
        return Err(refusal.clone());
    }
    let Some(dialect) = operation.dialect else {
        return Ok((None, None));
    };
    let field = match raw.transport {
        Transport::Rest => dialect.wire.key_header,
        Transport::Mcp => idempotency::ARGUMENT,
    };
    let key = Key::parse(
        &raw.keys,
        field,
        operation.key,
        &dialect.keys,
        operation.name,
    )?;
    if raw.role.as_deref().is_some_and(|role| role != "test") {
        return Err(Error::invalid(
            journal::ROLE_HEADER,
            "must be `test`, or be left out",
        ));
    }
    let fault = raw.fault.as_deref().map(str::parse::<Fault>).transpose()?;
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
fn target(raw: &RawRequest) -> String {
    let RawRequest {
        operation,
        path,
        query,
        ..
    } = raw;
    let path = redact::path(operation.wire(), path);
    match raw.transport {
        Transport::Rest if query.is_empty() => format!("{} {path}", operation.method),
        Transport::Rest => format!("{} {path}?{query}", operation.method),
        Transport::Mcp => format!("the MCP tool {} ({path})", operation.name),
    }
}

/// Puts the path's fields, and a read's query, beside the body's.
fn gather_arguments(raw: &RawRequest, body: Value, bytes: &[u8]) -> Result<Value> {
    let operation = &raw.operation;
    let Value::Object(mut fields) = body else {
        return Err(Code::ValidationError.because("The body must be a JSON object."));
    };
    let takes_no_body = !operation.is_write() && !operation.wire().has_form_queries;
    if let Some(name) = fields.keys().next().filter(|_| takes_no_body) {
        return Err(Error::invalid(
            excerpt(name, 64),
            "belongs in the query: a GET has no body",
        ));
    }
    let in_path = path::captures(operation.path, &raw.path)
        .map(|(name, value)| (name.into(), percent_decode_str(value).decode_utf8_lossy()));
    let mut in_query = form_urlencoded::parse(raw.query.as_bytes());
    if operation.is_write()
        && let Some((name, _)) = in_query.next()
    {
        return Err(Error::invalid(
            excerpt(&name, 64),
            "is in the query, and a write takes none",
        ));
    }
    // A client that has no cursor or filter often sends an empty one.
    let in_query = in_query.filter(|(_, value)| !value.is_empty());
    for (name, value) in in_path.chain(in_query) {
        if fields.insert(name.to_string(), value.into()).is_some() {
            return Err(Error::invalid(
                excerpt(&name, 64),
                "is given twice, or is already in the path",
            ));
        }
    }
    let mut arguments = Value::Object(fields);
    if !operation.takes_document {
        arguments::check(&arguments, bytes)?;
        arguments::whole_numbers_as_integers(&mut arguments);
    }
    Ok(arguments)
}

/// The key of a call whose operation ignores keys, if another operation would take it.
fn ignored_key(raw: &RawRequest) -> Option<String> {
    let operation = &raw.operation;
    let dialect = operation
        .dialect
        .filter(|_| operation.key == KeyUse::Ignored)?;
    let key = Key::parse(
        &raw.keys,
        "",
        KeyUse::Optional,
        &dialect.keys,
        operation.name,
    );
    Some(key.ok()??.name)
}

fn journal_entry(raw: &RawRequest) -> JournalEntry {
    let operation = &raw.operation;
    let path = excerpt(&redact::path(operation.wire(), &raw.path), 500);
    JournalEntry {
        transport: raw.transport,
        query: (!raw.query.is_empty()).then(|| redact::query(operation.wire(), &raw.query)),
        ignored_key: ignored_key(raw),
        by_test: raw.role.as_deref() == Some("test"),
        ..JournalEntry::new(
            raw.id.clone(),
            operation.name,
            operation.method.into(),
            path,
        )
    }
}
