//! Text from users.

use serde::{Deserialize, Serialize};

use super::schema;

/// The longest text in any field, in characters.
pub const MAX_TEXT: usize = 2_000;

/// Text with something in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

schema!(Name, {"type": "string", "minLength": 1, "maxLength": MAX_TEXT, "pattern": "\\S"});

impl Name {
    /// For the names that the server itself gives.
    pub fn given(text: &'static str) -> Self {
        Self(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.trim().is_empty() {
            return Err("must not be blank");
        }
        Ok(Self(text))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Email(String);

schema!(Email, {"type": "string", "format": "email", "maxLength": 254, "examples": ["ap@acme.example"]});

impl Email {
    /// The same for every way to capitalize the address.
    pub fn folded(&self) -> String {
        self.0.to_lowercase()
    }
}

impl TryFrom<String> for Email {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_word = |part: &str| {
            !part.is_empty() && !part.contains(|c: char| c == '@' || c.is_whitespace())
        };
        match text.split_once('@') {
            Some((user, domain)) if is_word(user) && is_word(domain) && text.len() <= 254 => {
                Ok(Self(text))
            }
            _ => Err("must be an email address of at most 254 characters, such as ap@acme.example"),
        }
    }
}

/// The start of a text, for a message that quotes it.
pub fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", text.get(..end).unwrap_or_default()),
        None => text.to_owned(),
    }
}

/// `1 payment`, `2 payments`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Text that a client chose, with nothing left in it that a terminal or an XML parser acts on.
pub fn without_control_characters(text: &str) -> String {
    let is_harmful = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_harmful, "")
}

/// One word of a shell command.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=@%+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
