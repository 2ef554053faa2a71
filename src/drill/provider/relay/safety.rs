//! Signs of real money, and what a report may show of the traffic.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use actix_web::web::Bytes;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::body::{Body, named_words};

fn looks_live(credential: &str) -> bool {
    credential.contains("_live_") || credential.starts_with("live_")
}

/// In any header, or in a field that is named like a credential. An idempotency key is none.
pub fn has_live_credential(request: &http::Request<Bytes>, body: &Body<'_>) -> bool {
    let mut headers = request
        .headers()
        .iter()
        .filter(|(name, _)| !name.as_str().contains("idempoten"));
    let is_live = |(name, word): (&str, &str)| {
        let basic = name
            .eq_ignore_ascii_case("basic")
            .then(|| BASE64_STANDARD_NO_PAD.decode(word));
        let plain = basic.and_then(Result::ok).unwrap_or_default();
        looks_live(word) || String::from_utf8_lossy(&plain).split(':').any(looks_live)
    };
    let is_credential = |name: String| {
        !name.contains("idempoten")
            && ["key", "token", "secret", "password", "auth"]
                .iter()
                .any(|it| name.contains(it))
    };
    let mut fields = named_words(&body.0).chain(named_words(request.uri().query().unwrap_or("")));
    headers.any(|(_, value)| named_words(&String::from_utf8_lossy(value.as_bytes())).any(is_live))
        || fields.any(|(name, word)| looks_live(word) && is_credential(name.to_lowercase()))
}

/// The field by which an answer says that it is live. A common name counts only at the top, or in
/// its only object.
pub fn live_mark(answer: &Body<'_>) -> Option<String> {
    const COMMON: [(&str, &str); 8] = [
        ("live", "true"),
        ("mode", "live"),
        ("environment", "live"),
        ("environment", "production"),
        ("sandbox", "false"),
        ("test", "false"),
        ("test_mode", "false"),
        ("testmode", "false"),
    ];
    let is_mark = |&(name, word): &(&str, &str)| {
        word == "true"
            && matches!(
                name,
                "livemode" | "live_mode" | "liveMode" | "is_live" | "isLive"
            )
    };
    // One with an id of its own is no wrapper, and its only object may be the user's metadata.
    let inner = answer
        .at("/id")
        .is_none()
        .then(|| answer.only_object())
        .flatten();
    let is_there = |(name, value): &(&str, &str)| {
        inner
            .iter()
            .chain([answer])
            .any(|it| it.at(&format!("/{name}")).is_some_and(|it| it == *value))
    };
    let (name, value) = named_words(&answer.0)
        .find(is_mark)
        .or(COMMON.into_iter().find(is_there))?;
    Some(format!("{name}: {value}"))
}

/// Hides what may be a card or an account number, or an API key. Texts that differ still differ
/// afterwards, and equal ones are equal, so this changes no verdict.
pub fn masked(text: &str) -> String {
    /// Keyed at random, so that a short account number cannot be found from its hash.
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    let runs = || text.split(|c: char| !c.is_ascii_digit());
    let is_grouped = |it: &str| {
        it.split([' ', '-', '.'])
            .filter(|group| group.len() >= 4)
            .count()
            >= 3
    };
    let has_a_number = runs().any(|it| it.len() >= 8)
        || text
            .split(|c: char| !c.is_ascii_digit() && !" -.".contains(c))
            .any(is_grouped);
    if has_a_number || looks_live(text) || text.contains("k_test_") {
        format!("****#{:08x}", HASHER.hash_one(text) >> 32)
    } else {
        text.to_owned()
    }
}
