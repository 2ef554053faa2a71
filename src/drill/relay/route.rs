//! The routes of an upstream: those that `--money` names, and those guessed from a path.

use std::fmt;
use std::str::FromStr;

use crate::audit::text::quoted;
use crate::drill::call::Call;
use crate::primitives::path;
use crate::primitives::text::counted;

#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub method: String,
    pub template: String,
}

impl FromStr for Route {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (method, template) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [template] => ("POST", template),
            [method, template] => (method, template),
            _ => ("", ""),
        };
        if !template.starts_with('/') || template.contains('?') {
            return Err("must be a method and a path with no query, such as 'POST /v1/charges'");
        }
        if template.split('/').any(|it| it.starts_with([':', '*'])) {
            return Err("must write a parameter in braces, as in /v1/payments/{id}/refund");
        }
        Ok(Self {
            method: method.to_ascii_uppercase(),
            template: normal(template),
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.template)
    }
}

impl Route {
    pub fn fits(&self, method: &str, path: &str) -> bool {
        self.method == method && path::fits(&self.template, &normal(path))
    }
}

/// Servers commonly take `//a/` for `/a`, so a stray slash must hide no movement.
fn normal(path: &str) -> String {
    let segments: Vec<_> = path.split('/').filter(|it| !it.is_empty()).collect();
    format!("/{}", segments.join("/"))
}

/// The path with `{id}` for each segment that looks like an id.
pub fn guess_template(path: &str) -> String {
    let is_id = |segment: &str| {
        let is_version = segment.starts_with('v') && segment.len() <= 4;
        let is_random =
            |c: char| c.is_ascii_digit() || (c.is_ascii_uppercase() && segment.contains('_'));
        !is_version && segment.contains(is_random)
    };
    let path = normal(path);
    let segments = path
        .split('/')
        .map(|it| if is_id(it) { "{id}" } else { it });
    segments.collect::<Vec<_>>().join("/")
}

/// What to tell someone who has not yet said which routes move money.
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
        .filter(|it| !["GET", "HEAD", "OPTIONS"].contains(&&*it.method))
    {
        let route = format!("{} {}", call.method, call.route);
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
