//! Stripe's errors: making its own, and putting the pipeline's in its words.

use std::fmt::Display;

use strum::VariantArray;

use super::{access, schemas};
use crate::engine::requests::answer::{ErrorShape, Problem};
use crate::primitives::error::{Code, Detail};
use crate::primitives::text::excerpt;
use crate::stripe::prelude::*;

const INVALID_REQUEST: &str = "invalid_request_error";
const MISMATCH: &str = "Keys for idempotent requests can only be used with the same parameters they were first used with. ";

pub const SHAPE: ErrorShape = ErrorShape {
    spec_prefix: "stripe_",
    status: |code| match code {
        Code::IdempotencyMismatch => 400,
        _ => code.status(),
    },
    meaning: |code| match code {
        Code::ValidationError => "A parameter is wrong, or a status forbids this.".to_owned(),
        Code::UnsupportedMediaType => "The body is not a plain form.".to_owned(),
        _ => code.meaning().to_owned(),
    },
    write,
    read,
    schema: schemas::of_error,
};

/// A row of [`refusals`]. An empty text is one that it does not have.
#[derive(Clone, Copy, PartialEq)]
pub struct Refusal {
    pub class: Code,
    pub code: &'static str,
    pub decline_code: &'static str,
    pub param: &'static str,
    pub message: &'static str,
}

impl Refusal {
    /// About `param`, with these values in its message.
    pub fn at(self, param: &str, values: &[&dyn Display]) -> Error {
        let values = values
            .iter()
            .map(ToString::to_string)
            .chain([String::new()]);
        let parts = self.message.split("{}").zip(values);
        let message: String = parts.map(|(part, it)| [part, &it].concat()).collect();
        let problem = format!("is refused: {}", message.trim_end_matches('.'));
        let mut error = self.class.because(message).member("type", INVALID_REQUEST);
        match self.class {
            Code::CardDeclined => error = error.member("type", "card_error"),
            Code::InvalidState => error.status = 400,
            _ => {}
        }
        let codes = [("code", self.code), ("decline_code", self.decline_code)];
        let advice = "advice_code network_advice_code network_decline_code".split(' ');
        let advice = advice.zip(self.advice().map(Option::unwrap_or_default));
        let codes = advice.chain(codes).filter(|it| !it.1.is_empty());
        error = codes.fold(error, |error, (name, code)| error.member(name, code));
        match param {
            "" => error,
            _ => error.detail(param, problem),
        }
    }

    /// What a decline's bank advises, and the card network's codes for that advice and for the decline.
    pub fn advice(self) -> [Option<&'static str>; 3] {
        let row = refusals::ADVICE.iter().find(|it| it.0 == self.decline_code);
        let codes = row.map(|it| it.1).unwrap_or_default();
        codes.map(|code| Some(code).filter(|it| !it.is_empty()))
    }

    pub fn with(self, values: &[&dyn Display]) -> Error {
        self.at(self.param, values)
    }

    /// About `param`, which its message names.
    pub fn of(self, param: &str) -> Error {
        self.at(param, &[&param])
    }

    pub fn when(self, is_so: bool) -> Result<()> {
        if is_so { Err(self.with(&[])) } else { Ok(()) }
    }
}

pub fn no_such(noun: &str, param: &str, id: &str) -> Error {
    refusals::NO_SUCH.at(param, &[&noun, &quoted(id)])
}

/// For a parameter that Stripe has, and whose `feature` we lack.
pub fn lacking(param: &str, feature: &str) -> Error {
    refusals::LACKING.at(param, &[&feature, &param])
}

pub fn not_both(input: &Value, one: &str, other: &str) -> Result<()> {
    if input.has(one) && input.has(other) {
        return Err(refusals::ONE_OF.at(other, &[&one, &other]));
    }
    Ok(())
}

pub fn exactly_one(input: &Value, one: &str, other: &str) -> Result<()> {
    if !input.has(one) && !input.has(other) {
        return Err(refusals::NEITHER.at(one, &[&one, &other]));
    }
    not_both(input, one, other)
}

pub fn no_route(method: &str, path: &str) -> Error {
    let path: Vec<_> = path.split('/').take(10).map(quoted).collect();
    refusals::NO_ROUTE.with(&[&method, &path.join("/")])
}

/// A client's text, as a message may repeat it.
pub fn quoted(text: &str) -> String {
    let is_private = access::is_private("", text);
    excerpt(if is_private { "****" } else { text }, 100)
}

fn write(status: u16, problem: Problem) -> Value {
    let (mut error, mut message) = (problem.members, problem.message);
    let mut param = problem.details.into_iter().next().map(|it| it.field);
    if !error.contains_key("type") {
        let is_named = |it: &&Code| it.to_string() == problem.code;
        let ours = Code::VARIANTS.iter().find(is_named);
        let (kind, code) = match (ours, status) {
            (Some(Code::IdempotencyMismatch), _) => {
                (param, message) = (None, MISMATCH.to_owned() + &message);
                ("idempotency_error", "")
            }
            (Some(Code::IdempotencyConflict), _) => (INVALID_REQUEST, "idempotency_key_in_use"),
            (_, 402) => ("card_error", "card_declined"),
            (_, 429) => (INVALID_REQUEST, "rate_limit"),
            (_, 500..) => ("api_error", ""),
            _ => (INVALID_REQUEST, ""),
        };
        // A fault may name any code.
        let code = Some(ours.map_or(&*problem.code, |_| code)).filter(|it| !it.is_empty());
        error.extend(code.map(|it| ("code".to_owned(), it.into())));
        error.insert("type".to_owned(), kind.into());
        param = param.map(|path| match path.split_once('.') {
            Some((first, rest)) => format!("{first}[{}]", rest.replace('.', "][")),
            None => path,
        });
    }
    if let Some(code) = error.get("code").and_then(Value::as_str) {
        let page = format!(
            "https://stripe.com/docs/error-codes/{}",
            code.replace('_', "-")
        );
        error.insert("doc_url".to_owned(), page.into());
    }
    error.insert("message".to_owned(), message.into());
    error.extend(param.map(|it| ("param".to_owned(), it.into())));
    error.sort_keys();
    json!({"error": error})
}

fn read(body: &str) -> Option<Problem> {
    let error = body.parse::<Value>().ok()?.get_mut("error")?.take();
    let detail = |param: &str| Detail {
        field: param.to_owned(),
        message: error.string("message").to_owned(),
    };
    Some(Problem {
        code: error.text("code").or(error.text("type"))?.to_owned(),
        message: error.text("message")?.to_owned(),
        details: error.text("param").map(detail).into_iter().collect(),
        members: error.as_object()?.clone(),
    })
}
