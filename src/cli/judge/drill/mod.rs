//! `playmoney drill`
//!
//! Two clean [`run`]s make the [`baseline`], which says what the [`case`]s are. Each case is one
//! more run, whose [`verdict`] compares it with the baseline.

mod arguments;
mod baseline;
mod business;
mod case;
mod export;
mod process;
mod progress;
mod report;
mod run;
mod story;
mod verdict;

use std::time::Instant;

use anyhow::Context;

pub use self::arguments::Arguments;
use self::baseline::Baseline;
use self::business::Businesses;
use self::progress::Progress;
use self::report::Report;
use self::run::Runner;
use self::verdict::Judged;
use crate::app::{self, Settings};
use crate::cli::{output, serve};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub async fn run(arguments: &Arguments) -> anyhow::Result<u8> {
    let (started, interrupted) = (Instant::now(), serve::stop_signal()?);
    let url = if let Some(url) = &arguments.url {
        url.clone()
    } else {
        // It keeps nothing, so it needs no orderly stop: it ends with this process.
        let server = app::prepare(Settings::in_memory()).await?.start()?;
        server.url().parse()?
    };
    let runner = Runner::new(arguments, Businesses::new(arguments, &url)?);
    let mut report = Report::new(arguments);
    let ending = tokio::select! {
        result = drill(arguments, &runner, &mut report) => Some(result),
        () = interrupted => None,
    };
    // Dropping an unfinished run has ended its processes, but its rule and holds are still there.
    runner.disarm().await.ok();
    let Some(result) = ending else {
        output::note("Interrupted.");
        return Ok(INTERRUPTED);
    };

    report.error = result.err().map(|error| format!("{error:#}"));
    report.took = started.elapsed();
    if arguments.json {
        output::say(format_args!("{:#}", export::json(&report)));
    } else if !report.runs.is_empty() {
        output::say(&report);
    }
    if let Some(error) = &report.error {
        output::note(format_args!("error: {error}"));
    }
    if let Some(path) = &arguments.junit {
        std::fs::write(path, export::junit(&report))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(report.exit_status())
}

async fn drill(
    arguments: &Arguments,
    runner: &Runner<'_>,
    report: &mut Report<'_>,
) -> anyhow::Result<()> {
    let progress = Progress::new();
    let baseline = Baseline::measure(runner, &progress).await?;
    report.clean_findings = baseline.findings();
    let cases = case::choose(case::all_for(&baseline), arguments)?;
    progress.expect(cases.len());
    for case in cases {
        progress.begin(&case.name());
        let run = runner.run(Some(&case)).await?;
        report.runs.push(Judged::new(case, run, &baseline));
    }
    Ok(())
}
