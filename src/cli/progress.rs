//! A bar on a terminal, and a line now and then in a log.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{ProgressFinish, ProgressStyle};

use super::output;
use crate::drill::Progress;

/// With no terminal, up to this many cases get a line each.
const MAX_LOGGED: usize = 14;

/// Of more, and of follow-ups, the first gets one, and so does the next after each such silence.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    logged_at: Cell<Instant>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {prefix} {wide_msg}");
        let bar = indicatif::ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            logged_at: Cell::new(Instant::now()),
        }
    }
}

impl Progress for ProgressBar {
    fn begin(&self, stage: &str, count: Option<(usize, usize)>, name: &str) {
        let (bar, (number, all)) = (&self.bar, count.unwrap_or_default());
        if count.is_some() {
            bar.set_length(all as u64);
            bar.set_position(number as u64);
        }
        let count = count.map(|_| format!("{number}/{all}"));
        bar.set_prefix(
            format!("{stage} {}", count.unwrap_or_default())
                .trim()
                .to_owned(),
        );
        bar.set_message(name.to_owned());
        let is_due = (all <= MAX_LOGGED && (stage.is_empty() || number <= 1))
            || number == 1
            || self.logged_at.get().elapsed() > LONGEST_SILENCE;
        if bar.is_hidden() && is_due {
            self.logged_at.set(Instant::now());
            output::note(format_args!("[{}] {name}", bar.prefix()));
        }
    }

    fn found(&self, line: &str) {
        self.bar
            .suspend(|| output::note(format_args!("[found] {line}")));
    }
}
