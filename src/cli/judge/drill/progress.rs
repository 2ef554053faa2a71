//! A bar on a terminal, and a line for each run in a log.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::output;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {prefix} {wide_msg}");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self(bar)
    }

    /// Starts the count, once it is known how many cases there are.
    pub fn expect(&self, cases: usize) {
        self.0.set_length(cases as u64);
        self.0.set_position(0);
    }

    pub fn begin(&self, name: &str) {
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
