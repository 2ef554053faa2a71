//! What happened in a run, call by call.

use std::collections::BTreeSet;

use comfy_table::{Table, presets};

use crate::drill::call::{Answer, Call, Effect};
use crate::drill::comparison::original_of;
use crate::drill::movement::Details;
use crate::drill::run::Run;
use crate::drill::verdict::CaseResult;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::primitives::text::{excerpt, without_control_characters};

/// A longer timeline loses its middle at a terminal.
const MAX_LINES: usize = 10;

pub enum Line {
    /// The route, the key, the money, and what came of it; and how often in a row.
    Call([String; 4], usize),
    Note(String),
}

/// Every call, for a run that has nothing to be compared with.
pub fn of_all(run: &Run) -> Vec<Line> {
    lines(run, |_| true)
}

/// The calls about the money that was faulted or that differs, and the look-ups after the fault.
pub fn of(result: &CaseResult) -> Vec<Line> {
    let (run, difference) = (&result.run, &result.difference);
    let faulted = run.first_faulted();
    let originals = difference
        .surplus
        .iter()
        .filter_map(|it| original_of(it, &run.movements));
    let odd = difference
        .surplus
        .iter()
        .chain(&difference.substitutes)
        .chain(originals);
    let concerned: Vec<_> = odd
        .map(|it| &it.details)
        .chain(&difference.missing)
        .chain(faulted.and_then(|it| it.money.as_ref()))
        .collect();
    let is_concerned = |call: &Call| match &call.money {
        Some(money) => {
            concerned.is_empty() || concerned.iter().any(|it| it.short() == money.short())
        }
        None => false,
    };
    let last = run
        .calls
        .iter()
        .rfind(|it| is_concerned(it))
        .map_or(0, |it| it.sequence);
    let after_last = run
        .calls
        .iter()
        .find(|it| it.sequence > last && it.money.is_some());
    let look_ups =
        faulted.map_or(0, |it| it.sequence)..after_last.map_or(i64::MAX, |it| it.sequence);
    let mut lines = lines(run, |call| {
        call.faulted_in.is_some()
            || is_concerned(call)
            || (call.is_read() && look_ups.contains(&call.sequence))
    });
    lines.extend(odd_webhooks(run));
    lines
}

/// The events that came under a fault, or that the receiver missed.
fn odd_webhooks(run: &Run) -> Option<Line> {
    let describe = |it: &Delivery| match it.fault {
        Some(fault) => Some(format!("{fault} {}", it.event_type)),
        None if it.status == Status::Succeeded || it.attempts.is_empty() => None,
        None => Some(format!("missed {}", it.event_type)),
    };
    let odd: BTreeSet<_> = run.deliveries.iter().filter_map(describe).collect();
    let text = Vec::from_iter(odd).join(", ");
    (!text.is_empty()).then(|| Line::Note(format!("webhooks: {}", excerpt(&text, 200))))
}

fn lines(run: &Run, is_shown: impl Fn(&Call) -> bool) -> Vec<Line> {
    let (mut lines, mut notes) = (Vec::new(), run.notes.iter().peekable());
    for call in run.calls.iter().filter(|it| is_shown(it)) {
        while let Some(note) = notes.next_if(|it| it.after < call.sequence) {
            lines.push(Line::Note(note.text.clone()));
        }
        let cells = cells(call);
        match lines.last_mut() {
            Some(Line::Call(last, times)) if *last == cells => *times += 1,
            _ => lines.push(Line::Call(cells, 1)),
        }
    }
    lines.extend(notes.next().map(|note| Line::Note(note.text.clone())));
    lines
}

fn cells(call: &Call) -> [String; 4] {
    let key = match &call.key {
        Some(key) => format!("key {}", abridged(key)),
        None if call.money.is_some() => "no key".to_owned(),
        None => String::new(),
    };
    let effect = match call.effect {
        _ if call.is_read() && call.money.is_none() => "looked",
        Effect::MovedMoney if call.ran_late => "MONEY MOVED later",
        Effect::MovedMoney => "MONEY MOVED",
        Effect::Done => "done",
        Effect::Replayed => "replayed",
        Effect::Refused => "refused",
        Effect::NotRun => "did not run",
        Effect::Running => "still running",
        Effect::Unknown => "outcome unknown",
    };
    let answer = match (call.effect, &call.answer) {
        (Effect::NotRun, Answer::Lost) => "no answer".to_owned(),
        (_, answer) => answer.to_string(),
    };
    let money = call.money.as_ref().map(Details::short).unwrap_or_default();
    let cells = [
        format!("{} {}", call.route.method, call.path),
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
    let gap = Line::Note(format!("{left_out} more lines"));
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
        Line::Note(_) => None,
    };
    let mut rows = columns(shown.iter().filter_map(row)).into_iter();
    on_new_lines(shown.into_iter().filter_map(|line| match line {
        Line::Call(..) => rows.next(),
        Line::Note(text) => Some(format!("  ({text})")),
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
