//! Everything in which one vendor's API differs from another's, as one description.
//!
//! Each dialect's folder defines a [`Dialect`]. All other code consults it, and never asks which
//! dialect it is.

mod advice;
mod movements;
mod wire;

pub use self::advice::Advice;
pub use self::movements::{Buyers, Crowd, Funding, Mishap, Movements, OtherSide};
pub use self::wire::{Admission, MissingRoutes, Wire};
use super::Catalog;
use crate::engine::books::Opener;
use crate::engine::business::BusinessId;
use crate::engine::lifecycle::fork::Rewrite;
use crate::engine::requests::idempotency::Policy;
use crate::engine::webhooks::format::WebhookFormat;

pub struct Dialect {
    /// Where a user names it, as in `/mcp?tools=cleo`.
    pub name: &'static str,
    /// In a sentence.
    pub title: &'static str,
    /// Adds its operations, events and jobs.
    pub register: fn(&mut Catalog),
    pub open: Opener,
    /// How its own tokens start. For such a token, it wins a path that another dialect has too.
    /// The first is that of a new one.
    pub token_prefixes: &'static [&'static str],
    /// The variables in which its users keep their token and their webhooks' secret.
    pub variables: fn(token: &str, secret: &str) -> Vec<(&'static str, String)>,
    /// What may stand in a path before a collection's name, the longest first.
    pub path_prefixes: &'static [&'static str],
    /// Where its stored data holds links that name the business, and what a fork puts there.
    pub link_rewrites: fn(original: BusinessId, copy: BusinessId) -> Vec<Rewrite>,
    pub wire: Wire,
    pub keys: Policy,
    pub webhooks: WebhookFormat,
    pub lists: Lists,
    pub movements: Movements,
    pub advice: Advice,
}

/// How to page through a list, and tell its items apart.
#[derive(Clone, Copy)]
pub struct Lists {
    /// The query's field that takes a cursor.
    pub cursor: &'static str,
    /// The cursor that follows a page.
    pub next_cursor: fn(page: &serde_json::Value) -> Option<&str>,
    /// The field that holds the id of a resource of this kind.
    pub id_field: fn(&str) -> String,
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
