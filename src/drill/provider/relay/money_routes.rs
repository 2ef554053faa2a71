//! Compares the routes that `--money` names with the writes of a clean run.

use anyhow::bail;

use crate::drill::options::program_name;
use crate::history::{Call, History, Route};
use crate::primitives::text::{counted, quoted};

const MONEY_WORDS: [&str; 9] = [
    "charge",
    "pay",
    "transfer",
    "refund",
    "capture",
    "withdraw",
    "deposit",
    "order",
    "transaction",
];

/// Lists the writes of a clean run, and the command that drills those that look like money.
pub fn suggest(history: &History, shell_words: &str) -> String {
    let writes = unnamed_writes(history);
    if writes.is_empty() {
        return "the command made no write, so there is nothing to drill.".to_owned();
    }
    let is_any_likely = writes.iter().any(|(route, _)| looks_like_money(route));
    let chosen = writes
        .iter()
        .filter(|(route, _)| looks_like_money(route) || !is_any_likely);
    let flags: Vec<_> = chosen
        .map(|(route, _)| format!("--money {}", quoted(&route.to_string())))
        .collect();
    let lines: Vec<_> = writes
        .iter()
        .map(|(route, count)| format!("  {route}  ({})", counted(*count, "call")))
        .collect();
    format!(
        "say which routes move money. With no fault, the command made these writes:\n{}\n\
         Check the routes in this command, and run it:\n  {} drill {} {shell_words}",
        lines.join("\n"),
        program_name(),
        flags.join(" "),
    )
}

/// An unused route may be one that the client falls back on. Beside a write that looks like money
/// and has no `--money`, it is more likely a typo, which would let that write pass unseen.
pub fn check_for_typos(named: &[Route], history: &History) -> anyhow::Result<()> {
    let mut writes = unnamed_writes(history).into_iter();
    let overlooked = writes.find(|(route, _)| looks_like_money(route));
    if let Some((unused, (overlooked, _))) = unused(named, history).next().zip(overlooked) {
        bail!(
            "--money '{unused}' fits no call of the command's, and no --money names its \
             {overlooked}. Correct that route, or leave it out."
        );
    }
    Ok(())
}

/// For the report's list of what was not tried.
pub fn not_tried(named: &[Route], history: &History) -> Vec<String> {
    let unused = unused(named, history).map(|it| format!("{it} (no clean run calls it)"));
    let unnamed = unnamed_writes(history).into_iter();
    let unnamed = unnamed.map(|(it, _)| format!("{it} (no --money names it)"));
    unused.chain(unnamed).collect()
}

fn unused<'a>(named: &'a [Route], history: &History) -> impl Iterator<Item = &'a Route> {
    let is_unused = |route: &&Route| !history.calls().any(|it| it.route == **route);
    named.iter().filter(is_unused)
}

/// Each route with its number of calls, in the order of their first calls.
fn unnamed_writes(history: &History) -> Vec<(&Route, usize)> {
    let is_write = |call: &&Call| !["GET", "HEAD", "OPTIONS"].contains(&&*call.route.method);
    let mut writes: Vec<(&Route, usize)> = Vec::new();
    for call in history
        .calls()
        .filter(is_write)
        .filter(|it| it.money.is_none())
    {
        match writes.iter_mut().find(|(known, _)| **known == call.route) {
            Some((_, count)) => *count += 1,
            None => writes.push((&call.route, 1)),
        }
    }
    writes
}

fn looks_like_money(route: &Route) -> bool {
    let path = route.template.to_lowercase();
    !path.contains("method") && MONEY_WORDS.iter().any(|word| path.contains(word))
}
