//! The drill: runs a command under every way to lose an answer, and compares the money.
//!
//! Two clean [`run`]s against a [`target`] make the [`baseline`]. The [`families`] turn that into
//! [`case`]s. Each case is one more run, whose [`verdict`] rests on a [`comparison`] of the money
//! that it left standing. A family may then follow up on what the client did in a run.

mod baseline;
mod call;
mod case;
mod cause;
mod comparison;
mod families;
mod fault;
mod live_run;
mod movement;
mod options;
mod process;
mod relay;
pub mod report;
mod route;
mod run;
mod sandbox;
mod selection;
mod target;
mod verdict;

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};

use self::baseline::Baseline;
use self::case::Case;
pub use self::options::Options;
use self::report::Report;
use self::run::Runner;
use self::selection::Selection;
use self::target::Target;
use self::verdict::CaseResult;
pub use self::verdict::Status;

/// So that Ctrl-C ends a drill whose server no longer answers.
const CLEAN_UP_LIMIT: Duration = Duration::from_secs(10);

/// Is told of each run as it begins.
pub trait Progress {
    /// This many cases are about to run. The second call is for the follow-ups.
    fn expect(&self, cases: usize);
    fn begin(&self, name: &str);
}

/// If `interrupted` comes first, the report has the cases that had finished.
pub async fn run(
    options: &Options,
    progress: impl Progress,
    interrupted: impl Future<Output = ()>,
) -> anyhow::Result<Report<'_>> {
    let started = Instant::now();
    let runner = Runner::new(options, Target::new(options).await?);
    let mut report = Report::new(options);
    let finished = tokio::select! {
        result = drill(&runner, &progress, &mut report) => Some(result),
        error = runner.target.fatal_error() => Some(Err(error)),
        () = interrupted => None,
    };
    tokio::time::timeout(CLEAN_UP_LIMIT, runner.clean_up())
        .await
        .ok();
    report.was_interrupted = finished.is_none();
    let result = finished.unwrap_or_else(|| Err(anyhow!("the drill was interrupted.")));
    report.error = result.err().map(|error| format!("{error:#}"));
    report.command = runner.shell_words();
    report.took = started.elapsed();
    Ok(report)
}

async fn drill(
    runner: &Runner<'_>,
    progress: &impl Progress,
    report: &mut Report<'_>,
) -> anyhow::Result<()> {
    let options = runner.options;
    let baseline = Baseline::measure(runner, progress).await?;
    report.set_baseline(&baseline);
    if report.unmet_expectation().is_some() {
        return Ok(());
    }

    let mut selection = Selection::new(options, &baseline);
    let cases = selection.first_cases()?;
    run_all(runner, &baseline, cases, progress, &mut report.runs).await?;

    let mut follow_ups = selection.follow_ups(&report.runs);
    let mut signatures = HashSet::new();
    follow_ups.retain(|case| signatures.insert((case.family.name, case.signature.clone())));
    report.runs.retain(|result| selection.wants(&result.case));
    run_all(runner, &baseline, follow_ups, progress, &mut report.runs).await?;

    selection.check_each_name_ran(&report.runs)?;
    let inapplicable = report.runs.extract_if(.., |it| it.is_inapplicable());
    let inapplicable: Vec<_> = inapplicable.collect();
    report.not_tried = selection.not_tried(&report.runs, &inapplicable);
    ensure!(
        !report.runs.is_empty(),
        "no case could be run. Not tried: {}.",
        report.not_tried.join("; ")
    );
    Ok(())
}

/// The results keep the order of the cases, however many run side by side. Each is added
/// as it finishes, so that it still counts if the drill ends early.
async fn run_all(
    runner: &Runner<'_>,
    baseline: &Baseline,
    cases: Vec<Case>,
    progress: &impl Progress,
    results: &mut Vec<CaseResult>,
) -> anyhow::Result<()> {
    progress.expect(cases.len());
    let run = async |(place, case): (usize, Case)| {
        progress.begin(&case.full_name());
        let run = runner.run(Some(&case)).await?;
        let mut result = CaseResult::new(case, run, baseline);
        // Only now, so that `--ignore` changes no verdict.
        let findings = &mut result.run.evidence.findings;
        findings.retain(|it| !runner.options.ignores(it));
        anyhow::Ok((place, result))
    };
    let runs = stream::iter(cases.into_iter().enumerate()).map(run);
    let (earlier, mut finished) = (results.len(), BTreeSet::new());
    runs.buffer_unordered(runner.options.jobs.into())
        .map_ok(|(place, result)| {
            finished.insert(place);
            results.insert(earlier + finished.range(..place).count(), result);
        })
        .try_collect()
        .await
}
