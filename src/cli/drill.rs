//! `playmoney drill`

use std::path::PathBuf;

use super::progress::ProgressBar;
use super::{FAILED, INCONCLUSIVE, output, signals};
use crate::drill::report::{Report, html, json, junit, text};
use crate::drill::{self, Options, Status};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub async fn run(options: &Options) -> anyhow::Result<u8> {
    let (stop, hang_up) = (signals::stop()?, signals::hang_up()?);
    let interrupted = async {
        tokio::select! { () = stop => {}, () = hang_up => {} }
    };
    let report = drill::run(options, ProgressBar::new(), interrupted).await?;
    if options.json {
        output::say(format_args!("{:#}", json::render(&report)));
    } else if report.has_content() {
        output::say(text::render(&report));
    }
    if let Some(error) = &report.error {
        output::note(format_args!("error: {error}"));
    }
    let write = |path: &Option<PathBuf>, render: fn(&Report<'_>) -> String| {
        let Some(path) = path else { return true };
        let complain = |cause: &_| {
            output::note(format_args!(
                "error: cannot write {}: {cause}",
                path.display()
            ));
        };
        std::fs::write(path, render(&report))
            .inspect_err(complain)
            .is_ok()
    };
    let written = [
        write(&options.junit, junit::render),
        write(&options.html, html::render),
    ];
    Ok(match report.status() {
        _ if report.was_interrupted => INTERRUPTED,
        Status::Failed => FAILED,
        Status::Passed if written == [true; 2] => 0,
        Status::Passed | Status::Inconclusive => INCONCLUSIVE,
    })
}
