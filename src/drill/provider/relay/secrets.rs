//! Credentials, cookies, and card or account numbers: finding them in traffic, and hiding them.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use http::HeaderMap;
use serde_json::Value;
use uuid::fmt::Hyphenated;
use uuid::{Uuid, Variant};

use super::message;

const MASK: &str = "****";

/// A header or a field with one of these in its name holds a secret.
const SECRET_NAMES: [&str; 13] = [
    "auth",
    "cookie",
    "key",
    "token",
    "secret",
    "password",
    "signature",
    "credential",
    "number",
    "iban",
    "cvc",
    "cvv",
    "securitycode",
];

/// Hiding a shorter value would garble ordinary text.
const SHORTEST_HIDDEN: usize = 4;

/// A list or an object with a secret's name also holds plain words, such as a status.
const SHORTEST_NESTED: usize = 12;

/// A run of this many digits may be a card or an account number, anywhere but in a UUID.
const SHORTEST_NUMBER: usize = 8;

/// The values that have been seen in a secret place.
#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    pub fn learn(&mut self, values: impl IntoIterator<Item = String>) {
        self.0
            .extend(values.into_iter().filter(|it| it.len() >= SHORTEST_HIDDEN));
    }

    pub fn hide(&self, text: &str) -> String {
        let mut present: Vec<_> = self.0.iter().filter(|it| text.contains(*it)).collect();
        present.sort_by_key(|it| std::cmp::Reverse(it.len()));
        let text = present
            .into_iter()
            .fold(text.to_owned(), |text, secret| text.replace(secret, MASK));
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_api_key = |word: &str| looks_live(word) || word.contains("k_test_");
        let text = mask_runs(&text, is_word, is_api_key);
        let (mut shown, mut rest) = (String::new(), text.as_str());
        while let Some((before, uuid, after)) = split_at_uuid(rest) {
            shown.extend([&mask_numbers(before), uuid]);
            rest = after;
        }
        shown + &mask_numbers(rest)
    }
}

fn mask_numbers(text: &str) -> String {
    let text = mask_runs(
        text,
        |c| c.is_ascii_digit(),
        |run| run.len() >= SHORTEST_NUMBER,
    );
    // As a card is printed: `4242 4242 4242 4242`.
    let is_grouped = |run: &str| run.split([' ', '-']).filter(|it| it.len() >= 4).count() >= 3;
    mask_runs(
        &text,
        |c| c.is_ascii_digit() || " -".contains(c),
        is_grouped,
    )
}

/// The first UUID, with the text on each side. Its digits are there by chance. A number that is
/// only padded to that shape lacks the version and the variant.
fn split_at_uuid(text: &str) -> Option<(&str, &str, &str)> {
    let is_part = |c: char| c.is_ascii_alphanumeric();
    text.char_indices().find_map(|(start, _)| {
        let (before, rest) = text.split_at_checked(start)?;
        let (candidate, after) = rest.split_at_checked(Hyphenated::LENGTH)?;
        let stands_alone = !before.ends_with(is_part) && !after.starts_with(is_part);
        let uuid = Uuid::try_parse(candidate).ok().filter(|_| stands_alone)?;
        let is_generated =
            uuid.get_variant() == Variant::RFC4122 && (1..=7).contains(&uuid.get_version_num());
        is_generated.then_some((before, candidate, after))
    })
}

/// Masks each longest run of `is_part` characters that `is_secret`.
fn mask_runs(
    text: &str,
    is_part: impl Fn(char) -> bool,
    is_secret: impl Fn(&str) -> bool,
) -> String {
    let mask = |piece: &str| {
        let run = piece
            .trim_end_matches(|c| !is_part(c))
            .trim_matches([' ', '-']);
        if is_secret(run) {
            piece.replace(run, MASK)
        } else {
            piece.to_owned()
        }
    };
    text.split_inclusive(|c| !is_part(c)).map(mask).collect()
}

pub fn looks_live(credential: &str) -> bool {
    credential.contains("_live_") || credential.starts_with("live_")
}

fn is_secret_name(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(['_', '-'], "");
    let is_key = message::is_key_header(&name.to_ascii_lowercase());
    !is_key && SECRET_NAMES.iter().any(|it| letters.contains(it))
}

/// The secrets in a message's headers, each whole and in its parts.
pub fn in_headers(headers: &HeaderMap) -> Vec<String> {
    let mut found = Vec::new();
    for (name, value) in headers {
        let value = String::from_utf8_lossy(value.as_bytes());
        let name = name.as_str();
        if !message::is_key_header(name) {
            let words = value.split([' ', ';', ',', '=', ':', '"']);
            found.extend(words.filter(|it| looks_live(it)).map(str::to_owned));
        }
        // `Access-Control-Allow-Credentials: true` holds no credential.
        if !is_secret_name(name) || name.starts_with("access-control-") {
            continue;
        }
        // The rest are attributes, such as a path and a domain, which the report must still show.
        let value = match value.split_once(';') {
            Some((cookie, _)) if name == "set-cookie" => cookie,
            _ => &value,
        };
        let (scheme, rest) = value.split_once(' ').unwrap_or_default();
        if scheme.eq_ignore_ascii_case("basic") {
            let plain = BASE64_STANDARD_NO_PAD
                .decode(rest.trim().trim_end_matches('='))
                .unwrap_or_default();
            found.extend(
                String::from_utf8_lossy(&plain)
                    .split(':')
                    .map(str::to_owned),
            );
        }
        // The last of `Bearer x`, and the values of `a=x; b="y"`.
        let values = value
            .split([';', ','])
            .filter_map(|it| it.trim_end_matches('=').rsplit([' ', '=']).next());
        found.extend(values.map(|it| it.trim_matches('"').to_owned()));
        found.push(value.to_owned());
    }
    found
}

/// The secrets in a body or a query.
pub fn in_fields(fields: &Value) -> Vec<String> {
    match fields {
        Value::Array(items) => items.iter().flat_map(in_fields).collect(),
        Value::Object(members) => {
            let of_member = |(name, value): (&String, &Value)| match message::text(value) {
                Some(text) if is_secret_name(name) => vec![text],
                None if is_secret_name(name) => [long_texts(value), in_fields(value)].concat(),
                _ => in_fields(value),
            };
            members.iter().flat_map(of_member).collect()
        }
        _ => Vec::new(),
    }
}

fn long_texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(long_texts).collect(),
        Value::Object(members) => members.values().flat_map(long_texts).collect(),
        Value::String(text) if text.len() >= SHORTEST_NESTED => vec![text.clone()],
        _ => Vec::new(),
    }
}

/// The secrets in a query, still percent-encoded, as an error message quotes them.
pub fn in_encoded_pairs(text: &str) -> impl Iterator<Item = String> {
    let pairs = text.split('&').filter_map(|it| it.split_once('='));
    let secret = pairs.filter(|(name, _)| is_secret_name(name));
    secret.map(|(_, value)| value.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_credential_is_found_wherever_a_header_puts_it() {
        let basic = |plain| format!("Basic {}=", BASE64_STANDARD_NO_PAD.encode(plain));
        let is_live = |name: &'static str, value: &str| {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
            in_headers(&headers).iter().any(|it| looks_live(it))
        };
        for value in [
            "Bearer sk_live_1",
            "Bearer live_1",
            "Token token=\"live_1\"",
            "Hmac live_1 c2ln",
            &basic("sk_live_1:"),
            &basic("me:live_1"),
        ] {
            assert!(is_live("authorization", value), "{value}");
        }
        assert!(
            is_live("x-api-key", "live_1")
                && is_live("x-acme", "live_1")
                && is_live("cookie", "a=1; b=live_1")
        );
        assert!(
            !is_live("authorization", "Bearer sk_test_olive_1")
                && !is_live("idempotency-key", "go_live_1")
        );
    }

    #[test]
    fn a_cookies_attributes_and_cors_headers_are_no_secrets() {
        let headers = [
            ("set-cookie", "s=crumb; Path=/api; Domain=localhost"),
            ("access-control-allow-credentials", "true"),
        ];
        let headers = headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        let mut secrets = Secrets::default();
        secrets.learn(in_headers(&HeaderMap::from_iter(headers)));
        assert_eq!(
            secrets.hide("http://localhost/api/charges true crumb"),
            "http://localhost/api/charges true ****"
        );
    }

    #[test]
    fn a_uuid_stays_whole_and_shelters_no_number() {
        let uuid = "12345678-1234-4234-9234-a00123456789";
        let mut secrets = Secrets::default();
        for (text, shown) in [
            (
                format!("é bill-{uuid} {uuid}"),
                format!("é bill-{uuid} {uuid}"),
            ),
            (
                format!("4242-4242-4242-4242-{uuid}-987654321"),
                format!("****-{uuid}-****"),
            ),
            (format!("42424242{uuid}"), "****-****-a****".to_owned()),
            (
                "abcdefab-abcd-0abc-0abc-000123456789".to_owned(),
                "abcdefab-abcd-0abc-0abc-****".to_owned(),
            ),
        ] {
            assert_eq!(secrets.hide(&text), shown);
        }
        secrets.learn(["00123456789".to_owned()]);
        assert!(!secrets.hide(uuid).contains("00123456789"));
    }

    #[test]
    fn numbers_and_keys_are_hidden_though_they_were_never_sent() {
        let text = "paid 12500 on 2027-03-01 with 4242 4242 4242 4242, DE89370400440532013000, sk_test_abc.";
        assert_eq!(
            Secrets::default().hide(text),
            "paid 12500 on 2027-03-01 with ****, DE****, ****."
        );
    }
}
