//! Which cases run, by `--quick`, `--skip`, `--only` and `--case`, and what that leaves untried.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use anyhow::bail;

use super::case::{Aim, Case, FOLLOWED_BY};
use super::families::{self, Clean, Family};
use super::judge::{Exercise, Verdict};
use super::options::Options;
use super::provider::Provider;
use super::result::CaseResult;
use super::schedule::Act;
use crate::history::History;
use crate::primitives::number::Seconds;
use crate::primitives::{event_pattern, path};

pub struct Selection<'a> {
    options: &'a Options,
    provider: &'a Provider,
    clean: Clean<'a>,
    /// Whether movements in the middle of a batch were passed over.
    has_sampled: bool,
    /// The families of the cases that the provider cannot run, each with its reason.
    objections: RefCell<BTreeSet<(&'static str, &'static str)>>,
}

impl<'a> Selection<'a> {
    pub fn new(options: &'a Options, provider: &'a Provider, history: &'a History) -> Self {
        Self {
            options,
            provider,
            clean: Clean {
                history,
                patience: Seconds(options.patience),
                lag: Seconds(options.lag),
            },
            has_sampled: false,
            objections: RefCell::default(),
        }
    }

    fn families(&self) -> impl Iterator<Item = &'static Family> {
        families::ALL
            .into_iter()
            .filter(|it| self.why_left_out(it).is_none())
    }

    fn why_left_out(&self, family: &Family) -> Option<&'static str> {
        if self.options.skip.iter().any(|it| it == family.name) {
            Some("left out by --skip")
        } else {
            (family.is_deep && self.options.quick).then_some("left out by --quick")
        }
    }

    pub fn that_can_run(&self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| {
            let objection = self.provider.objection_to(&case.schedule);
            self.objections
                .borrow_mut()
                .extend(objection.map(|it| (case.family(), it)));
            objection.is_none()
        });
        cases
    }

    /// The wanted cases that follow no other, and those that a wanted one follows.
    pub fn first_cases(&mut self) -> anyhow::Result<Vec<Case>> {
        let mut cases = self.cases_of_movements();
        for family in self.families() {
            cases.extend(built_by(family, (family.of_run)(&self.clean)));
        }
        let mut cases = self.that_can_run(cases);
        // An option that selects no case is an error, so that a typo cannot pass.
        for route in &self.options.only {
            check_fits("--only", route, &cases, is_on)?;
        }
        cases.retain(|case| {
            self.options.only.is_empty() || self.options.only.iter().any(|it| is_on(case, it))
        });
        for name in &self.options.case {
            check_fits("--case", name, &cases, |case, name| {
                self.leads_to(case, name)
            })?;
        }
        cases.retain(|case| self.needs(case));
        Ok(cases)
    }

    fn cases_of_movements(&mut self) -> Vec<Case> {
        let options = self.options;
        let names_a_place = options.case.iter().any(|it| it.contains('#'));
        let samples = options.is_deep() && !options.every_movement && !names_a_place;
        let writes = || self.clean.history.calls().filter(|it| it.has_moved_money());
        let last_of_route: HashMap<_, _> = writes().map(|it| (&it.route, it.sequence)).collect();
        let (mut places, mut cases, mut has_sampled) =
            (HashMap::<_, usize>::new(), Vec::new(), false);
        for write in writes() {
            let place = places.entry(&write.route).or_default();
            *place += 1;
            if samples && *place > 2 && last_of_route.get(&write.route) != Some(&write.sequence) {
                has_sampled = true;
                continue;
            }
            let aimed = |case| Case {
                aim: Aim::Write(write.route.clone(), *place),
                ..case
            };
            for family in self.families() {
                cases.extend(built_by(family, (family.of_write)(&self.clean, write)).map(aimed));
            }
        }
        self.has_sampled = has_sampled;
        cases
    }

    pub fn follow_ups(&self, parent: &Case, history: &History, verdict: Verdict) -> Vec<Case> {
        // More faults on a run that has failed already would only show the same flaw again.
        let has_passed = matches!(verdict, Verdict::Safe | Verdict::GaveUp);
        if parent.aim == Aim::Replayed || (!has_passed && self.options.case.is_empty()) {
            return Vec::new();
        }
        let followers = self
            .families()
            .filter(|it| it.follows.contains(&&*parent.lineage));
        let cases =
            followers.flat_map(|it| built_by(it, (it.follow_ups)(&self.clean, parent, history)));
        self.that_can_run(cases.filter(|case| self.needs(case)).collect())
    }

    /// Whether it is to be reported.
    pub fn wants(&self, case: &Case) -> bool {
        self.options.case.is_empty() || self.options.case.iter().any(|it| is_called(case, it))
    }

    fn needs(&self, case: &Case) -> bool {
        self.wants(case) || self.options.case.iter().any(|it| self.leads_to(case, it))
    }

    /// Whether `name` is this case's, or may be that of a follow-up to it.
    fn leads_to(&self, case: &Case, name: &str) -> bool {
        let start: Vec<_> = name.split(FOLLOWED_BY).take(case.lineage.len()).collect();
        let follows = |it: &Family| {
            it.name == name && it.follows.iter().any(|it| it.starts_with(&case.lineage))
        };
        is_called(case, &start.join(FOLLOWED_BY)) || self.families().any(follows)
    }

    pub fn check_each_name_ran(&self, results: &[CaseResult]) -> anyhow::Result<()> {
        let has_run = |name: &&String| results.iter().any(|it| is_called(&it.case, name));
        match self.options.case.iter().find(|name| !has_run(name)) {
            Some(name) => bail!("--case '{name}' did not arise: the command never got there."),
            None => Ok(()),
        }
    }

    /// Takes the cases that turned out not to apply from `results`, and says what was not tried.
    pub fn not_tried(&self, results: &mut Vec<CaseResult>) -> Vec<String> {
        let options = self.options;
        let mut partly = self.objections.take();
        let some_of = |(family, reason)| format!("some `{family}` cases ({reason})");
        if options.replay.is_some() {
            return partly.into_iter().map(some_of).collect();
        }
        let tried: BTreeSet<_> = results.iter().map(|it| it.case.family()).collect();
        results.retain(|it| match (it.judgement.verdict, it.judgement.exercise) {
            (Verdict::NotExercised, Exercise::Inapplicable(reason)) => {
                partly.insert((it.case.family(), reason));
                false
            }
            _ => true,
        });

        let is_narrowed = !options.case.is_empty() || !options.only.is_empty();
        let mut by_reason: Vec<(&str, Vec<&str>)> = Vec::new();
        for family in families::ALL.iter().filter(|it| !tried.contains(it.name)) {
            let objection = partly.extract_if(.., |it| it.0 == family.name).last();
            let unused = objection.map_or(family.why_no_case, |it| it.1);
            let Some(reason) = self
                .why_left_out(family)
                .or((!is_narrowed).then_some(unused))
            else {
                continue;
            };
            match by_reason.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, names)) => names.push(family.name),
                None => by_reason.push((reason, vec![family.name])),
            }
        }
        let wholly =
            |(reason, names): (&str, Vec<&str>)| format!("{} ({reason})", names.join(", "));
        let mut lines: Vec<_> = by_reason.into_iter().map(wholly).collect();
        lines.extend(partly.into_iter().map(some_of));

        let dooms = || {
            results.iter().map(|it| &it.case.schedule).filter(|it| {
                it.acts()
                    .any(|act| matches!(act, Act::Doom(_) | Act::ReturnInvoicePayments))
            })
        };
        let has_only_plain_dooms =
            dooms().next().is_some() && dooms().all(|it| it.standard().is_none());
        let is_next_day = |it: &CaseResult| {
            let mut acts = it.case.schedule.acts();
            acts.any(|act| matches!(act, Act::ShiftOwnClock))
        };
        let has_stale_webhooks = options.books.is_some()
            && !self.clean.history.endpoints.is_empty()
            && results.iter().any(is_next_day);
        let others = [
            (is_narrowed, "the cases that --case or --only leaves out"),
            (
                self.has_sampled,
                "all but the first, second and last movement of each route (add --every-movement)",
            ),
            (
                has_only_plain_dooms && !is_narrowed,
                "a failure's webhooks twice or out of order (none reached the client)",
            ),
            (
                has_stale_webhooks,
                "comparing the books on the program's next day (every webhook is then too old for it)",
            ),
        ];
        lines.extend(
            others
                .into_iter()
                .filter(|it| it.0)
                .map(|it| it.1.to_owned()),
        );
        lines.extend(self.untried_events(results));
        if let Some(relays) = self.provider.relays() {
            lines.extend(relays.routes_not_tried(self.clean.history));
        }
        lines
    }

    /// Those that an endpoint asks for by name, or that are about the client's movements.
    fn untried_events(&self, results: &[CaseResult]) -> Option<String> {
        let tried: BTreeSet<_> = results.iter().flat_map(|it| &it.faulted_events).collect();
        let patterns = || {
            self.clean
                .history
                .endpoints
                .iter()
                .flat_map(|it| &it.events)
        };
        let mut untried = self.provider.event_types();
        untried.retain(|kind| {
            let asks = |it: &String| {
                event_pattern::covers(it, kind)
                    && (it != "*" || self.clean.history.is_about_money(kind))
            };
            !tried.is_empty() && !tried.contains(kind) && patterns().any(asks)
        });
        (!untried.is_empty()).then(|| {
            format!(
                "a faulted webhook for {} (the client got none)",
                untried.join(", ")
            )
        })
    }
}

fn built_by(family: &Family, cases: Vec<Case>) -> impl Iterator<Item = Case> {
    cases.into_iter().map(|mut case| {
        case.lineage.push(family.name);
        case
    })
}

fn is_on(case: &Case, route: &str) -> bool {
    let (method, path) = route.trim().split_once(' ').unwrap_or(("", route));
    case.route().is_some_and(|it| {
        (method.is_empty() || method.eq_ignore_ascii_case(&it.method))
            && path::fits(&it.template, path.trim())
    })
}

/// `restart:after` also names `restart:after:8_days`, unless the name says which movement.
fn is_called(case: &Case, name: &str) -> bool {
    let has_options = |rest: &str| rest.starts_with(':') && !rest.contains(FOLLOWED_BY);
    [&case.full_name(), &case.name, case.family()].contains(&name)
        || case.name.strip_prefix(name).is_some_and(has_options)
}

fn check_fits(
    flag: &str,
    wanted: &str,
    cases: &[Case],
    fits: impl Fn(&Case, &str) -> bool,
) -> anyhow::Result<()> {
    if !cases.iter().any(|case| fits(case, wanted)) {
        let names: Vec<_> = cases.iter().map(Case::full_name).collect();
        bail!(
            "{flag} '{wanted}' fits none of the cases:\n  {}",
            names.join("\n  ")
        );
    }
    Ok(())
}
