//! `playmoney drill`

use anyhow::Context;

use super::progress::ProgressBar;
use super::{FAILED, INCONCLUSIVE, output, serve};
use crate::drill::{self, Options, Status, export};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub async fn run(options: &Options) -> anyhow::Result<u8> {
    let interrupted = serve::stop_signal()?;
    let Some(report) = drill::run(options, ProgressBar::new(), interrupted).await? else {
        output::note("Interrupted.");
        return Ok(INTERRUPTED);
    };
    if options.json {
        output::say(format_args!("{:#}", export::json(&report)));
    } else if !report.runs.is_empty() {
        output::say(&report);
    }
    if let Some(error) = &report.error {
        output::note(format_args!("error: {error}"));
    }
    if let Some(path) = &options.junit {
        std::fs::write(path, export::junit(&report))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(match report.status() {
        Status::Passed => 0,
        Status::Failed => FAILED,
        Status::Inconclusive => INCONCLUSIVE,
    })
}
