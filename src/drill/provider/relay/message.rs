//! Reading a copy of a request or an answer: its fields, its key, its id and its money.

use std::io::Read;

use actix_web::web::Bytes;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use http::{HeaderMap, Request};
use serde_json::Value;

use crate::drill::forwarding::MAX_BODY;
use crate::history::Money;
use crate::primitives::money::Currency;

const KEY_FIELDS: [&str; 2] = ["idempotency_key", "idempotencyKey"];

/// Beside any header with `idempoten` in its name.
const KEY_HEADERS: [&str; 2] = ["paypal-request-id", "repeatability-request-id"];

/// A JSON or a form body as JSON. The error says why it is neither.
pub fn fields(headers: &HeaderMap, body: &[u8]) -> Result<Value, String> {
    let header = |name| {
        headers
            .get(name)
            .and_then(|it| it.to_str().ok())
            .unwrap_or("")
    };
    let reader: Box<dyn Read> = match header(CONTENT_ENCODING).to_ascii_lowercase().as_str() {
        "" | "identity" => Box::new(body),
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(body)),
        "deflate" => Box::new(ZlibDecoder::new(body)),
        other => {
            return Err(format!(
                "is packed with {other}. Have the client accept only gzip"
            ));
        }
    };
    let mut plain = Vec::new();
    let read = reader.take(MAX_BODY as u64).read_to_end(&mut plain);
    read.map_err(|cause| format!("cannot be unpacked: {cause}"))?;
    match serde_json::from_slice(plain.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&plain)) {
        Ok(json) => Ok(json),
        Err(_) if header(CONTENT_TYPE).contains("x-www-form-urlencoded") => Ok(form(&plain)),
        Err(_) => Err("is not JSON".to_owned()),
    }
}

fn form(text: &[u8]) -> Value {
    form_urlencoded::parse(text)
        .map(|(name, value)| (name, Value::from(value)))
        .collect()
}

pub fn query_of(request: &Request<Bytes>) -> Value {
    form(request.uri().query().unwrap_or("").as_bytes())
}

pub fn is_key_header(name: &str) -> bool {
    name.contains("idempoten") || KEY_HEADERS.contains(&name)
}

/// `place` is the value of `--key-in`.
pub fn key(request: &Request<Bytes>, body: &Value, place: Option<&str>) -> Option<String> {
    let in_header = |is_wanted: &dyn Fn(&str) -> bool| {
        let (_, value) = request
            .headers()
            .iter()
            .find(|(name, _)| is_wanted(name.as_str()))?;
        Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
    };
    let query = query_of(request);
    let in_field = |name: &str| text(body.get(name).or(query.get(name))?);
    let key = match place {
        None => in_header(&is_key_header).or_else(|| KEY_FIELDS.into_iter().find_map(in_field)),
        Some(pointer) if pointer.starts_with('/') => body.pointer(pointer).and_then(text),
        Some(name) => in_header(&|it| it.eq_ignore_ascii_case(name)).or_else(|| in_field(name)),
    };
    key.filter(|it| !it.is_empty())
}

pub struct AnswerId {
    pub text: String,
    /// Whether it was taken from an inner object, which could be a customer or an account.
    pub is_guessed: bool,
}

/// `pointers` are the values of `--id-at`.
pub fn id(answer: &Value, pointers: &[String]) -> Option<AnswerId> {
    let (text, is_guessed) = match (pointers, answer.get("id")) {
        ([], Some(id)) => (text(id)?, false),
        ([], None) => (text(only_object(answer)?.get("id")?)?, true),
        _ => (
            pointers.iter().find_map(|it| text(answer.pointer(it)?))?,
            false,
        ),
    };
    Some(AnswerId { text, is_guessed })
}

/// As in `{"payment": {…}}`.
fn only_object(answer: &Value) -> Option<&Value> {
    let mut objects = answer.as_object()?.values().filter(|it| it.is_object());
    objects.next().filter(|_| objects.next().is_none())
}

/// What the usual field names say of a request's money. A name that is missed only makes the
/// comparison coarser: it then goes by counts.
pub fn money(route: &str, body: &Value) -> Money {
    let first = |pointers: &[&str]| pointers.iter().find_map(|it| text(body.pointer(it)?));
    let amount = first(&["/amount", "/amount/value", "/amount_money/amount"]);
    let currency = first(&[
        "/currency",
        "/amount/currency",
        "/amount/currency_code",
        "/amount_money/currency",
    ]);
    let currency = currency
        .map(|it| it.to_ascii_uppercase())
        .filter(|it| Currency::from_code(it).is_some());
    let payee = first(&[
        "/destination",
        "/recipient",
        "/payee",
        "/contactId",
        "/to_account_id",
        "/to",
    ]);
    Money {
        noun: route.to_owned(),
        // As it was sent, since providers differ on whether it is in minor units.
        amount: amount.map(|it| {
            [it, currency.clone().unwrap_or_default()]
                .join(" ")
                .trim_end()
                .to_owned()
        }),
        currency,
        payee: payee.map(|it| format!("to {it}")),
        last4: None,
        memo: first(&[
            "/description",
            "/memo",
            "/note",
            "/reference",
            "/reference_id",
            "/client_reference",
        ]),
    }
}

pub fn error_code(answer: &Value) -> Option<String> {
    let pointers = ["/error/code", "/errors/0/code", "/code", "/error/type"];
    pointers
        .into_iter()
        .find_map(|it| text(answer.pointer(it)?))
}

pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
