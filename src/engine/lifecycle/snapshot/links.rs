//! Stored links name a server and a business. In a snapshot they name stand-ins for both.

use crate::engine::business::BusinessId;
use crate::engine::lifecycle::fork::Rewrite;

const BUSINESS: BusinessId = BusinessId(i64::MAX);
const SERVER: &str = "http://playmoney.invalid";

/// What makes the stored links lead somewhere else.
#[derive(Clone)]
pub struct Links {
    rewrites: Vec<Rewrite>,
    server: String,
}

impl Links {
    pub fn for_export(
        business: BusinessId,
        rewrites: impl Fn(BusinessId, BusinessId) -> Vec<Rewrite>,
    ) -> Self {
        Self {
            rewrites: rewrites(business, BUSINESS),
            server: SERVER.to_owned(),
        }
    }

    /// `server` is where the caller reaches this one.
    pub fn for_restore(
        server: &str,
        business: BusinessId,
        rewrites: impl Fn(BusinessId, BusinessId) -> Vec<Rewrite>,
    ) -> Self {
        Self {
            rewrites: rewrites(BUSINESS, business),
            server: server.to_owned(),
        }
    }

    pub(super) fn apply(&self, table: &str, column: &str, text: String) -> String {
        let for_it = self
            .rewrites
            .iter()
            .filter(|it| (it.table, it.column) == (table, column));
        for_it.fold(text, |text, it| self.rewrite(it, &text))
    }

    fn rewrite(&self, Rewrite { from, to, .. }: &Rewrite, text: &str) -> String {
        let (mut rewritten, mut rest) = (String::with_capacity(text.len()), text);
        while let Some((before, after)) = rest.split_once(from) {
            match without_server(before).filter(|_| from.starts_with('/')) {
                Some(start) => rewritten.extend([start, &self.server, to]),
                None => rewritten.extend([before, to]),
            }
            rest = after;
        }
        rewritten + rest
    }
}

/// The text up to the base URL that it ends in, if it ends in one.
fn without_server(text: &str) -> Option<&str> {
    let start = text.rfind("http://").max(text.rfind("https://"))?;
    let (before, url) = text.split_at(start);
    (!url.contains(['"', ' '])).then_some(before)
}
