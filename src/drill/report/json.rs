//! The report for other programs, and for `--replay`.

use serde_json::{Value, json};

use super::summary::Report;
use crate::drill::failures::Failure;
use crate::drill::judge::Status;
use crate::drill::replay::{SavedCase, Settings};
use crate::drill::result::CaseResult;
use crate::history::{Exit, Money, Movement};

pub fn render(report: &Report<'_>) -> Value {
    let describe = |result: &CaseResult| {
        let (judgement, cause) = (&result.judgement, report.cause_of(result));
        json!({
            "case": result.case.full_name(),
            "family": result.case.family(),
            "verdict": judgement.verdict,
            "passed": report.status_of(result) == Status::Passed,
            "summary": result.summary,
            "cause": cause.map(|it| it.title),
            "fix": cause.map(|it| it.fix),
            "requestIds": result.request_ids,
            "movements": (!judgement.is_by_books).then_some(judgement.standing),
            "expectedMovements": (!judgement.is_by_books).then_some(judgement.expected),
            "surplus": standing(&judgement.difference.surplus),
            "missing": judgement.difference.missing.iter().map(money).collect::<Vec<_>>(),
            "booksDiff": judgement.books_diff,
            "exitCode": result.exit.and_then(Exit::code),
            "timedOut": result.was_cut_off,
            "findings": judgement.findings,
            "output": result.output,
        })
    };
    json!({
        "passed": report.status() == Status::Passed,
        "error": report.error.clone().or(report.unmet_expectation()),
        "summary": report.summary(),
        "upstream": report.upstream,
        "log": report.log.as_ref().map(|it| it.display().to_string()),
        "cleanMovements": standing(report.clean_movements()),
        "cleanFindings": report.clean_findings(),
        "warnings": report.warnings,
        "causes": report.failures().iter().map(cause).collect::<Vec<_>>(),
        "replay": Settings::of(report.options),
        "runs": report.runs.iter().map(describe).collect::<Vec<_>>(),
        "notTried": report.not_tried,
    })
}

/// For a drill that did not get as far as a report.
pub fn of_error(error: &str) -> Value {
    json!({"passed": false, "error": error, "runs": []})
}

fn cause(failure: &Failure<'_>) -> Value {
    #[derive(serde::Serialize)]
    struct Described {
        cause: &'static str,
        fix: &'static str,
        verdict: String,
        cases: usize,
        #[serde(flatten)]
        saved: SavedCase,
    }

    let CaseResult {
        case,
        judgement,
        shortest,
        ..
    } = failure.first;
    json!(Described {
        cause: failure.cause.title,
        fix: failure.cause.fix,
        verdict: judgement.verdict.to_string(),
        cases: failure.others.len() + 1,
        saved: SavedCase {
            case: case.full_name(),
            family: case.family().to_owned(),
            meaning: case.meaning.clone(),
            intermittent: failure.first.is_intermittent,
            schedule: shortest.as_ref().unwrap_or(&case.schedule).clone(),
        },
    })
}

fn standing(movements: &[Movement]) -> Vec<Value> {
    let standing = movements.iter().filter(|it| it.stands());
    standing.map(|it| money(&it.money)).collect()
}

fn money(money: &Money) -> Value {
    json!({"kind": money.noun, "amount": money.amount, "payee": money.payee, "memo": money.memo})
}
