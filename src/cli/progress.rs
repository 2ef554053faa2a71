//! A bar on a terminal, and a few lines in a log.

use indicatif::{ProgressFinish, ProgressStyle};

use super::output;
use crate::drill::Progress;

/// With no terminal, up to this many cases get a line each. Of more, only the first and last do.
const MAX_LOGGED: u64 = 14;

pub struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {prefix} {wide_msg}");
        let bar = indicatif::ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self(bar)
    }
}

impl Progress for ProgressBar {
    fn expect(&self, cases: usize) {
        let bar = &self.0;
        if bar.length().is_none() {
            bar.set_position(0);
        }
        bar.set_length(bar.position() + cases as u64);
    }

    fn begin(&self, name: &str) {
        let bar = &self.0;
        bar.inc(1);
        let count = bar.length().map(|all| format!("{}/{all}", bar.position()));
        bar.set_prefix(count.unwrap_or_else(|| "clean".to_owned()));
        bar.set_message(name.to_owned());
        let all = bar.length().unwrap_or(0);
        if bar.is_hidden() && (all <= MAX_LOGGED || [1, all].contains(&bar.position())) {
            output::note(format_args!("[{}] {name}", bar.prefix()));
        }
    }
}
