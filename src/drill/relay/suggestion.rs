//! What to tell someone who has not yet said which of an upstream's routes move money.

use crate::audit::text::quoted;
use crate::drill::call::Call;
use crate::primitives::text::counted;

/// Lists the writes among `calls`, and the command that drills those that look like money.
pub fn suggest_routes(calls: &[Call], shell_words: &str) -> String {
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
    let mut writes: Vec<(String, usize)> = Vec::new();
    for call in calls
        .iter()
        .filter(|it| !["GET", "HEAD", "OPTIONS"].contains(&&*it.route.method))
    {
        let route = call.route.to_string();
        match writes.iter_mut().find(|(known, _)| *known == route) {
            Some((_, count)) => *count += 1,
            None => writes.push((route, 1)),
        }
    }
    if writes.is_empty() {
        return "the command made no write, so there is nothing to drill.".to_owned();
    }
    let is_likely = |route: &str| {
        let route = route.to_lowercase();
        !route.contains("method") && MONEY_WORDS.iter().any(|word| route.contains(word))
    };
    let is_any_likely = writes.iter().any(|(route, _)| is_likely(route));
    let chosen = writes
        .iter()
        .filter(|(route, _)| is_likely(route) || !is_any_likely);
    let flags: Vec<_> = chosen
        .map(|(route, _)| format!("--money {}", quoted(route)))
        .collect();
    let lines: Vec<_> = writes
        .iter()
        .map(|(route, count)| format!("  {route}  ({})", counted(count, "call")))
        .collect();
    format!(
        "say which routes move money. With no fault, the command made these writes:\n{}\n\
         Check the routes in this command, and run it:\n  playmoney drill {} {shell_words}",
        lines.join("\n"),
        flags.join(" "),
    )
}
