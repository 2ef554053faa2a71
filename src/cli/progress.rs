//! A bar on a terminal, and a line for each run in a log.

use indicatif::{ProgressFinish, ProgressStyle};

use super::output;
use crate::drill::Progress;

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
        self.0.set_length(cases as u64);
        self.0.set_position(0);
    }

    fn begin(&self, name: &str) {
        let bar = &self.0;
        bar.inc(1);
        let count = bar.length().map(|all| format!("{}/{all}", bar.position()));
        bar.set_prefix(count.unwrap_or_else(|| "clean".to_owned()));
        bar.set_message(name.to_owned());
        if bar.is_hidden() {
            output::note(format_args!("[{}] {name}", bar.prefix()));
        }
    }
}
