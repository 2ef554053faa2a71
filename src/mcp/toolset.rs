//! The tools that one client sees. It can call no others.

use std::sync::Arc;

use crate::operation::dialect::Dialect;
use crate::operation::{Catalog, MAX_DOCUMENT, Operation};
use crate::primitives::error::{Error, Result};
use crate::primitives::text::excerpt;

/// Room for the JSON-RPC message around a tool's arguments, in bytes.
const ENVELOPE: usize = 64 << 10;

#[derive(Clone)]
pub struct Toolset {
    catalog: Arc<Catalog>,
    /// `None` stands for the controls.
    dialects: Vec<Option<&'static Dialect>>,
}

impl Toolset {
    /// Reads a query such as `tools=cleo,penny`. With none, the tools are the first dialect's.
    pub fn chosen_by(query: &str, catalog: &Arc<Catalog>) -> Result<Self> {
        let mut dialects = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if name != "tools" {
                let problem = "is not a query parameter here. Use `tools`";
                return Err(Error::invalid(excerpt(&name, 64), problem));
            }
            for word in value.split(',').filter(|word| !word.is_empty()) {
                dialects.push(dialect(word.trim(), catalog)?);
            }
        }
        if dialects.is_empty() {
            dialects.push(catalog.dialects.first().copied());
        }
        let catalog = Arc::clone(catalog);
        Ok(Self { catalog, dialects })
    }

    pub fn operations(&self) -> impl Iterator<Item = &Arc<Operation>> {
        let all = self.catalog.operations.iter();
        all.filter(|operation| self.dialects.contains(&operation.dialect))
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Operation>> {
        self.operations().find(|operation| operation.name == name)
    }

    /// In bytes.
    pub fn message_limit(&self) -> usize {
        let limits = self.operations().map(|operation| operation.body_limit());
        limits.max().unwrap_or(0).min(MAX_DOCUMENT) + ENVELOPE
    }
}

fn dialect(word: &str, catalog: &Catalog) -> Result<Option<&'static Dialect>> {
    let found = catalog.dialects.iter().find(|it| it.name == word);
    if found.is_some() || word == "sandbox" {
        return Ok(found.copied());
    }
    let names: Vec<_> = catalog.dialects.iter().map(|it| it.name).collect();
    let names = names.join(", ");
    let problem = format!("must be one or more of {names} and sandbox, with commas between");
    Err(Error::invalid("tools", problem))
}
