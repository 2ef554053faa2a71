//! Signing, as the Standard Webhooks specification sets it out.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::engine::system;
use crate::primitives::schema;
use crate::primitives::time::Timestamp;

pub const SECRET_PREFIX: &str = "whsec_";

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Secret(Vec<u8>);

schema!(Secret, {"type": "string", "pattern": "^whsec_[A-Za-z0-9+/]+=*$"});

impl Secret {
    pub fn generate() -> Self {
        Self(
            [
                system::entropy().to_be_bytes(),
                system::entropy().to_be_bytes(),
            ]
            .concat(),
        )
    }

    /// One of letters and digits alone, for an API whose verifiers use its text as the key.
    pub fn generate_plain() -> Self {
        let text = [(); 2]
            .map(|()| format!("{:016x}", system::entropy() >> 64))
            .concat();
        Self(
            BASE64_STANDARD
                .decode(text)
                .unwrap_or_else(|_| Self::generate().0),
        )
    }

    /// The secret without its prefix.
    pub fn encoded(&self) -> String {
        BASE64_STANDARD.encode(&self.0)
    }

    fn sign(&self, content: &str) -> Option<String> {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0)
            .ok()?
            .chain_update(content);
        Some(format!(
            "v1,{}",
            BASE64_STANDARD.encode(mac.finalize().into_bytes())
        ))
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{SECRET_PREFIX}…")
    }
}

impl From<Secret> for String {
    fn from(secret: Secret) -> Self {
        format!("{SECRET_PREFIX}{}", secret.encoded())
    }
}

impl TryFrom<String> for Secret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = text
            .strip_prefix(SECRET_PREFIX)
            .and_then(|rest| BASE64_STANDARD.decode(rest).ok());
        bytes
            .filter(|bytes| (24..=64).contains(&bytes.len()))
            .map(Self)
            .ok_or("must be whsec_ and then 24 to 64 bytes in base64")
    }
}

/// Takes these secrets out of a text, and whatever else looks like one, or like the start of one.
pub fn hide(text: &str, secrets: &[Secret]) -> String {
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let without = |text: String, secret: &Secret| text.replace(&secret.encoded(), "…");
    let mut parts = text.split(SECRET_PREFIX);
    let mut hidden = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        hidden.extend([SECRET_PREFIX, "…", part.trim_start_matches(is_base64)]);
    }
    secrets.iter().fold(hidden, without)
}

/// The headers of one attempt. The timestamp is wall time, which is what verifiers compare with.
pub fn headers(
    id: &str,
    body: &str,
    secrets: &[Secret],
    wall: Timestamp,
) -> BTreeMap<String, String> {
    let seconds = wall.millis() / 1000;
    let content = format!("{id}.{seconds}.{body}");
    let signatures: Vec<_> = secrets
        .iter()
        .filter_map(|secret| secret.sign(&content))
        .collect();
    let headers = [
        ("content-type", "application/json".to_owned()),
        ("user-agent", "playmoney".to_owned()),
        ("webhook-id", id.to_owned()),
        ("webhook-timestamp", seconds.to_string()),
        ("webhook-signature", signatures.join(" ")),
    ];
    headers
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_whole_bare_or_cut_short() {
        let secret = Secret::generate();
        let (whole, bare) = (String::from(secret.clone()), secret.encoded());
        let page = format!("tried '{whole}', then {bare}, then {}", &whole[..40]);
        assert_eq!(
            hide(&page, &[secret]),
            "tried 'whsec_…', then …, then whsec_…"
        );
    }

    #[test]
    fn debug_output_shows_no_secret() {
        assert_eq!(format!("{:?}", Secret::generate()), "whsec_…");
    }
}
