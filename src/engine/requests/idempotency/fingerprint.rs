//! What makes two requests the same request.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::primitives::text::excerpt;

/// Bounds what a key stores. The digest of the whole still covers the fields past it.
const MAX_NAMED_FIELDS: usize = 32;

/// Digests only, so that no account number is stored as text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fingerprint {
    digest: String,
    /// The method and path, or the tool.
    target: String,
    /// A short digest of each field, to name the ones that differ.
    fields: BTreeMap<String, String>,
    /// The digest that release 0.1 would have stored for this request, where that differs.
    #[serde(skip)]
    former_digest: Option<String>,
}

impl Fingerprint {
    /// `body` has already lost the nulls that count as left out.
    pub fn of_json(target: &str, body: &Value) -> Self {
        let mut fields = BTreeMap::new();
        name_fields(body, "", &mut fields);
        let mut hash = Sha256::new_with_prefix(target).chain_update(b"\0json");
        absorb(&mut hash, body);
        Self::new(target, hash, fields)
    }

    /// For a body that is not JSON: its refusal is stored too.
    pub fn of_bytes(target: &str, body: &[u8]) -> Self {
        let hash = Sha256::new_with_prefix(target).chain_update(b"\0bytes");
        Self::new(target, hash.chain_update(body), BTreeMap::new())
    }

    fn new(target: &str, hash: Sha256, fields: BTreeMap<String, String>) -> Self {
        Self {
            digest: shortened(hash, 16),
            target: excerpt(target, 200),
            fields,
            former_digest: None,
        }
    }

    pub fn also_matching(self, former: Self) -> Self {
        Self {
            former_digest: Some(former.digest),
            ..self
        }
    }

    pub fn matches(&self, other: &Self) -> bool {
        let was = |one: &Self, stored: &Self| one.former_digest.as_ref() == Some(&stored.digest);
        self.digest == other.digest || was(self, other) || was(other, self)
    }

    /// Where this request went, if `other` went somewhere else.
    pub fn other_target(&self, other: &Self) -> Option<&str> {
        (self.target != other.target).then_some(&self.target)
    }

    pub fn differing_fields<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a str> {
        let names = self.fields.keys().chain(other.fields.keys());
        names
            .filter(|&name| self.fields.get(name) != other.fields.get(name))
            .map(String::as_str)
            .collect()
    }
}

/// Feeds the hash a form of `value` in which only the order of members is lost.
fn absorb(hash: &mut Sha256, value: &Value) {
    match value {
        Value::Object(members) => {
            hash.update(b"{");
            for (name, member) in members.iter().collect::<BTreeMap<_, _>>() {
                absorb_text(hash, b"m", name);
                absorb(hash, member);
            }
            hash.update(b"}");
        }
        Value::Array(items) => {
            hash.update(b"[");
            for item in items {
                absorb(hash, item);
            }
            hash.update(b"]");
        }
        Value::String(text) => absorb_text(hash, b"s", text),
        scalar => absorb_text(hash, b"v", &scalar.to_string()),
    }
}

fn absorb_text(hash: &mut Sha256, tag: &[u8], text: &str) {
    hash.update(tag);
    hash.update((text.len() as u64).to_be_bytes());
    hash.update(text);
}

fn name_fields(value: &Value, path: &str, fields: &mut BTreeMap<String, String>) {
    if fields.len() == MAX_NAMED_FIELDS {
        return;
    }
    if let Value::Object(members) = value {
        let dot = if path.is_empty() { "" } else { "." };
        for (name, member) in members {
            name_fields(member, &excerpt(&[path, dot, name].concat(), 64), fields);
        }
    } else if !path.is_empty() {
        let mut hash = Sha256::new();
        absorb(&mut hash, value);
        // A collision would only leave a field out of a message.
        fields.insert(path.to_owned(), shortened(hash, 3));
    }
}

fn shortened(hash: Sha256, bytes: usize) -> String {
    hex::encode(hash.finalize().get(..bytes).unwrap_or_default())
}
