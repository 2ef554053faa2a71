//! The tools that one client sees. It can call no others.

use std::sync::Arc;

use strum::VariantArray;

use crate::operation::{Catalog, Dialect, Operation};
use crate::primitives::error::{Error, Result};
use crate::primitives::text::excerpt;

/// Room for the JSON-RPC message around a tool's arguments, in bytes.
const ENVELOPE: usize = 64 << 10;

#[derive(Clone)]
pub struct Toolset {
    catalog: Arc<Catalog>,
    dialects: Vec<Dialect>,
}

impl Toolset {
    /// Reads a query such as `tools=cleo,penny`. With none, the tools are Cleo's.
    pub fn chosen_by(query: &str, catalog: &Arc<Catalog>) -> Result<Self> {
        let mut dialects = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if name != "tools" {
                let problem = "is not a query parameter here. Use `tools`";
                return Err(Error::invalid(excerpt(&name, 64), problem));
            }
            for word in value.split(',').filter(|word| !word.is_empty()) {
                dialects.push(dialect(word.trim())?);
            }
        }
        if dialects.is_empty() {
            dialects.push(Dialect::Cleo);
        }
        let catalog = Arc::clone(catalog);
        Ok(Self { catalog, dialects })
    }

    pub fn operations(&self) -> impl Iterator<Item = &Arc<Operation>> {
        let all = self.catalog.operations.iter();
        all.filter(|operation| self.dialects.contains(&operation.api.dialect))
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Operation>> {
        self.operations().find(|operation| operation.name == name)
    }

    /// In bytes.
    pub fn message_limit(&self) -> usize {
        let limits = self.operations().map(|operation| operation.body_limit());
        limits.max().unwrap_or(0) + ENVELOPE
    }
}

fn dialect(word: &str) -> Result<Dialect> {
    let found = Dialect::VARIANTS.iter().find(|it| it.to_string() == word);
    let problem = "must be one or more of cleo, penny and sandbox, with commas between";
    found
        .copied()
        .ok_or_else(|| Error::invalid("tools", problem))
}
