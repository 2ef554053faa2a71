//! The drill: puts a command or a service through every way to lose an answer, and compares the money.
//!
//! The [`families`] turn a clean run's history into [`schedule`]s. A [`run`] plays one against the
//! [`subject`] and a [`provider`], and gives a history. The [`judge`] turns that into a verdict and
//! its cause, which the [`report`] shows.

mod case;
mod clean_runs;
mod confirmation;
mod examiner;
mod failures;
mod families;
mod forwarding;
mod judge;
mod options;
mod progress;
mod provider;
mod replay;
pub mod report;
mod result;
mod run;
mod schedule;
mod selection;
mod side_by_side;
mod subject;
mod timeline;
mod tls;
mod worklist;

use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};

use self::confirmation::Confirmer;
use self::examiner::Examiner;
pub use self::judge::Status;
pub use self::options::Options;
pub use self::progress::Progress;
use self::provider::Provider;
pub use self::replay::Replay;
use self::report::Report;
use self::run::Runner;
use self::selection::Selection;
pub use self::subject::supervisor;
use self::tls::Tls;
use self::worklist::Worklist;
use crate::history::listed;

/// So that Ctrl-C ends a drill whose server no longer answers.
const CLEAN_UP_LIMIT: Duration = Duration::from_secs(10);

/// If `interrupted` comes first, the report has the cases that had finished.
pub async fn run<'a>(
    options: &'a Options,
    replay: Option<Replay>,
    progress: &dyn Progress,
    interrupted: impl Future<Output = ()>,
) -> anyhow::Result<Report<'a>> {
    let started = Instant::now();
    let tls = Tls::new(options)?;
    let provider = Provider::new(options, tls.settings.clone()).await?;
    let runner = Runner::new(options, provider, tls);
    let mut report = Report::new(options);
    let finished = tokio::select! {
        biased;
        error = runner.provider.fatal_error() => Some(Err(error)),
        result = Box::pin(drill(&runner, replay, progress, &mut report)) => Some(result),
        () = interrupted => None,
    };
    tokio::time::timeout(CLEAN_UP_LIMIT, runner.clean_up())
        .await
        .ok();
    report.was_interrupted = finished.is_none();
    if report.was_interrupted {
        report.stop_early("the cases that remained when the drill was interrupted");
    }
    let result = finished.unwrap_or_else(|| Err(anyhow!("the drill was interrupted.")));
    report.error = result.err().map(|error| format!("{error:#}"));
    report.command = runner.shell_words();
    if let Some(relays) = runner.provider.relays() {
        (report.upstream, report.log) = (relays.api_name(), relays.log.path());
    }
    report.took = started.elapsed();
    Ok(report)
}

async fn drill(
    runner: &Runner<'_>,
    replay: Option<Replay>,
    progress: &dyn Progress,
    report: &mut Report<'_>,
) -> anyhow::Result<()> {
    let (baseline, clean_run) = clean_runs::measure(runner, progress).await?;
    report.set_baseline(&baseline);
    if report.unmet_expectation().is_some() {
        return Ok(());
    }
    ensure!(
        baseline.repeats.is_empty() || runner.options.expect.is_some(),
        "even with no fault, it makes {}. If that is not meant, it pays twice on every run. Say how \
         many movements are meant with --expect.",
        listed(baseline.repeats.iter().map(|it| &it.money))
    );
    let examiner = Examiner::new(runner, &baseline, progress);
    let mut selection = Selection::new(runner.options, &runner.provider, &baseline.history);
    let cases = match replay {
        Some(replay) => selection.that_can_run(replay.cases()),
        None => selection.first_cases()?,
    };
    let (jobs, why_one) = side_by_side::jobs(&examiner, cases.len(), clean_run).await;
    report.warnings.extend(why_one);
    let confirmer = Confirmer::new(&examiner, jobs);
    let worklist = Worklist::new(&examiner, &selection, &confirmer, jobs);
    if !worklist.work_off(cases, &mut report.runs).await? {
        report.stop_early("the cases that remained at the first failure (--fail-fast)");
        return Ok(());
    }

    selection.check_each_name_ran(&report.runs)?;
    report.not_tried = selection.not_tried(&mut report.runs);
    ensure!(
        !report.runs.is_empty(),
        "no case could be run. Not tried: {}.",
        report.not_tried.join("; ")
    );
    confirmer.confirm_all(&mut report.runs).await
}
