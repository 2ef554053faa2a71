//! What happened in a run, call by call. Each part starts on a new line, or is empty.

use comfy_table::{Table, presets};

use crate::audit::Call;
use crate::audit::text::without_control_characters;
use crate::engine::idempotency::Reason;
use crate::engine::journal::Outcome;
use crate::primitives::text::excerpt;

const MAX_CALLS: usize = 12;
const MAX_OUTPUT_LINES: usize = 12;

/// Columns with no rules between them.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    let tidy = |line: String| format!(" {}", line.trim_end());
    table.lines().map(tidy).collect()
}

pub fn calls<'a>(calls: impl Iterator<Item = &'a Call>) -> String {
    let calls: Vec<_> = calls.collect();
    let rows = calls.iter().take(MAX_CALLS).map(|call| {
        let key = match &call.key {
            Some(key) => format!("key {}", abridged(key)),
            None if call.moves_money() => "no key".to_owned(),
            None => String::new(),
        };
        let route = without_control_characters(&format!("{} {}", call.method, call.path));
        vec![route, key, format!("{}{}", effect(call), answer(call))]
    });
    let mut lines = columns(rows);
    if calls.len() > MAX_CALLS {
        lines.push(format!("  and {} more calls", calls.len() - MAX_CALLS));
    }
    on_new_lines(lines)
}

/// Keys tend to differ at one end or the other.
fn abridged(key: &str) -> String {
    match key.char_indices().nth_back(7) {
        Some((end, _)) if key.chars().count() > 24 => {
            excerpt(key, 8) + key.get(end..).unwrap_or_default()
        }
        _ => key.to_owned(),
    }
}

fn effect(call: &Call) -> &'static str {
    let was_held = call.fault.as_deref().is_some_and(|it| it.contains(":hold"));
    match call.outcome {
        _ if call.method == "GET" => "looked, ",
        Outcome::Executed if call.moves_money() && was_held => "MONEY MOVED later, ",
        Outcome::Executed if call.moves_money() => "MONEY MOVED, ",
        Outcome::Executed => "done, ",
        Outcome::Replayed => "replayed, ",
        Outcome::Refused => "refused, ",
        Outcome::NotRun => "did not run, ",
        Outcome::Running => "still running, ",
    }
}

fn answer(call: &Call) -> String {
    let Some(status) = call.status.filter(|_| call.answer_sent) else {
        return "answer lost".to_owned();
    };
    match (call.reason, &call.code) {
        (Some(Reason::StillRunning), _) => format!("told {status}: the first is still running"),
        (Some(Reason::Mismatch), _) => format!("told {status}: the key has another request"),
        (_, Some(code)) => format!("told {status} {code}"),
        (_, None) => format!("told {status}"),
    }
}

pub fn output(printed: &str) -> String {
    let lines: Vec<_> = printed.trim_end().lines().collect();
    let skipped = lines.len().saturating_sub(MAX_OUTPUT_LINES);
    let shown = (skipped > 0).then_some("…").into_iter();
    let shown = shown.chain(lines.into_iter().skip(skipped));
    on_new_lines(shown.map(|line| format!("  | {}", excerpt(line, 300))))
}

fn on_new_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .flat_map(|line| ["\n".to_owned(), line])
        .collect()
}
