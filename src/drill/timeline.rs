//! What happened in a run, call by call.

use std::collections::BTreeSet;

use comfy_table::{Table, presets};

use super::judge::{Difference, original_of};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::history::{Call, Event, History, Money, Role};
use crate::primitives::text::{counted, excerpt, without_control_characters};
use crate::primitives::time::DAY;

/// A longer timeline loses its middle at a terminal.
const MAX_LINES: usize = 10;

/// A still longer one does so on a page too.
const MAX_KEPT_LINES: usize = 100;

pub enum Line {
    /// The route, the key, the money, and what came of it; and how often in a row.
    Call([String; 4], usize),
    Note(String),
    /// This many lines are left out.
    Gap(usize),
}

/// Every call, for a run that has nothing to be compared with.
pub fn of_all(history: &History) -> Vec<Line> {
    lines(history, |_| true)
}

/// The calls about the money that was faulted or that differs, and the look-ups after the fault.
pub fn of(history: &History, difference: &Difference) -> Vec<Line> {
    let (faulted, movements) = (history.first_faulted(), history.movements());
    let originals = difference
        .surplus
        .iter()
        .filter_map(|it| original_of(it, &movements));
    let odd = difference
        .surplus
        .iter()
        .chain(&difference.substitutes)
        .chain(originals);
    let concerned = odd
        .map(|it| &it.money)
        .chain(&difference.missing)
        .chain(faulted.and_then(|it| it.money.as_ref()));
    let concerned: BTreeSet<_> = concerned.map(Money::short).collect();
    let is_concerned = |call: &Call| {
        let money = call.money.as_ref();
        money.is_some_and(|it| concerned.is_empty() || concerned.contains(&it.short()))
    };
    let last = history
        .calls()
        .rfind(|it| is_concerned(it))
        .map_or(0, |it| it.sequence);
    let after_last = history
        .calls()
        .find(|it| it.sequence > last && it.money.is_some());
    let look_ups =
        faulted.map_or(0, |it| it.sequence)..after_last.map_or(i64::MAX, |it| it.sequence);
    let mut lines = lines(history, |call| {
        call.is_faulted()
            || is_concerned(call)
            || (call.is_read() && look_ups.contains(&call.sequence))
    });
    lines.extend(odd_webhooks(history));
    lines
}

/// The events that came under a fault, or that the receiver missed.
fn odd_webhooks(history: &History) -> Option<Line> {
    let describe = |it: &Delivery| match it.fault {
        Some(fault) => Some(format!("{fault} {}", it.event_type)),
        None if it.status == Status::Succeeded || it.attempts.is_empty() => None,
        None => Some(format!("missed {}", it.event_type)),
    };
    let odd: BTreeSet<_> = history.webhooks().filter_map(describe).collect();
    let text = Vec::from_iter(odd).join(", ");
    (!text.is_empty()).then(|| Line::Note(format!("webhooks: {}", excerpt(&text, 200))))
}

fn lines(history: &History, is_shown: impl Fn(&Call) -> bool) -> Vec<Line> {
    let (mut lines, mut failure, mut starts) = (Vec::new(), None, 0);
    for event in &history.events {
        let note = match *event {
            Event::Call(ref call) if is_shown(call) => {
                let cells = cells(call);
                match lines.last_mut() {
                    Some(Line::Call(last, times)) if *last == cells => *times += 1,
                    _ => lines.push(Line::Call(cells, 1)),
                }
                continue;
            }
            Event::Ended(role, exit) if role.is_main() && !exit.is_success() => {
                failure = Some(format!("{role} {exit}"));
                continue;
            }
            Event::Started(role) if role.is_main() => {
                starts += 1;
                match failure.take() {
                    Some(failure) if role == Role::Then => {
                        format!("{failure}; start {starts} is --then")
                    }
                    Some(failure) => format!("{failure}; start {starts} follows"),
                    None if starts > 1 => format!("start {starts} is {role}"),
                    None => continue,
                }
            }
            Event::Started(role @ Role::Copy) => format!("{role} starts"),
            Event::DaysPassed(Some(time)) => format!(
                "{} pass on the provider's clock",
                counted(time.as_secs() / DAY.as_secs(), "day")
            ),
            Event::DaysPassed(None) => "the payments settle".to_owned(),
            Event::Crowd(size) => format!("{size} others arrive before that look-up runs"),
            Event::Doomed => "that payment will not arrive".to_owned(),
            _ => continue,
        };
        lines.push(Line::Note(note));
    }
    if let Some(left_out) = lines.len().checked_sub(MAX_KEPT_LINES).filter(|&it| it > 1) {
        let middle = MAX_KEPT_LINES / 2..MAX_KEPT_LINES / 2 + left_out;
        lines.splice(middle, [Line::Gap(left_out)]);
    }
    lines
}

fn cells(call: &Call) -> [String; 4] {
    let key = match &call.key {
        Some(key) => format!("key {}", abridged(key)),
        None if call.money.is_some() => "no key".to_owned(),
        None => String::new(),
    };
    let effect = match call.outcome {
        _ if call.is_read() && call.money.is_none() => "looked",
        _ if call.has_moved_money() && call.ran_late() => "MONEY MOVED later",
        _ if call.has_moved_money() => "MONEY MOVED",
        _ if call.is_outcome_unknown => "outcome unknown",
        Outcome::Executed => "done",
        Outcome::Replayed => "replayed",
        Outcome::Refused => "refused",
        Outcome::NotRun => "did not run",
        Outcome::Running => "still running",
    };
    let answer = match (call.told(), call.reason, &call.code) {
        (None, ..) if call.outcome == Outcome::NotRun => "no answer".to_owned(),
        (None, ..) => "answer lost".to_owned(),
        (Some(status), Some(Reason::StillRunning), _) => {
            format!("told {status}: the first is still running")
        }
        (Some(status), Some(Reason::Mismatch), _) => {
            format!("told {status}: the key has another request")
        }
        (Some(status), _, Some(code)) => format!("told {status} {code}"),
        (Some(status), _, None) => format!("told {status}"),
    };
    let query = call
        .query
        .as_ref()
        .map(|it| format!("?{}", excerpt(it, 40)));
    let money = call.money.as_ref().map(Money::short).unwrap_or_default();
    let cells = [
        format!("{} {}{}", call.method, call.path, query.unwrap_or_default()),
        key,
        money,
        format!("{effect}, {answer}"),
    ];
    cells.map(|it| without_control_characters(&it).replace('\n', " "))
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

pub fn times_suffix(times: usize) -> String {
    if times > 1 {
        format!(" ({times} times)")
    } else {
        String::new()
    }
}

/// Each line starts with a line break.
pub fn as_text(lines: &[Line]) -> String {
    let left_out = lines.len().saturating_sub(MAX_LINES);
    let hidden = lines.iter().skip(MAX_LINES / 2).take(left_out);
    let gap = Line::Gap(
        hidden
            .map(|it| if let Line::Gap(size) = it { *size } else { 1 })
            .sum(),
    );
    let (start, end) = lines.split_at(lines.len().min(MAX_LINES / 2));
    let shown: Vec<_> = start
        .iter()
        .chain((left_out > 0).then_some(&gap))
        .chain(end.iter().skip(left_out))
        .collect();
    let row = |line: &&Line| match line {
        Line::Call([route, key, money, result], times) => Some(vec![
            route.clone(),
            key.clone(),
            money.clone(),
            result.clone() + &times_suffix(*times),
        ]),
        Line::Note(_) | Line::Gap(_) => None,
    };
    let mut rows = columns(shown.iter().filter_map(row)).into_iter();
    on_new_lines(shown.into_iter().filter_map(|line| match line {
        Line::Call(..) => rows.next(),
        Line::Note(text) => Some(format!("  ({text})")),
        Line::Gap(size) => Some(format!("  ({size} more lines)")),
    }))
}

/// Columns with no rules between them.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    let tidy = |line: String| format!(" {}", line.trim_end());
    table.lines().map(tidy).collect()
}

/// The last lines that the commands printed, after the last error above them: Node and Java print
/// an error's message before its stack. Each starts with a line break.
pub fn output(printed: &str, max_lines: usize) -> String {
    let lines: Vec<_> = printed.trim_end().lines().collect();
    let (skipped, last) = lines.split_at(lines.len().saturating_sub(max_lines));
    let is_error = |line: &&&str| line.contains("Error: ") || line.contains("Exception: ");
    let error = skipped.iter().rfind(is_error);
    let error = error.filter(|_| !last.iter().any(|it| is_error(&it)));
    let gap = (!skipped.is_empty()).then_some(&"…");
    let shown = error.into_iter().chain(gap).chain(last);
    on_new_lines(shown.map(|line| format!("  | {}", excerpt(line, 300))))
}

fn on_new_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .flat_map(|line| ["\n".to_owned(), line])
        .collect()
}
