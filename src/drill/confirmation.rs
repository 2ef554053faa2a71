//! Before a cause is named: does the failure follow the fault, and how few steps bring it about?

use futures_util::{StreamExt, TryStreamExt, stream};

use super::examiner::Examiner;
use super::failures;
use super::judge::{Cause, Judgement, Status};
use super::result::CaseResult;
use super::schedule::Schedule;

/// A race that strikes every other run gets past this many repeats of each kind once in 64 drills.
const REPEATS: usize = 3;

pub async fn confirm(examiner: &Examiner<'_>, results: &mut [CaseResult]) -> anyhow::Result<()> {
    let is_strict = examiner.runner.options.strict;
    if next_unconfirmed(results, is_strict).is_none() {
        return Ok(());
    }
    examiner.progress.expect("again", None);
    examiner.progress.begin("with no fault");
    let harmful = count(examiner, &Schedule::default(), |it| it.verdict.is_harm()).await?;
    if harmful > 0 {
        let evidence =
            format!("{harmful} of {REPEATS} more runs with no fault at all went wrong too.");
        let harmed = results
            .iter_mut()
            .filter(|it| it.judgement.verdict.is_harm());
        harmed.for_each(|it| it.call_intermittent(&evidence));
    }
    while let Some(result) = next_unconfirmed(results, is_strict).and_then(|it| results.get_mut(it))
    {
        examiner.progress.begin(&result.case.full_name());
        let label = result.judgement.label(is_strict);
        let alike = count(examiner, &result.case.schedule, |it| {
            it.label(is_strict) == label
        })
        .await?;
        if alike == REPEATS {
            result.shortest = Some(shorten(examiner, result).await?);
        } else {
            result.call_intermittent(&format!(
                "Only {alike} of {REPEATS} more runs of this case ended the same way."
            ));
        }
    }
    Ok(())
}

/// The place of a result by which the report would show a cause.
fn next_unconfirmed(results: &[CaseResult], is_strict: bool) -> Option<usize> {
    let failures = failures::group(results, is_strict);
    let failure = failures.iter().find(|it| {
        it.first.judgement.status(is_strict) == Status::Failed
            && it.cause != Cause::INTERMITTENT
            && it.first.shortest.is_none()
    })?;
    results
        .iter()
        .position(|it| std::ptr::eq(it, failure.first))
}

async fn count(
    examiner: &Examiner<'_>,
    schedule: &Schedule,
    is_counted: impl Fn(&Judgement) -> bool,
) -> anyhow::Result<usize> {
    let runs = stream::iter(0..REPEATS).map(|_| examiner.examine(schedule));
    let runs: Vec<_> = runs
        .buffer_unordered(examiner.runner.options.jobs.into())
        .try_collect()
        .await?;
    Ok(runs.iter().filter(|(_, it)| is_counted(it)).count())
}

/// Leaves out one step at a time, for as long as the verdict and its cause stay.
async fn shorten(examiner: &Examiner<'_>, result: &CaseResult) -> anyhow::Result<Schedule> {
    let (mut schedule, wanted) = (result.case.schedule.clone(), &result.judgement);
    for place in (0..schedule.0.len()).rev() {
        let mut shorter = schedule.clone();
        shorter.0.remove(place);
        if !shorter.0.is_empty() {
            let (_, judgement) = examiner.examine(&shorter).await?;
            if (judgement.verdict, judgement.cause) == (wanted.verdict, wanted.cause) {
                schedule = shorter;
            }
        }
    }
    Ok(schedule)
}
