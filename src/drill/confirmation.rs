//! Before a cause is named: does the failure follow the fault, and how few steps bring it about?

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::OnceCell;

use super::examiner::Examiner;
use super::failures::{self, Failure};
use super::judge::{Cause, Judgement, Status, Verdict};
use super::result::CaseResult;
use super::schedule::Schedule;

/// A race that strikes every other run gets past this many repeats of each kind once in 64 drills.
const REPEATS: usize = 3;

pub struct Confirmer<'a> {
    examiner: &'a Examiner<'a>,
    jobs: usize,
    /// How many of the repeated clean runs went wrong.
    harmed_with_no_fault: OnceCell<usize>,
}

/// What is to be confirmed.
pub struct Claim {
    name: String,
    schedule: Schedule,
    label: String,
    verdict: Verdict,
    cause: Option<Cause>,
}

pub enum Confirmation {
    /// With the fewest steps that still fail.
    Always(Schedule),
    /// It fails now and then, and only in the race that its schedule stages. With the evidence.
    InItsRace(String),
    /// With the evidence.
    Sometimes(String),
}

impl Confirmation {
    pub fn apply_to(self, result: &mut CaseResult) {
        match self {
            Self::Always(schedule) => result.shortest = Some(schedule),
            Self::InItsRace(evidence) => {
                result.shortest = Some(result.case.schedule.clone());
                result.summary = format!("{} {evidence}", result.summary);
                result.is_intermittent = true;
            }
            Self::Sometimes(evidence) => {
                result.is_intermittent = true;
                result.judgement.cause = Some(Cause::INTERMITTENT);
                result.summary = format!("{} {evidence}", result.summary);
            }
        }
    }
}

impl<'a> Confirmer<'a> {
    pub fn new(examiner: &'a Examiner<'a>, jobs: usize) -> Self {
        Self {
            examiner,
            jobs,
            harmed_with_no_fault: OnceCell::new(),
        }
    }

    /// The first result by which the report would show a cause that is not confirmed. If `any_will_do`,
    /// a cause counts as confirmed once any of its results is.
    pub fn next_claim(&self, results: &[CaseResult], any_will_do: bool) -> Option<(usize, Claim)> {
        let is_strict = self.examiner.runner.options.strict;
        let is_open = |it: &Failure<'_>| {
            it.first.judgement.status(is_strict) == Status::Failed
                && it.cause != Cause::INTERMITTENT
                && it.first.shortest.is_none()
                && !(any_will_do && it.others.iter().any(|it| it.shortest.is_some()))
        };
        let result = failures::group(results, is_strict)
            .into_iter()
            .find(is_open)?
            .first;
        let claim = Claim {
            name: result.case.full_name(),
            schedule: result.case.schedule.clone(),
            label: result.judgement.label(is_strict),
            verdict: result.judgement.verdict,
            cause: result.judgement.cause,
        };
        Some((
            results.iter().position(|it| std::ptr::eq(it, result))?,
            claim,
        ))
    }

    pub async fn confirm_all(&self, results: &mut [CaseResult]) -> anyhow::Result<()> {
        while let Some((place, claim)) = self.next_claim(results, false) {
            let confirmation = self.check(&claim).await?;
            if let Some(result) = results.get_mut(place) {
                confirmation.apply_to(result);
            }
        }
        Ok(())
    }

    pub async fn check(&self, claim: &Claim) -> anyhow::Result<Confirmation> {
        let (is_strict, progress) = (self.examiner.runner.options.strict, self.examiner.progress);
        let with_no_fault = || {
            self.harmed_with_no_fault.get_or_try_init(async || {
                progress.begin("again", None, "with no fault");
                self.count(&Schedule::default(), |it| it.verdict.is_harm())
                    .await
            })
        };
        let with_its_fault = || {
            progress.begin("again", None, &claim.name);
            self.count(&claim.schedule, |it| it.label(is_strict) == claim.label)
        };
        let (&harmed, alike) = if self.jobs > 1 && !self.harmed_with_no_fault.initialized() {
            let (harmed, alike) = tokio::try_join!(with_no_fault(), with_its_fault())?;
            (harmed, Some(alike))
        } else {
            (with_no_fault().await?, None)
        };
        if harmed > 0 && claim.verdict.is_harm() {
            return Ok(Confirmation::Sometimes(format!(
                "{harmed} of {REPEATS} more runs with no fault at all went wrong too."
            )));
        }
        let alike = match alike {
            Some(alike) => alike,
            None => with_its_fault().await?,
        };
        let evidence =
            format!("Only {alike} of {REPEATS} more runs of this case ended the same way.");
        Ok(match alike {
            REPEATS => Confirmation::Always(self.shorten(claim).await?),
            _ if claim.schedule.is_a_race() => Confirmation::InItsRace(evidence),
            _ => Confirmation::Sometimes(evidence),
        })
    }

    async fn count(
        &self,
        schedule: &Schedule,
        is_counted: impl Fn(&Judgement) -> bool,
    ) -> anyhow::Result<usize> {
        let runs = stream::iter(0..REPEATS).map(|_| self.examiner.examine(schedule));
        let runs: Vec<_> = runs.buffer_unordered(self.jobs).try_collect().await?;
        Ok(runs.iter().filter(|(_, it)| is_counted(it)).count())
    }

    /// Leaves out one step at a time, for as long as the verdict and its cause stay.
    async fn shorten(&self, claim: &Claim) -> anyhow::Result<Schedule> {
        let mut schedule = claim.schedule.clone();
        // Without its other steps, a race would fail by chance.
        let is_a_race = schedule.is_a_race();
        for place in (0..schedule.0.len()).rev().filter(|_| !is_a_race) {
            let mut shorter = schedule.clone();
            shorter.0.remove(place);
            if !shorter.0.is_empty() {
                let (_, judgement) = Box::pin(self.examiner.examine(&shorter)).await?;
                if (judgement.verdict, judgement.cause) == (claim.verdict, claim.cause) {
                    schedule = shorter;
                }
            }
        }
        Ok(schedule)
    }
}
