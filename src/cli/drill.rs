//! `playmoney drill`

use std::ffi::OsString;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use futures_util::FutureExt;

use super::progress::ProgressBar;
use super::{FAILED, INCONCLUSIVE, output, signals};
use crate::drill::report::{Report, html, json, junit, text};
use crate::drill::{self, Options, Replay, Status};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub async fn run(mut options: Options) -> anyhow::Result<u8> {
    let files = ReportFiles {
        junit: options.junit.clone(),
        html: options.html.clone(),
    };
    // From here on, no crash can leave an earlier drill's pass behind.
    files.replace_with_error("the drill did not finish.")?;
    let ended = AssertUnwindSafe(drill_and_report(&mut options, &files))
        .catch_unwind()
        .await;
    let ended =
        ended.unwrap_or_else(|_| Err(anyhow!("playmoney itself failed, so nothing was proved.")));
    ended.inspect_err(|error| {
        let error = format!("{error:#}");
        files.replace_with_error(&error).ok();
        if options.json {
            output::say(format_args!("{:#}", json::of_error(&error)));
        }
    })
}

async fn drill_and_report(options: &mut Options, files: &ReportFiles) -> anyhow::Result<u8> {
    signals::exit_on_abort(INCONCLUSIVE)?;
    let (stop, hang_up) = (signals::stop()?, signals::hang_up()?);
    let interrupted = async {
        tokio::select! { () = stop => {}, () = hang_up => {} }
    };
    let replay = Replay::load(options)?;
    let report = drill::run(options, replay, &ProgressBar::new(), interrupted).await?;
    if options.json {
        output::say(format_args!("{:#}", json::render(&report)));
    } else if report.has_content() {
        output::say(text::render(&report));
    }
    let unwritten = files.write(&report).err().map(|it| format!("{it:#}"));
    for error in report.error.iter().chain(&unwritten) {
        output::note(format_args!("error: {error}"));
    }
    Ok(match report.status() {
        _ if report.was_interrupted => INTERRUPTED,
        Status::Failed => FAILED,
        Status::Passed if unwritten.is_none() => 0,
        Status::Passed | Status::Inconclusive => INCONCLUSIVE,
    })
}

/// For a command line that cannot be parsed, and may name the report of an earlier drill.
pub fn report_bad_arguments(arguments: &[OsString], error: &str) {
    let options: Vec<_> = arguments.iter().take_while(|it| *it != "--").collect();
    let value_of = |flag: &str| {
        let apart = options
            .iter()
            .skip_while(|&&it| it != flag)
            .nth(1)
            .map(PathBuf::from);
        let joined =
            |it: &&OsString| Some(it.to_str()?.strip_prefix(flag)?.strip_prefix('=')?.into());
        apart.or_else(|| options.iter().find_map(joined))
    };
    let junit =
        value_of("--junit").or_else(|| std::env::var_os("PLAYMONEY_JUNIT").map(PathBuf::from));
    let files = ReportFiles {
        junit: junit.filter(|it| it.is_file()),
        html: value_of("--html").filter(|it| it.is_file()),
    };
    files.replace_with_error(error).ok();
}

struct ReportFiles {
    junit: Option<PathBuf>,
    html: Option<PathBuf>,
}

impl ReportFiles {
    fn write(&self, report: &Report<'_>) -> anyhow::Result<()> {
        let junit = write(self.junit.as_deref(), || junit::render(report));
        junit.and(write(self.html.as_deref(), || html::render(report)))
    }

    fn replace_with_error(&self, error: &str) -> anyhow::Result<()> {
        // A pipe, such as /dev/stdout, keeps nothing old, and must get one report only.
        let is_stored = |path: &&Path| path.is_file() || path.is_dir() || !path.exists();
        let junit = write(self.junit.as_deref().filter(is_stored), || {
            junit::of_error(error)
        });
        junit.and(write(self.html.as_deref().filter(is_stored), || {
            html::of_error(error)
        }))
    }
}

fn write(path: Option<&Path>, render: impl Fn() -> String) -> anyhow::Result<()> {
    path.map_or(Ok(()), |path| {
        std::fs::write(path, render()).with_context(|| format!("cannot write {}", path.display()))
    })
}
