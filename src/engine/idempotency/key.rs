//! The key as a client sends it.

use super::{Policy, Scope};
use crate::primitives::error::{Error, Result};
use crate::primitives::words;

pub const HEADER: &str = "Idempotency-Key";

/// What stands for the header among an MCP tool's arguments.
pub const ARGUMENT: &str = "idempotencyKey";

words! {
    /// What an operation does with a key.
    pub enum KeyUse {
        /// A money write: it needs a key, and a failure that may have moved money is final.
        Required,
        Optional,
        /// Its answer holds a secret, which a replay would have to store.
        Refused,
        Ignored,
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub name: String,
    /// The operation that the key is confined to, or nothing if it covers the whole business.
    pub scope: &'static str,
}

impl Key {
    /// Reads the key out of every value that was `sent` in the header or argument `field`.
    pub fn parse(
        sent: &[Vec<u8>],
        field: &str,
        usage: KeyUse,
        policy: &Policy,
        operation: &'static str,
    ) -> Result<Option<Self>> {
        let refuse = |problem: &str| Err(Error::invalid(field, problem));
        let bytes = match (usage, sent) {
            (KeyUse::Ignored, _) | (KeyUse::Optional | KeyUse::Refused, []) => return Ok(None),
            (KeyUse::Required, []) => {
                return refuse(
                    "is required on a money write. Send a new one, such as a UUID, for each \
                     action, and the same one when you retry",
                );
            }
            (KeyUse::Refused, _) => {
                return refuse("is not accepted here, because a replay would repeat the secret");
            }
            (_, [bytes]) => bytes,
            (_, _) => return refuse("must be sent once"),
        };
        let Ok(text) = str::from_utf8(bytes) else {
            return refuse("must be UTF-8 text");
        };
        let name = unquote(text);
        let (length, longest) = (name.chars().count(), policy.longest_key);
        if name.trim().is_empty() {
            refuse("must not be empty")
        } else if length > longest {
            refuse(&format!(
                "must be at most {longest} characters, and has {length}"
            ))
        } else if name.contains(char::is_control) {
            refuse("must not hold a control character")
        } else {
            let scope = match policy.scope {
                Scope::Business => "",
                Scope::Operation => operation,
            };
            Ok(Some(Self { name, scope }))
        }
    }
}

/// The IETF draft sends a key as a quoted string, in which a backslash escapes the next character.
fn unquote(text: &str) -> String {
    let Some(inner) = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    else {
        return text.to_owned();
    };
    let mut characters = inner.chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next().or(Some('\\')),
        plain => Some(plain),
    })
    .collect()
}
