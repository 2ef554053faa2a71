//! The report for other programs.

use serde_json::{Value, json};

use super::{Report, money_summary};
use crate::drill::movement::{Details, Movement};
use crate::drill::verdict::{CaseResult, Status};

pub fn render(report: &Report<'_>) -> Value {
    let describe = |result: &CaseResult| {
        let (run, difference) = (&result.run, &result.difference);
        let has_passed = report.status_of(result) == Status::Passed;
        let cause = (!has_passed).then(|| report.cause_of(result));
        json!({
            "case": result.case.full_name(),
            "family": result.case.family.name,
            "verdict": result.verdict,
            "passed": has_passed,
            "summary": money_summary(result),
            "cause": cause.map(|it| it.title),
            "fix": cause.map(|it| it.fix),
            "requestIds": run.calls.iter().map(|call| &call.id).collect::<Vec<_>>(),
            "movements": result.standing(),
            "expectedMovements": result.expected,
            "surplus": standing(&difference.surplus),
            "missing": difference.missing.iter().map(details).collect::<Vec<_>>(),
            "exitCode": run.exit.code(),
            "timedOut": run.timed_out,
            "findings": run.findings,
            "output": run.output,
        })
    };
    json!({
        "passed": report.status() == Status::Passed,
        "error": report.error.clone().or(report.unmet_expectation()),
        "summary": report.summary(),
        "cleanMovements": standing(report.clean_movements()),
        "cleanFindings": report.clean_findings(),
        "warnings": report.warning().as_slice(),
        "runs": report.runs.iter().map(describe).collect::<Vec<_>>(),
        "notTried": report.not_tried,
    })
}

fn standing(movements: &[Movement]) -> Vec<Value> {
    let standing = movements.iter().filter(|it| it.stands());
    standing.map(|it| details(&it.details)).collect()
}

fn details(details: &Details) -> Value {
    json!({"kind": details.noun, "amount": details.amount, "payee": details.payee, "memo": details.memo})
}
