//! Running cases, their follow-ups and the confirmations of their failures, until none is left.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;

use super::case::{Aim, Case};
use super::confirmation::{Confirmation, Confirmer};
use super::examiner::Examiner;
use super::families;
use super::judge::Status;
use super::result::CaseResult;
use super::selection::Selection;

/// A case that keeps the client waiting for this long starts first, if others can run beside it.
const LONG_WAIT: Duration = Duration::from_secs(5);

/// Where a case stands in the report, whenever it runs: its depth, its family if it is a follow-up,
/// and its place under each of its ancestors.
type Order = (usize, usize, Vec<usize>);

type Likeness = (&'static str, Aim, u64);

enum Finished {
    /// With its follow-ups.
    Case(Order, Option<Box<CaseResult>>, Vec<Case>),
    Confirmation(Order, Confirmation),
}

pub struct Worklist<'a> {
    examiner: &'a Examiner<'a>,
    selection: &'a Selection<'a>,
    confirmer: &'a Confirmer<'a>,
    jobs: usize,
    /// The most urgent first.
    queue: BTreeMap<(usize, Order), Case>,
    running: FuturesUnordered<LocalBoxFuture<'a, anyhow::Result<Finished>>>,
    is_confirming: bool,
    /// The first follow-up of each likeness.
    firsts: HashMap<Likeness, Order>,
    /// How many first cases and how many follow-ups have begun.
    begun: [usize; 2],
    /// That of each result.
    orders: Vec<Order>,
}

impl<'a> Worklist<'a> {
    pub fn new(
        examiner: &'a Examiner<'a>,
        selection: &'a Selection<'a>,
        confirmer: &'a Confirmer<'a>,
        jobs: usize,
    ) -> Self {
        Self {
            examiner,
            selection,
            confirmer,
            jobs,
            queue: BTreeMap::new(),
            running: FuturesUnordered::new(),
            is_confirming: false,
            firsts: HashMap::new(),
            begun: [0; 2],
            orders: Vec::new(),
        }
    }

    /// Each result is added as it finishes, so that it still counts if the drill ends early.
    /// Returns false if `--fail-fast` has left cases untried.
    pub async fn work_off(
        mut self,
        cases: Vec<Case>,
        results: &mut Vec<CaseResult>,
    ) -> anyhow::Result<bool> {
        let options = self.examiner.runner.options;
        for (place, case) in cases.into_iter().enumerate() {
            self.enqueue((0, 0, vec![place]), case);
        }
        loop {
            self.start_what_fits(results);
            match self.running.next().await.transpose()? {
                None => return Ok(true),
                Some(Finished::Case(order, result, follow_ups)) => {
                    self.add_follow_ups(&order, follow_ups, results);
                    if let Some(result) = result.filter(|it| self.is_reported(&order, it)) {
                        let place = self.orders.partition_point(|it| *it < order);
                        self.orders.insert(place, order);
                        results.insert(place, *result);
                    }
                }
                Some(Finished::Confirmation(order, confirmation)) => {
                    self.is_confirming = false;
                    let place = self.orders.binary_search(&order).ok();
                    let Some(result) = place.and_then(|it| results.get_mut(it)) else {
                        continue;
                    };
                    confirmation.apply_to(result);
                    let name = result.case.full_name();
                    if options.fail_fast {
                        results.retain(|it| {
                            it.case.full_name() == name
                                || it.judgement.status(options.strict) != Status::Failed
                        });
                        return Ok(false);
                    }
                    let (label, cause) = (
                        result.judgement.label(options.strict),
                        result.judgement.cause,
                    );
                    self.examiner.progress.found(&format!(
                        "{label}: {name}: {}",
                        cause.map_or("", |it| it.title)
                    ));
                }
            }
        }
    }

    fn enqueue(&mut self, order: Order, case: Case) {
        let options = self.examiner.runner.options;
        let is_long = case.schedule.waits().any(|it| it >= LONG_WAIT);
        let goes_first = is_long && self.jobs > 1 && !options.fail_fast;
        let urgency = if options.quick || goes_first {
            0
        } else {
            1 + families::likelihood(&case.name)
        };
        self.queue.insert((urgency, order), case);
    }

    fn start_what_fits(&mut self, results: &[CaseResult]) {
        let (examiner, selection, confirmer) = (self.examiner, self.selection, self.confirmer);
        let options = examiner.runner.options;
        // A quick drill is over before an early word would help.
        let confirms_early = options.fail_fast || !(options.quick || self.queue.is_empty());
        if confirms_early
            && !self.is_confirming
            && let Some((place, claim)) = confirmer.next_claim(results, true)
            && let Some(order) = self.orders.get(place).cloned()
        {
            self.is_confirming = true;
            self.running.push(Box::pin(async move {
                Ok(Finished::Confirmation(
                    order,
                    confirmer.check(&claim).await?,
                ))
            }));
        }
        // New cases would slow down the first finding.
        let is_paused = self.is_confirming && results.iter().all(|it| it.shortest.is_none());
        // With --fail-fast the likeliest cases come first, and many beside them would delay those too.
        let jobs = if options.fail_fast {
            self.jobs.min(2 * (1 + results.len()))
        } else {
            self.jobs
        };
        while self.running.len() < jobs
            && !is_paused
            && let Some(((_, order), case)) = self.queue.pop_first()
        {
            let is_follow_up = order.0 > 0;
            let waiting = self
                .queue
                .keys()
                .filter(|(_, it)| (it.0 > 0) == is_follow_up)
                .count();
            let [first, later] = &mut self.begun;
            let (stage, begun) = if is_follow_up {
                ("follow-up", later)
            } else {
                ("", first)
            };
            *begun += 1;
            examiner
                .progress
                .begin(stage, Some((*begun, *begun + waiting)), &case.full_name());
            self.running.push(Box::pin(async move {
                let (run, judgement) = examiner.examine(&case.schedule).await?;
                let follow_ups = selection.follow_ups(&case, &run.history, judgement.verdict);
                let is_wanted = selection.wants(&case);
                let result = is_wanted.then(|| {
                    CaseResult::new(case, run, judgement, examiner.baseline, options).into()
                });
                Ok(Finished::Case(order, result, follow_ups))
            }));
        }
    }

    /// Of those that are alike, the report has the one that comes first, though another began sooner.
    fn add_follow_ups(&mut self, parent: &Order, cases: Vec<Case>, results: &mut Vec<CaseResult>) {
        for (place, case) in cases.into_iter().enumerate() {
            let family = families::ALL.iter().position(|it| it.name == case.family());
            let order = (
                parent.0 + 1,
                family.unwrap_or_default(),
                [&parent.2[..], &[place]].concat(),
            );
            let first = self
                .firsts
                .entry(likeness(&case))
                .or_insert_with(|| order.clone());
            if *first < order {
                continue;
            }
            let later = std::mem::replace(first, order.clone());
            self.queue.retain(|(_, it), _| *it != later);
            if let Ok(place) = self.orders.binary_search(&later)
                && results
                    .get(place)
                    .is_some_and(|it| !self.is_reported(&later, it))
            {
                self.orders.remove(place);
                results.remove(place);
            }
            self.enqueue(order, case);
        }
    }

    fn is_reported(&self, order: &Order, result: &CaseResult) -> bool {
        let has_failed =
            result.judgement.status(self.examiner.runner.options.strict) == Status::Failed;
        has_failed || order.0 == 0 || self.firsts.get(&likeness(&result.case)) == Some(order)
    }
}

fn likeness(case: &Case) -> Likeness {
    (case.family(), case.aim.clone(), case.likeness)
}
