//! Running cases, and then their follow-ups, until none is left.

use std::collections::{BTreeMap, HashSet};
use std::pin::pin;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::case::Case;
use super::examiner::Examiner;
use super::families;
use super::result::CaseResult;
use super::selection::Selection;

/// The results keep the order of the cases, however many run side by side. Each is added as it
/// finishes, so that it still counts if the drill ends early.
pub async fn work_off(
    examiner: &Examiner<'_>,
    selection: &Selection<'_>,
    mut cases: Vec<Case>,
    results: &mut Vec<CaseResult>,
) -> anyhow::Result<()> {
    let (options, mut stage, mut seen) = (examiner.runner.options, "", HashSet::new());
    let examine = async |(place, case): (usize, Case)| {
        examiner.progress.begin(&case.full_name());
        let (run, judgement) = examiner.examine(&case.schedule).await?;
        let follow_ups = selection.follow_ups(&case, &run.history, judgement.verdict);
        let result = selection
            .wants(&case)
            .then(|| CaseResult::new(case, run, judgement, examiner.baseline, options));
        anyhow::Ok((place, result, follow_ups))
    };
    while !cases.is_empty() {
        examiner.progress.expect(stage, Some(cases.len()));
        let runs = stream::iter(cases.into_iter().enumerate()).map(examine);
        let mut runs = pin!(runs.buffer_unordered(options.jobs.into()));
        let (earlier, mut reported, mut next) = (results.len(), Vec::new(), BTreeMap::new());
        while let Some((place, result, follow_ups)) = runs.try_next().await? {
            if let Some(result) = result {
                let rank = reported.partition_point(|&it| it < place);
                reported.insert(rank, place);
                results.insert(earlier + rank, result);
            }
            next.insert(place, follow_ups);
        }
        cases = next.into_values().flatten().collect();
        cases.sort_by_key(|it| {
            families::ALL
                .iter()
                .position(|family| family.name == it.family())
        });
        cases.retain(|it| seen.insert((it.family(), it.aim.clone(), it.likeness)));
        stage = "follow-up";
    }
    Ok(())
}
