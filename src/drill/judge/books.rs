//! The client's own records, as `--books` prints them.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use crate::history::History;
use crate::primitives::text::{excerpt, without_control_characters};

const MAX_LINES_SHOWN: usize = 12;

/// Longer than any run moves the clock.
const NEAR: Duration = Duration::from_hours(60 * 24);

/// How the words start in which books say that an order was not paid.
const UNPAID: [&str; 10] = [
    "fail", "declin", "refus", "reject", "cancel", "error", "unpaid", "open", "new", "created",
];

/// Its lines, with the provider's ids, any times and `own_words` replaced, since those differ
/// between runs.
pub fn lines_of(text: &str, history: &History, own_words: &[&str]) -> Vec<String> {
    let text = own_words
        .iter()
        .fold(text.to_owned(), |text, word| text.replace(word, "<run>"));
    // A relay's ids have no form that we know. One that is short and in doubt may equal a count.
    let shortest = if history.unproved().is_some() { 8 } else { 1 };
    let made = history.calls().filter_map(|it| it.created_id());
    let made: HashSet<_> = made.filter(|it| it.len() >= shortest).collect();
    let now = history
        .calls()
        .next()
        .map(|it| it.received_at.millis() / 1000);
    let line = |line: &str| without_times(&without_ids(line.trim_end(), &made, now));
    text.lines().map(line).collect()
}

/// Also replaces the seconds since 1970 of a time near `now`.
fn without_ids(line: &str, made: &HashSet<&str>, now: Option<i64>) -> String {
    let is_break = |c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c);
    let replace = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        let is_ours = |(_, rest): (&str, &str)| {
            let is_compact = rest.len() == 26
                && rest
                    .bytes()
                    .all(|it| it.is_ascii_digit() || it.is_ascii_lowercase());
            is_compact || (rest.len() == 36 && uuid::Uuid::try_parse(rest).is_ok())
        };
        if made.contains(word) || word.rsplit_once('_').is_some_and(is_ours) {
            piece.replacen(word, "<id>", 1)
        } else if word
            .parse::<i64>()
            .ok()
            .zip(now)
            .is_some_and(|(it, now)| it.abs_diff(now) < NEAR.as_secs())
        {
            piece.replacen(word, "<time>", 1)
        } else {
            piece.to_owned()
        }
    };
    line.split_inclusive(is_break).map(replace).collect()
}

/// A date in ISO 8601, with any time of day that follows it.
fn without_times(line: &str) -> String {
    let starts_like = |text: &str, pattern: &str| {
        let fits = |(c, like): (u8, u8)| {
            if like == b'0' {
                c.is_ascii_digit()
            } else {
                c == like
            }
        };
        text.len() >= pattern.len() && text.bytes().zip(pattern.bytes()).all(fits)
    };
    let (mut shown, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        if starts_like(rest, "0000-00-00") {
            shown += "<time>";
            rest = rest.get(10..).unwrap_or_default();
            if starts_like(rest, "T00:00") || starts_like(rest, " 00:00") {
                rest = rest.get(1..).unwrap_or_default();
                rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ":.+-Z".contains(c));
            }
        } else {
            shown.push(first);
            rest = rest.get(first.len_utf8()..).unwrap_or_default();
        }
    }
    shown
}

/// The lines that only one of them has, marked `-` and `+`. Their order makes no difference.
pub fn diff(expected: &[String], actual: &[String]) -> Vec<String> {
    let mut surplus = BTreeMap::<_, isize>::new();
    for (lines, step) in [(expected, -1), (actual, 1)] {
        for line in lines {
            *surplus.entry(line).or_default() += step;
        }
    }
    let marked = |mark: char, sign: isize| {
        surplus.iter().flat_map(move |(line, count)| {
            let line = format!("{mark} {}", without_control_characters(&excerpt(line, 300)));
            std::iter::repeat_n(line, (count * sign).try_into().unwrap_or(0))
        })
    };
    let shown = |mark, sign| {
        let more = marked(mark, sign).skip(MAX_LINES_SHOWN).count();
        marked(mark, sign)
            .take(MAX_LINES_SHOWN)
            .chain((more > 0).then(|| format!("{mark} … and {more} more")))
    };
    shown('-', -1).chain(shown('+', 1)).collect()
}

/// Whether `actual` has a state that `paid` lacks, and it is none that says that no money moved.
pub fn leave_it_open(paid: &[String], actual: &[String]) -> bool {
    let words = |lines: &[String]| -> HashSet<String> {
        let words = lines
            .iter()
            .flat_map(|it| it.split(|c: char| !c.is_alphabetic()));
        words
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let new = &words(actual) - &words(paid);
    // A column that is empty is no state.
    let has_a_state = new
        .iter()
        .any(|it| !["none", "null", "nil", "undefined", "false"].contains(&&**it));
    has_a_state
        && !new
            .iter()
            .any(|it| UNPAID.iter().any(|start| it.starts_with(start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_ids_and_the_times_are_replaced() {
        let text = "7|payment_01jb3k5m7n9p1q3r5s7t9v1w3x|2027-03-01T14:00:00.250Z|12500\r\n\
            é \"transaction_019379d9-a170-796b-867a-a17096b67a21\", 2027-03-01 14:00:00+01:00 paid run42 order_7";
        let lines = lines_of(text, &History::default(), &["run42"]);
        assert_eq!(
            lines,
            [
                "7|<id>|<time>|12500",
                "é \"<id>\", <time> paid <run> order_7"
            ]
        );
    }

    #[test]
    fn only_a_state_that_does_not_say_unpaid_leaves_a_payment_open() {
        let is_open = |line: &str| leave_it_open(&["7 paid 100".to_owned()], &[line.to_owned()]);
        assert!(is_open("7 needs_review 0") && is_open("7 PAYING None"));
        assert!(
            !["7 FAILED 0", "7 open 0", "7 paid 200", "7 paid None", ""]
                .into_iter()
                .any(is_open)
        );
    }

    #[test]
    fn a_diff_counts_equal_lines_and_ignores_their_order() {
        let lines = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        assert_eq!(diff(&lines("a b c"), &lines("c a b")), [""; 0]);
        assert_eq!(diff(&lines("a b"), &lines("b b c")), ["- a", "+ b", "+ c"]);
    }
}
