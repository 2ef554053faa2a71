//! Where a business wants its events sent.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::signature::Secret;
use crate::engine::books::Books;
use crate::engine::records::{Filters, Meta, Record, record};
use crate::primitives::error::Result;
use crate::primitives::event_pattern;
use crate::primitives::id::Id;
use crate::primitives::schema;
use crate::primitives::time::{DAY, Timestamp};

pub const MAX_ENDPOINTS: u32 = 20;

/// How long after a rotation deliveries are signed with the old secret too.
const OVERLAP: Duration = DAY;

/// As stored. It is never an answer, because it holds the secrets.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Endpoint {
    pub shown: WebhookEndpoint,
    pub secret: Secret,
    /// Earlier secrets that still sign, each until its time.
    pub retiring: Vec<(Secret, Timestamp)>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct WebhookEndpoint {
    #[serde(flatten)]
    pub meta: Meta<Endpoint>,
    pub url: Target,
    /// Event types, or patterns such as `payment.*`.
    pub events: Vec<String>,
    pub enabled: bool,
}

record! {
    Endpoint in "webhook_endpoints",
    name: "webhook_endpoint",
    id: shown.meta.id,
    created: shown.meta.created_at,
    updated: shown.meta.updated_at,
}

impl Endpoint {
    pub async fn all(books: &mut Books) -> Result<Vec<Self>> {
        books.all(Filters::default(), MAX_ENDPOINTS.into()).await
    }

    pub fn wants(&self, kind: &str) -> bool {
        let covers = |pattern: &String| event_pattern::covers(pattern, kind);
        self.shown.enabled && self.shown.events.iter().any(covers)
    }

    pub fn rotate(&mut self, now: Timestamp) {
        /// Bounds the signature header, however often a test rotates.
        const MAX_RETIRING: usize = 4;
        let old = std::mem::replace(&mut self.secret, Secret::generate());
        self.retiring.insert(0, (old, now + OVERLAP));
        self.retiring.truncate(MAX_RETIRING);
    }

    pub fn signing_secrets(&self, now: Timestamp) -> Vec<Secret> {
        let retiring = self.retiring.iter().filter(|&&(_, until)| now < until);
        let secrets = [&self.secret]
            .into_iter()
            .chain(retiring.map(|(secret, _)| secret));
        secrets.cloned().collect()
    }

    /// Stores a change. A disabled endpoint loses what was waiting for it.
    pub async fn save(&mut self, books: &mut Books) -> Result<()> {
        self.shown.meta.touch(books.now());
        books.update(self)?;
        if !self.shown.enabled {
            super::delivery::abandon_all(books, self.id()).await?;
        }
        Ok(())
    }
}

/// An endpoint's `url`, kept as it was written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Target {
    Inbox(String),
    Http { url: Url, written: String },
}

schema!(Target, {
    "type": "string",
    "description": "An http or https URL, or `inbox:NAME` for the built-in inbox.",
    "examples": ["inbox:app"]
});

impl TryFrom<String> for Target {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        if let Some(name) = written.strip_prefix("inbox:") {
            let is_plain = name
                .bytes()
                .all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
            if !is_plain || !(1..=64).contains(&name.len()) {
                return Err("must name its inbox with 1 to 64 letters, digits, `-` or `_`");
            }
            return Ok(Self::Inbox(name.to_owned()));
        }
        match Url::parse(&written) {
            Ok(url) if ["http", "https"].contains(&url.scheme()) => Ok(Self::Http { url, written }),
            _ => Err("must be an http or https URL, or inbox:NAME"),
        }
    }
}

impl From<Target> for String {
    fn from(target: Target) -> Self {
        match target {
            Target::Inbox(name) => format!("inbox:{name}"),
            Target::Http { written, .. } => written,
        }
    }
}
