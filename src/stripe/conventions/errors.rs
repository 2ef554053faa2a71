//! Stripe's errors: making its own, and putting the pipeline's in its words.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::access;
use crate::engine::requests::answer::{ErrorShape, Problem};
use crate::primitives::error::{Code, Detail, Error};
use crate::primitives::text::excerpt;
use crate::stripe::objects::Members;

const INVALID_REQUEST: &str = "invalid_request_error";

pub const SHAPE: ErrorShape = ErrorShape {
    spec_prefix: "stripe_",
    status: |code| match code {
        Code::IdempotencyMismatch => 400,
        _ => code.status(),
    },
    meaning: |code| {
        match code {
            Code::ValidationError => "A parameter is wrong, or the object's status forbids this.",
            Code::UnsupportedMediaType => "The body is compressed or multipart. Send a plain form.",
            Code::IdempotencyConflict => "The key's first request is still running.",
            _ => code.meaning(),
        }
        .to_owned()
    },
    write,
    read,
    schema: |generator| {
        let text = json!({"type": "string"});
        let error = json!({
            "type": "object",
            "required": ["type", "message"],
            "properties": {"type": text, "message": text, "code": text, "decline_code": text, "param": text},
        });
        let body = json!({"type": "object", "required": ["error"], "properties": {"error": error}});
        super::schemas::named("StripeError", body, generator)
    },
};

/// An error that is already in Stripe's words.
pub fn own(code: Code, message: impl Into<String>) -> Error {
    let kind = if code == Code::CardDeclined {
        "card_error"
    } else {
        INVALID_REQUEST
    };
    code.because(message).member("type", kind)
}

pub fn about(param: &str, error: Error) -> Error {
    let problem = format!("is refused: {}", error.message.trim_end_matches('.'));
    error.detail(param, problem)
}

/// A 400 for a parameter that is wrong in itself. No key stores it.
pub fn invalid(param: &str, message: impl Into<String>) -> Error {
    about(param, own(Code::ValidationError, message))
}

/// A 400 from an operation that has begun to run. Its key stores it.
pub fn refused(message: impl Into<String>) -> Error {
    own(Code::InvalidState, message).with_status(400)
}

pub fn required(param: &str) -> Error {
    invalid(param, format!("Missing required param: {param}.")).member("code", "parameter_missing")
}

pub fn cannot_be_unset(param: &str) -> Error {
    let message = format!(
        "You passed an empty string for '{param}'. An empty value unsets a parameter, and \
         '{param}' cannot be unset."
    );
    invalid(param, message).member("code", "parameter_invalid_empty")
}

pub fn no_such(noun: &str, param: &str, id: &str) -> Error {
    let error = refused(format!("No such {noun}: '{}'", quoted(id)));
    about(param, error).member("code", "resource_missing")
}

/// For a parameter that Stripe has, and whose `feature` we lack.
pub fn missing(param: &str, feature: &str) -> Error {
    invalid(
        param,
        format!("playmoney does not have {feature}, which `{param}` asks for."),
    )
}

pub fn no_route(method: &str, path: &str) -> Error {
    let path: Vec<_> = path.split('/').take(10).map(quoted).collect();
    own(
        Code::NotFound,
        format!(
            "Unrecognized request URL ({method}: {}). playmoney does not have this route. It has \
         Stripe's card payments, and not Billing, Connect, Tax or its other products. /docs lists its routes.",
            path.join("/")
        ),
    )
}

/// A client's text, as a message may repeat it.
pub fn quoted(text: &str) -> String {
    if access::is_private("", text) {
        return "****".to_owned();
    }
    excerpt(text, 100)
}

fn write(status: u16, problem: Problem) -> Value {
    let Problem {
        code,
        mut message,
        details,
        members: mut error,
    } = problem;
    let mut param = details.into_iter().next().map(|it| it.field);
    if !error.contains_key("type") {
        let ours = Code::VARIANTS.iter().find(|it| it.to_string() == code);
        let (kind, known_code) = match (ours, status) {
            (Some(Code::IdempotencyMismatch), _) => {
                param = None;
                message.insert_str(0, "Keys for idempotent requests can only be used with the same parameters they were first used with. ");
                ("idempotency_error", None)
            }
            (Some(Code::IdempotencyConflict), _) => {
                (INVALID_REQUEST, Some("idempotency_key_in_use"))
            }
            (_, 402) => ("card_error", Some("card_declined")),
            (_, 429) => (INVALID_REQUEST, Some("rate_limit")),
            (_, 500..) => ("api_error", None),
            _ => (INVALID_REQUEST, None),
        };
        error.insert("type".to_owned(), kind.into());
        // A fault may name any code.
        let code = if ours.is_some() {
            known_code
        } else {
            Some(code.as_str())
        };
        error.extend(code.map(|it| ("code".to_owned(), it.into())));
        param = param.as_deref().map(in_brackets);
    }
    error.insert("message".to_owned(), message.into());
    error.extend(param.map(|it| ("param".to_owned(), it.into())));
    error.sort_keys();
    json!({"error": error})
}

/// `a[b][c]` for `a.b.c`.
fn in_brackets(path: &str) -> String {
    let mut names = path.split('.');
    let first = names.next().unwrap_or_default().to_owned();
    names.fold(first, |path, name| format!("{path}[{name}]"))
}

fn read(body: &str) -> Option<Problem> {
    let error = serde_json::from_str::<Value>(body)
        .ok()?
        .get_mut("error")?
        .take();
    let message = error.text("message")?.to_owned();
    let detail = |param: &str| Detail {
        field: param.to_owned(),
        message: message.clone(),
    };
    Some(Problem {
        code: error.text("code").or(error.text("type"))?.to_owned(),
        details: error.text("param").map(detail).into_iter().collect(),
        members: error.as_object().cloned().unwrap_or_else(Map::new),
        message,
    })
}

/// An error as an intent remembers it.
pub fn as_member(error: &Error) -> Value {
    let problem = Problem {
        code: error.code_name(),
        message: error.message.clone(),
        details: error.details.clone(),
        members: error.members.as_deref().cloned().unwrap_or_default(),
    };
    write(error.status, problem).at("error").clone()
}
