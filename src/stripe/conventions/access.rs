//! API keys, and the texts that must never be kept.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::operation::dialect::Admission;
use crate::stripe::prelude::*;

pub const KEY_PREFIXES: &[&str] = &["sk_test_", "rk_test_", "pk_test_"];

/// What a publishable key may call, and what it may with an intent's client secret.
const PUBLIC: &str = "stripe_create_payment_method stripe_create_token";
const WITH_THE_SECRET: &str = "stripe_get_payment_intent stripe_confirm_payment_intent \
                               stripe_get_setup_intent stripe_confirm_setup_intent";

/// A bearer token, or the user's name in Basic authentication.
fn read_key(authorization: &str) -> Option<String> {
    let (scheme, rest) = authorization.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("basic") {
        let pair = BASE64_STANDARD.decode(rest.trim()).ok()?;
        return Some(str::from_utf8(&pair).ok()?.split(':').next()?.to_owned());
    }
    Some(rest.trim().to_owned()).filter(|_| scheme.eq_ignore_ascii_case("bearer"))
}

/// A publishable key stands for the secret key that ends as it does.
pub fn read_token(authorization: &str) -> Option<String> {
    let key = read_key(authorization)?;
    let end = key.strip_prefix("pk_test_");
    Some(end.map(|end| format!("sk_test_{end}")).unwrap_or(key))
}

pub fn publishable_key_of(secret_key: &str) -> Option<String> {
    Some(["pk_test_", secret_key.strip_prefix("sk_test_")?].concat())
}

pub fn admit(call: &Admission<'_>) -> Result<()> {
    let key = (call.header)("authorization").and_then(|it| read_key(&it));
    let key = key.unwrap_or_default();
    refusals::LIVE_KEY.when(key.contains("_live_"))?;
    refusals::OTHER_KEY.when(!KEY_PREFIXES.iter().any(|it| key.starts_with(it)))?;
    if (call.header)("stripe-account").is_some_and(|it| it != crate::stripe::account::ID) {
        return Err(errors::lacking("Stripe-Account", "Connect"));
    }
    let name = call.operation.map_or("", |it| it.name);
    let has_secret = !call.arguments.string("client_secret").is_empty();
    let is_public = is_among(PUBLIC, name) || (has_secret && is_among(WITH_THE_SECRET, name));
    refusals::PUBLISHABLE_KEY.when(key.starts_with("pk_") && !is_public)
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
        .chars()
        .all(|it| it.is_ascii_digit() || " -+".contains(it));
    let digits = is_written_so.then(|| text.replace([' ', '-', '+'], ""))?;
    (12..=19).contains(&digits.len()).then_some(digits)
}

pub fn passes_luhn(digits: &str) -> bool {
    let from_the_end = digits.chars().rev().filter_map(|it| it.to_digit(10));
    let weighted = from_the_end.zip(0..).map(|(it, place)| it << (place % 2));
    weighted.map(|it| it / 10 + it % 10).sum::<u32>() % 10 == 0
}
