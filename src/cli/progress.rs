//! A bar on a terminal, and a few lines in a log.

use std::cell::Cell;

use indicatif::{ProgressFinish, ProgressStyle};

use super::output;
use crate::drill::Progress;

/// With no terminal, up to this many cases get a line each. Of more, only the first and last do.
const MAX_LOGGED: u64 = 14;

pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    /// Follow-ups have a count of their own, since their number is not known at the start.
    is_following_up: Cell<bool>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {prefix} {wide_msg}");
        let bar = indicatif::ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            is_following_up: Cell::new(false),
        }
    }
}

impl Progress for ProgressBar {
    fn expect(&self, cases: usize) {
        self.is_following_up.set(self.bar.length().is_some());
        self.bar.set_position(0);
        self.bar.set_length(cases as u64);
    }

    fn begin(&self, name: &str) {
        let bar = &self.bar;
        bar.inc(1);
        let round = if self.is_following_up.get() {
            "follow-up "
        } else {
            ""
        };
        let count = bar
            .length()
            .map(|all| format!("{round}{}/{all}", bar.position()));
        bar.set_prefix(count.unwrap_or_else(|| "clean".to_owned()));
        bar.set_message(name.to_owned());
        let all = bar.length().unwrap_or(0);
        if bar.is_hidden() && (all <= MAX_LOGGED || [1, all].contains(&bar.position())) {
            output::note(format_args!("[{}] {name}", bar.prefix()));
        }
    }
}
