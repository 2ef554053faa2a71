//! A bar on a terminal, and a line now and then in a log.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{ProgressFinish, ProgressStyle};

use super::output;
use crate::drill::Progress;

/// With no terminal, a stage of up to this many runs gets a line for each.
const MAX_LOGGED: u64 = 14;

/// A longer stage gets one for its first and last run, and one after each such silence.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    stage: Cell<&'static str>,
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
            stage: Cell::default(),
            logged_at: Cell::new(Instant::now()),
        }
    }
}

impl Progress for ProgressBar {
    fn expect(&self, stage: &'static str, runs: Option<usize>) {
        self.stage.set(stage);
        self.bar.set_position(0);
        match runs {
            Some(runs) => self.bar.set_length(runs as u64),
            None => self.bar.unset_length(),
        }
    }

    fn begin(&self, name: &str) {
        let bar = &self.bar;
        bar.inc(1);
        let count = bar.length().map(|all| format!("{}/{all}", bar.position()));
        let prefix = format!("{} {}", self.stage.get(), count.unwrap_or_default());
        bar.set_prefix(prefix.trim().to_owned());
        bar.set_message(name.to_owned());
        let all = bar.length().unwrap_or(0);
        let is_due = all <= MAX_LOGGED
            || [1, all].contains(&bar.position())
            || self.logged_at.get().elapsed() > LONGEST_SILENCE;
        if bar.is_hidden() && is_due {
            self.logged_at.set(Instant::now());
            output::note(format_args!("[{}] {name}", bar.prefix()));
        }
    }
}
