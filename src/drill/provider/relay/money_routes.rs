//! Compares the routes that a table or `--money` names with the writes of a clean run.

use anyhow::bail;

use super::context::Shared;
use super::{Relays, apis};
use crate::history::{History, Route};
use crate::primitives::text::quoted;

#[rustfmt::skip]
const MONEY_WORDS: [&str; 9] = ["charge", "pay", "transfer", "refund", "capture", "withdraw", "deposit", "order", "transaction"];

impl Shared {
    fn is_unnamed_write(&self, route: &Route) -> bool {
        let path = [self.upstream.base_path(), &route.template].concat();
        !["GET", "HEAD", "OPTIONS"].contains(&&*route.method)
            && !self.money_routes.contains(route)
            && self.api().route(&route.method, &path).is_none()
    }

    /// Whether a client may be falling back on another way to pay, whose movements we cannot count.
    pub fn is_unexpected_write(&self, route: &Route) -> bool {
        let is_new = self
            .usual_writes
            .get()
            .is_some_and(|it| !it.contains(route));
        is_new && self.is_unnamed_write(route) && looks_like_money(route)
    }
}

impl Relays {
    /// Takes the first run for the usual. It fails unless it is known which of its writes move money.
    pub fn check_routes(&self, history: &History) -> anyhow::Result<()> {
        let writes = self.unnamed_writes(history);
        self.shared.api.get_or_init(|| &apis::UNKNOWN);
        self.shared
            .usual_writes
            .get_or_init(|| writes.iter().copied().cloned().collect());
        let likely: Vec<_> = writes
            .iter()
            .copied()
            .filter(|it| looks_like_money(it))
            .collect();
        if self.shared.money_routes.is_empty() && self.api_name().is_none() && !writes.is_empty() {
            let chosen = if likely.is_empty() { &writes } else { &likely };
            let flags: Vec<_> = chosen
                .iter()
                .map(|it| format!("--money {}", quoted(&it.to_string())))
                .collect();
            let lines: Vec<_> = writes.iter().map(ToString::to_string).collect();
            let (flags, lines) = (flags.join(" "), lines.join("\n  "));
            bail!(
                "the upstream is no provider that we know, so say which routes move money. With no \
                 fault, the command made these writes:\n  {lines}\nCheck these options, and add them:\n  {flags}"
            );
        }
        // An unused route may be one that the client falls back on. Beside a write that looks like
        // money, it is more likely a typo, which would let that write pass unseen.
        if let Some((unused, overlooked)) = self.unused(history).next().zip(likely.first()) {
            bail!(
                "--money '{unused}' fits no call of the command's, and no --money names its \
                 {overlooked}. Correct that route, or leave it out."
            );
        }
        Ok(())
    }

    /// For the report's list of what was not tried.
    pub fn routes_not_tried(&self, history: &History) -> Vec<String> {
        let unused = self
            .unused(history)
            .map(|it| format!("{it} (no clean run calls it)"));
        let unnamed = self.unnamed_writes(history).into_iter();
        unused
            .chain(unnamed.map(|it| format!("{it} (no --money names it)")))
            .collect()
    }

    fn unused(&self, history: &History) -> impl Iterator<Item = &Route> {
        let is_unused = |route: &&Route| !history.calls().any(|it| it.route == **route);
        self.shared.money_routes.iter().filter(is_unused)
    }

    /// In the order of their first calls.
    fn unnamed_writes<'a>(&self, history: &'a History) -> Vec<&'a Route> {
        let mut writes = Vec::new();
        for route in history.calls().map(|it| &it.route) {
            if self.shared.is_unnamed_write(route) && !writes.contains(&route) {
                writes.push(route);
            }
        }
        writes
    }
}

fn looks_like_money(route: &Route) -> bool {
    let path = route.template.to_lowercase();
    !["method", "search", "list", "query"]
        .iter()
        .any(|word| path.contains(word))
        && MONEY_WORDS.iter().any(|word| path.contains(word))
}
