//! The drill: runs a command under every way to lose an answer, and compares the runs.
//!
//! Two clean [`run`]s make the [`baseline`], which says what the [`case`]s are. Each case is one
//! more run, whose [`verdict`] compares it with the baseline.

mod baseline;
mod business;
mod case;
pub mod export;
mod options;
mod process;
mod report;
mod run;
mod timeline;
mod verdict;

use std::time::Instant;

use self::baseline::Baseline;
use self::business::Businesses;
pub use self::options::Options;
use self::report::Report;
use self::run::Runner;
use self::verdict::CaseResult;
pub use self::verdict::Status;
use crate::app::{self, Settings};

/// Hears of each run as it begins.
pub trait Progress {
    /// Called once it is known how many cases there are.
    fn expect(&self, cases: usize);
    fn begin(&self, name: &str);
}

/// Returns nothing if `interrupted` comes first.
pub async fn run(
    options: &Options,
    progress: impl Progress,
    interrupted: impl Future<Output = ()>,
) -> anyhow::Result<Option<Report<'_>>> {
    let started = Instant::now();
    let url = if let Some(url) = &options.url {
        url.clone()
    } else {
        // It keeps nothing, so it needs no orderly stop: it ends with this process.
        let server = app::prepare(Settings::in_memory()).await?.start()?;
        server.url().parse()?
    };
    let runner = Runner::new(options, Businesses::new(options, &url)?);
    let mut report = Report::new(options);
    let finished = tokio::select! {
        result = drill(options, &runner, &progress, &mut report) => Some(result),
        () = interrupted => None,
    };
    // Dropping an unfinished run has ended its processes, but its rule and holds are still there.
    runner.disarm().await.ok();
    let Some(result) = finished else {
        return Ok(None);
    };

    report.error = result.err().map(|error| format!("{error:#}"));
    report.took = started.elapsed();
    Ok(Some(report))
}

async fn drill(
    options: &Options,
    runner: &Runner<'_>,
    progress: &impl Progress,
    report: &mut Report<'_>,
) -> anyhow::Result<()> {
    let baseline = Baseline::measure(runner, progress).await?;
    report.clean_findings = baseline.findings();
    let cases = case::choose(case::all_for(&baseline), options)?;
    progress.expect(cases.len());
    for case in cases {
        progress.begin(&case.name());
        let run = runner.run(Some(&case)).await?;
        report.runs.push(CaseResult::new(case, run, &baseline));
    }
    Ok(())
}
