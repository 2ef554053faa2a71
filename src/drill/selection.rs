//! Which cases run, by `--deep`, `--skip`, `--only` and `--case`, and what that leaves untried.

use std::collections::{BTreeSet, HashMap};

use anyhow::bail;

use super::Options;
use super::baseline::Baseline;
use super::call::Effect;
use super::case::{Case, Exercise, FOLLOWED_BY, Subject};
use super::families::{self, Cases, Context, Family, fate, restart};
use super::relay::money_routes;
use super::verdict::{CaseResult, Verdict};
use crate::primitives::path;

pub struct Selection<'a> {
    options: &'a Options,
    baseline: &'a Baseline,
    /// Whether movements in the middle of a batch were passed over.
    has_sampled: bool,
}

impl<'a> Selection<'a> {
    pub fn new(options: &'a Options, baseline: &'a Baseline) -> Self {
        Self {
            options,
            baseline,
            has_sampled: false,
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
        } else if family.needs_controls && self.options.upstream.is_some() {
            Some("a relay has no control of the provider")
        } else {
            (family.is_deep && !self.options.deep).then_some("add --deep")
        }
    }

    /// The wanted cases that follow no other, and those that a wanted one follows.
    pub fn first_cases(&mut self) -> anyhow::Result<Vec<Case>> {
        let mut cases = self.cases_of_movements();
        for family in self.families() {
            if let Cases::OfRun(of_run) = family.cases {
                cases.extend(of_run(self.baseline));
            }
        }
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
        cases.retain(|case| {
            self.wants(case) || self.options.case.iter().any(|it| self.leads_to(case, it))
        });
        Ok(cases)
    }

    fn cases_of_movements(&mut self) -> Vec<Case> {
        let (options, baseline) = (self.options, self.baseline);
        let names_a_place = options.case.iter().any(|it| it.contains('#'));
        let samples = options.deep && !options.every_movement && !names_a_place;
        let calls = &baseline.run.calls;
        let writes: Vec<_> = calls
            .iter()
            .filter(|it| it.effect == Effect::MovedMoney)
            .collect();
        let last_of_route: HashMap<_, _> =
            writes.iter().map(|it| (&it.route, it.sequence)).collect();
        let mut places = HashMap::<_, usize>::new();
        let mut cases = Vec::new();
        for write in writes {
            let place = places.entry(&write.route).or_default();
            *place += 1;
            if samples && *place > 2 && last_of_route.get(&write.route) != Some(&write.sequence) {
                self.has_sampled = true;
                continue;
            }
            let subject = Subject {
                route: write.route.clone(),
                place: *place,
            };
            let context = Context {
                options,
                baseline,
                write,
            };
            for family in self.families() {
                if let Cases::OfMovement(of_movement) = family.cases {
                    let aimed = |case| Case {
                        subject: Some(subject.clone()),
                        ..case
                    };
                    cases.extend(of_movement(&context).into_iter().map(aimed));
                }
            }
        }
        cases
    }

    pub fn follow_ups(&self, results: &[CaseResult]) -> Vec<Case> {
        // More faults on a run that has failed already would only show the same flaw again.
        let needs_follow_ups = |it: &&CaseResult| {
            matches!(it.verdict, Verdict::Safe | Verdict::GaveUp) || !self.options.case.is_empty()
        };
        let mut cases = Vec::new();
        for family in self.families() {
            for parent in results.iter().filter(needs_follow_ups) {
                if family.follows.contains(&parent.case.family.name) {
                    cases.extend((family.follow_ups)(parent, self.baseline));
                }
            }
        }
        cases.retain(|case| self.wants(case));
        cases
    }

    pub fn wants(&self, case: &Case) -> bool {
        self.options.case.is_empty() || self.options.case.iter().any(|it| is_called(case, it))
    }

    /// Whether `name` is this case's, or may be that of a follow-up to it.
    fn leads_to(&self, case: &Case, name: &str) -> bool {
        let first = name.split(FOLLOWED_BY).next().unwrap_or(name);
        let follows = |it: &Family| it.name == name && it.follows.contains(&case.family.name);
        is_called(case, first) || self.families().any(follows)
    }

    pub fn check_each_name_ran(&self, results: &[CaseResult]) -> anyhow::Result<()> {
        let has_run = |name: &&String| results.iter().any(|it| is_called(&it.case, name));
        match self.options.case.iter().find(|name| !has_run(name)) {
            Some(name) => bail!("--case '{name}' did not arise: the command never got there."),
            None => Ok(()),
        }
    }

    pub fn not_tried(&self, ran: &[CaseResult], inapplicable: &[CaseResult]) -> Vec<String> {
        let is_narrowed = !self.options.case.is_empty() || !self.options.only.is_empty();
        let mut by_reason: Vec<(&str, Vec<&str>)> = Vec::new();
        for family in families::ALL {
            let has_run = ran
                .iter()
                .chain(inapplicable)
                .any(|it| it.case.is_in(family));
            let unused = Some(family.why_no_case).filter(|_| !has_run && !is_narrowed);
            let Some(reason) = self.why_left_out(family).or(unused) else {
                continue;
            };
            match by_reason.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, names)) => names.push(family.name),
                None => by_reason.push((reason, vec![family.name])),
            }
        }
        let describe =
            |(reason, names): (&str, Vec<&str>)| format!("{} ({reason})", names.join(", "));
        let mut lines: Vec<_> = by_reason.into_iter().map(describe).collect();

        let describe_inapplicable = |it: &CaseResult| match it.exercise {
            Exercise::Inapplicable(reason) => {
                Some(format!("some `{}` cases ({reason})", it.case.family.name))
            }
            _ => None,
        };
        lines.extend(
            inapplicable
                .iter()
                .filter_map(describe_inapplicable)
                .collect::<BTreeSet<_>>(),
        );
        let has_run = |family| ran.iter().any(|it| it.case.is_in(family));
        let has_follow_up =
            |it: &CaseResult| it.case.is_in(&fate::FAMILY) && it.case.expected.is_some();
        let others = [
            (is_narrowed, "the cases that --case or --only leaves out"),
            (
                self.has_sampled,
                "all but the first, second and last movement of each route (add --every-movement)",
            ),
            (
                has_run(&restart::FAMILY) && self.options.upstream.is_some(),
                "a restart days later (a relay cannot move the provider's clock)",
            ),
            (
                has_run(&fate::FAMILY) && !ran.iter().any(has_follow_up) && !is_narrowed,
                "a failure's webhooks twice or out of order (none reached the client)",
            ),
        ];
        lines.extend(
            others
                .into_iter()
                .filter(|it| it.0)
                .map(|it| it.1.to_owned()),
        );
        if self.options.upstream.is_some() {
            lines.extend(money_routes::not_tried(
                &self.options.money,
                &self.baseline.run.calls,
            ));
        }
        lines
    }
}

fn is_on(case: &Case, route: &str) -> bool {
    let (method, path) = route.trim().split_once(' ').unwrap_or(("", route));
    case.subject.as_ref().is_some_and(|it| {
        (method.is_empty() || method.eq_ignore_ascii_case(&it.route.method))
            && path::fits(&it.route.template, path.trim())
    })
}

/// `restart:after` also names `restart:after:8_days`, unless the name says which movement.
fn is_called(case: &Case, name: &str) -> bool {
    let has_options = |rest: &str| rest.starts_with(':') && !rest.contains(FOLLOWED_BY);
    [&case.full_name(), &case.name, case.family.name].contains(&name)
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
