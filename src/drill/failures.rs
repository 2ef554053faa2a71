//! The results that did not pass, by cause.

use super::families;
use super::judge::{Cause, Status};
use super::result::CaseResult;

pub struct Failure<'a> {
    pub cause: Cause,
    /// The one to show.
    pub first: &'a CaseResult,
    pub others: Vec<&'a CaseResult>,
}

/// The gravest verdict first, and within it the simplest case.
pub fn group(results: &[CaseResult], is_strict: bool) -> Vec<Failure<'_>> {
    let failing = results
        .iter()
        .filter(|it| it.judgement.status(is_strict) != Status::Passed);
    let mut failing: Vec<_> = failing
        .filter_map(|it| Some((it, it.judgement.cause?)))
        .collect();
    failing.sort_by_key(|(it, _)| {
        let is_deep = families::named(it.case.family()).is_some_and(|it| it.is_deep);
        (
            it.judgement.verdict,
            families::likelihood(&it.case.name),
            is_deep,
        )
    });
    let mut failures: Vec<Failure<'_>> = Vec::new();
    for (first, cause) in failing {
        if let Some(known) = failures.iter_mut().find(|it| it.cause.explains(cause)) {
            known.others.push(first);
            continue;
        }
        let place = failures.iter().position(|it| cause.explains(it.cause));
        let explained = failures.extract_if(.., |it| cause.explains(it.cause));
        let others = explained
            .flat_map(|it| [vec![it.first], it.others].concat())
            .collect();
        failures.insert(
            place.unwrap_or(failures.len()),
            Failure {
                cause,
                first,
                others,
            },
        );
    }
    failures
}
