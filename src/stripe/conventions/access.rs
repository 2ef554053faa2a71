//! API keys, and the texts that must never be kept.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::errors;
use crate::operation::dialect::Admission;
use crate::primitives::error::{Code, Result};
use crate::stripe::objects::Members;

/// The live ones are here so that they are refused in Stripe's words on every route.
pub const KEY_PREFIXES: &[&str] = &[
    "sk_test_",
    "rk_test_",
    PUBLISHABLE,
    "sk_live_",
    "rk_live_",
    "pk_live_",
];

const PUBLISHABLE: &str = "pk_test_";

const FOR_BROWSERS: [&str; 2] = ["stripe_create_payment_method", "stripe_create_token"];
const FOR_BROWSERS_WITH_THE_CLIENT_SECRET: [&str; 4] = [
    "stripe_get_payment_intent",
    "stripe_confirm_payment_intent",
    "stripe_get_setup_intent",
    "stripe_confirm_setup_intent",
];

/// A bearer token, or the user's name in Basic authentication.
fn read_key(authorization: &str) -> Option<String> {
    let (scheme, rest) = authorization.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("bearer") {
        return Some(rest.trim().to_owned());
    }
    let pair = BASE64_STANDARD.decode(rest.trim()).ok();
    let pair = pair.filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
    Some(str::from_utf8(&pair).ok()?.split(':').next()?.to_owned())
}

/// A publishable key stands for the secret key that ends as it does.
pub fn read_token(authorization: &str) -> Option<String> {
    let key = read_key(authorization)?;
    Some(match key.strip_prefix(PUBLISHABLE) {
        Some(end) => format!("sk_test_{end}"),
        None => key,
    })
}

pub fn admit(call: &Admission<'_>) -> Result<()> {
    let key = (call.header)("authorization").and_then(|it| read_key(&it));
    let key = key.unwrap_or_default();
    if key.contains("_live_") {
        return Err(Code::Unauthorized.because(
            "This key contains `_live_`, so it may be a real one. Invent one that starts with `sk_test_`.",
        ));
    }
    if !KEY_PREFIXES.iter().any(|it| key.starts_with(it)) {
        return Err(Code::Unauthorized.because(
            "Invalid API Key provided. Stripe's routes take any key that starts with `sk_test_`, \
             as in `Authorization: Bearer sk_test_123`.",
        ));
    }
    if (call.header)("stripe-account").is_some() {
        return Err(errors::missing("Stripe-Account", "Connect"));
    }
    let name = call.operation.map_or("", |it| it.name);
    let has_secret = call
        .arguments
        .text("client_secret")
        .is_some_and(|it| !it.is_empty());
    if !key.starts_with(PUBLISHABLE)
        || FOR_BROWSERS.contains(&name)
        || (has_secret && FOR_BROWSERS_WITH_THE_CLIENT_SECRET.contains(&name))
    {
        return Ok(());
    }
    let message = "This API call cannot be made with a publishable API key. Use the secret key, \
                   or for an intent its `client_secret`.";
    Err(errors::own(Code::Forbidden, message).member("code", "secret_key_required"))
}

/// Whether a text may be a live key or a card's number, wherever it was put.
pub fn is_private(name: &str, text: &str) -> bool {
    matches!(name.rsplit('[').next(), Some("number" | "number]"))
        || text.contains("k_live_")
        || card_digits(text).is_some_and(|digits| passes_luhn(&digits))
}

/// The digits of a text that is written as a card's number is.
pub fn card_digits(text: &str) -> Option<String> {
    let is_written_so = text
        .bytes()
        .all(|it| it.is_ascii_digit() || b" -+".contains(&it));
    let digits = is_written_so.then(|| text.replace([' ', '-', '+'], ""))?;
    (12..=19).contains(&digits.len()).then_some(digits)
}

pub fn passes_luhn(digits: &str) -> bool {
    let from_the_end = digits.chars().rev().filter_map(|it| it.to_digit(10));
    let weighted = from_the_end
        .zip([1, 2].into_iter().cycle())
        .map(|(digit, weight)| digit * weight);
    weighted.map(|it| it / 10 + it % 10).sum::<u32>() % 10 == 0
}
