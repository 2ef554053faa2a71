//! What happened in a run, call by call.

use std::collections::BTreeSet;

use comfy_table::{Table, presets};

use super::judge::{Judgement, Verdict, original_of};
use crate::engine::faults::{Action, Phase};
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::engine::webhooks::delivery::{Delivery, Status};
use crate::history::{Call, Event, History, Money, Role, Timing, Visit};
use crate::primitives::text::{counted, excerpt, without_control_characters};
use crate::primitives::time::DAY;

/// A longer timeline loses its middle at a terminal.
const MAX_LINES: usize = 10;
const MAX_LINES_IN_LANES: usize = 20;

/// A still longer one does so on a page too.
const MAX_KEPT_LINES: usize = 100;

pub const LANES: [&str; 3] = ["buyer", "service", "provider"];

pub enum Line {
    /// The route, the key, the money, and what came of it; and how often in a row.
    Call([String; 4], usize),
    /// For a service: what each of the [`LANES`] does, and how often in a row.
    Lanes([String; 3], usize),
    Note(String),
    /// This many lines are left out.
    Gap(usize),
}

/// Every call, for a run that has nothing to be compared with.
pub fn of_all(history: &History) -> Vec<Line> {
    lines(history, |_| true, |_| true)
}

/// The calls about the money that was faulted or that differs, and the look-ups after the fault.
pub fn of(history: &History, judgement: &Judgement) -> Vec<Line> {
    let difference = &judgement.difference;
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
    let concerned_calls = history.calls().filter(|it| is_concerned(it));
    let causes: BTreeSet<_> = concerned_calls
        .filter_map(|it| Some(history.visit_behind(it)?.number))
        .collect();
    let is_visit_shown = |visit: &Visit| match &visit.event {
        None => visit.is_write() || visit.is_copy || causes.contains(&visit.number),
        Some((_, kind)) => {
            causes.contains(&visit.number)
                || (judgement.verdict == Verdict::BooksDiffer && history.is_about_money(kind))
        }
    };
    let mut lines = lines(
        history,
        |call| {
            call.is_faulted()
                || is_concerned(call)
                || (call.is_read() && look_ups.contains(&call.sequence))
        },
        is_visit_shown,
    );
    lines.extend(odd_webhooks(history).filter(|_| !history.has_a_service()));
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

fn lines(
    history: &History,
    is_shown: impl Fn(&Call) -> bool,
    is_visit_shown: impl Fn(&Visit) -> bool,
) -> Vec<Line> {
    let (mut lines, mut failure, mut starts) = (Vec::new(), None, 0);
    let has_service = history.has_a_service();
    for event in &history.events {
        if let Some(cells) =
            lanes_of(event, history, &is_shown, &is_visit_shown).filter(|_| has_service)
        {
            match lines.last_mut() {
                Some(Line::Lanes(last, times)) if *last == cells => *times += 1,
                _ => lines.push(Line::Lanes(cells, 1)),
            }
            continue;
        }
        let note = match *event {
            Event::Call(ref call) if is_shown(call) => {
                let cells = cells(call);
                match lines.last_mut() {
                    Some(Line::Call(last, times)) if *last == cells => *times += 1,
                    _ => lines.push(Line::Call(cells, 1)),
                }
                continue;
            }
            Event::WebhooksTimed(Timing::Late) => "the webhooks are slow to come".to_owned(),
            Event::OwnClockShifted => "its own clock is a day on".to_owned(),
            Event::Started(Role::Command) if has_service => continue,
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
            Event::Doomed => "that payment will fail, or be taken back".to_owned(),
            Event::InvoicePaymentsReturned => {
                "a bank takes back each payment of an invoice".to_owned()
            }
            _ => continue,
        };
        // A failure waits to share a line with the next start, but nothing may get ahead of it.
        lines.extend(failure.take().map(Line::Note));
        lines.push(Line::Note(note));
    }
    if let Some(left_out) = lines.len().checked_sub(MAX_KEPT_LINES).filter(|&it| it > 1) {
        let middle = MAX_KEPT_LINES / 2..MAX_KEPT_LINES / 2 + left_out;
        lines.splice(middle, [Line::Gap(left_out)]);
    }
    lines
}

fn lanes_of(
    event: &Event,
    history: &History,
    is_shown: impl Fn(&Call) -> bool,
    is_visit_shown: impl Fn(&Visit) -> bool,
) -> Option<[String; 3]> {
    let blank = String::new;
    let has_two = history.has(|it| matches!(it, Event::SecondInstance));
    let by = |visit: &Visit| {
        if has_two {
            format!("instance {} ", visit.instance + 1)
        } else {
            blank()
        }
    };
    let answer = |visit: &Visit| match history.answer_to(visit) {
        Some(page) => format!("{}answers {}", by(visit), page.status),
        None => format!("{}gives no answer", by(visit)),
    };
    let is_first = |role| {
        history
            .events
            .iter()
            .find(|it| matches!(it, Event::Started(it) if *it == role))
            .is_some_and(|it| std::ptr::eq(it, event))
    };
    let only = |lane: usize, text: &str| {
        std::array::from_fn(|it| if it == lane { text.to_owned() } else { blank() })
    };
    Some(match event {
        Event::Call(call) if is_shown(call) => {
            let [route, key, money, result] = cells(call);
            [
                blank(),
                format!("{route} {key} →").replace("  ", " "),
                format!("{money} {result}").trim().to_owned(),
            ]
        }
        Event::Visit(visit) if is_visit_shown(visit) && visit.is_buyers() => {
            let again = if visit.is_copy { "again: " } else { "" };
            [
                format!("{again}{} {} →", visit.route.method, visit.path),
                by(visit),
                blank(),
            ]
        }
        Event::Visit(visit) if is_visit_shown(visit) => {
            let kind = without_control_characters(&visit.event.as_ref()?.1);
            [
                blank(),
                answer(visit),
                format!("← webhook {}", excerpt(&kind, 40)),
            ]
        }
        Event::Answered(number, _) => {
            let visit = history.visits().find(|it| it.number == *number)?;
            let which = if visit.is_copy { " to the second" } else { "" };
            (visit.is_buyers() && is_visit_shown(visit))
                .then(|| only(1, &format!("← {}{which}", answer(visit))))?
        }
        Event::BuyerActed(what) => only(0, what),
        Event::AnswerLost(None) => only(0, "gets no answer"),
        Event::AnswerLost(Some(status)) => only(0, &format!("gets {status} instead")),
        Event::Started(Role::Command) if !is_first(Role::Command) => only(0, "tries again"),
        Event::Started(Role::Copy) => only(0, "opens a second tab"),
        Event::Started(Role::Service) if !is_first(Role::Service) && !has_two => {
            only(1, "starts again")
        }
        Event::Ended(Role::Service, exit) => only(1, &exit.to_string()),
        _ => return None,
    })
}

pub fn has_lanes(lines: &[Line]) -> bool {
    lines.iter().any(|it| matches!(it, Line::Lanes(..)))
}

fn cells(call: &Call) -> [String; 4] {
    let key = match &call.key {
        Some(key) => format!("key {}", abridged(key)),
        None if call.money.is_some() => "no key".to_owned(),
        None => String::new(),
    };
    let effect = match call.outcome {
        _ if call.is_read() && call.money.is_none() => "looked",
        _ if call.is_outcome_unknown => "outcome unknown",
        _ if call.has_moved_money() && (call.is_checkout() || call.moved_nothing) => {
            "MONEY MOVED when the buyer paid"
        }
        _ if call.has_moved_money() && call.ran_late() => "MONEY MOVED later",
        _ if call.has_moved_money() => "MONEY MOVED",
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
        (Some(status), ..) if call.has_fault(Phase::AfterCommit, Action::Hold) => {
            format!("answer withheld, then {status}")
        }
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

impl Line {
    /// None for a line that spans the columns.
    pub fn cells(&self) -> Option<Vec<String>> {
        let (mut cells, times) = match self {
            Self::Call(cells, times) => (cells.to_vec(), *times),
            Self::Lanes(cells, times) => (cells.to_vec(), *times),
            Self::Note(_) | Self::Gap(_) => return None,
        };
        if let Some(last) = cells
            .iter_mut()
            .rfind(|it| !it.is_empty())
            .filter(|_| times > 1)
        {
            *last = format!("{last} ({times} times)");
        }
        Some(cells)
    }
}

/// Each line starts with a line break.
pub fn as_text(lines: &[Line]) -> String {
    let header = has_lanes(lines).then(|| Line::Lanes(LANES.map(str::to_uppercase), 1));
    let limit = if header.is_some() {
        MAX_LINES_IN_LANES
    } else {
        MAX_LINES
    };
    let left_out = lines.len().saturating_sub(limit);
    let hidden = lines.iter().skip(limit / 2).take(left_out);
    let gap = Line::Gap(
        hidden
            .map(|it| if let Line::Gap(size) = it { *size } else { 1 })
            .sum(),
    );
    let (start, end) = lines.split_at(lines.len().min(limit / 2));
    let shown: Vec<_> = header
        .iter()
        .chain(start)
        .chain((left_out > 0).then_some(&gap))
        .chain(end.iter().skip(left_out))
        .collect();
    let mut rows = columns(shown.iter().filter_map(|it| it.cells())).into_iter();
    on_new_lines(shown.into_iter().filter_map(|line| match line {
        Line::Call(..) | Line::Lanes(..) => rows.next(),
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
