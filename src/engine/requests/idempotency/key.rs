//! The key as a client sends it.

use super::Policy;
use crate::primitives::error::{Error, Result};
use crate::primitives::string_enum;

/// What stands for the header among an MCP tool's arguments.
pub const ARGUMENT: &str = "idempotencyKey";

string_enum! {
    /// What an operation does with a key.
    pub enum KeyUse {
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
    /// See [`Policy::scope_of`].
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
            let scope = policy.scope_of(operation);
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::requests::idempotency::Scope;
    use crate::primitives::error::Code;

    const HEADER: &str = "Idempotency-Key";

    const POLICY: Policy = Policy {
        longest_key: 8,
        scope: Scope::Operation,
        mismatch: Code::IdempotencyConflict,
        stores_failure: |_| false,
        failure_frees_key: false,
        retention: None,
        unconfirmed: None,
        about_key: "",
    };

    fn parse(sent: impl Into<Vec<u8>>) -> Result<String> {
        let key = Key::parse(&[sent.into()], HEADER, KeyUse::Required, &POLICY, "pay")?;
        Ok(key.unwrap().name)
    }

    proptest! {
        #![proptest_config(crate::primitives::seeded::config())]

        #[test]
        fn any_bytes_are_a_key_that_is_safe_to_store_or_a_400(
            sent in prop_oneof![
                prop::collection::vec(any::<u8>(), 0..12),
                r#"["\\ aé\x00\n]{0,12}"#.prop_map(String::into_bytes),
            ],
        ) {
            match parse(sent) {
                Ok(name) => {
                    prop_assert!((1..=8).contains(&name.chars().count()));
                    prop_assert!(!name.contains(char::is_control) && !name.trim().is_empty());
                }
                Err(error) => prop_assert_eq!((error.status, &*error.details[0].field), (400, HEADER)),
            }
        }

        #[test]
        fn a_bare_key_is_kept_as_sent_and_measured_in_characters(name in r"[a-zA-Z0-9é💸\\-]{1,12}") {
            let fits = name.chars().count() <= 8;
            prop_assert_eq!(parse(name.as_str()).ok(), fits.then_some(name));
        }

        #[test]
        fn quoting_gives_back_the_key_and_adds_nothing_to_its_length(name in r#"[a"\\][aé "\\]{0,7}"#) {
            let quoted = format!(r#""{}""#, name.replace('\\', r"\\").replace('"', r#"\""#));
            prop_assert_eq!(parse(quoted)?, name);
        }
    }
}
