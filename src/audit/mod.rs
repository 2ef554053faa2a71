//! The audit: did the client pay twice, or could it have?
//!
//! [`load`] reads a business's [`History`]. All that follows is a pure function of it: calls are grouped
//! into [`intent`]s, one for each key; [`repeats`] finds the intents that were really retries of
//! another; and [`single_calls`] finds what one or two calls show by themselves.

pub mod advice;
mod equal_movements;
mod finding;
mod intent;
mod knowledge;
mod load;
mod look_ups;
mod repeat_finding;
mod repeats;
mod single_calls;
pub mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::equal_movements::EqualMovements;
pub use self::finding::{Confidence, Finding, FindingCode, FindingCodes, Severity};
use self::load::Since;
use self::look_ups::LookUps;
use crate::history::History;
use crate::operation::Method::Get;
use crate::operation::{Context, Operation};
use crate::primitives::error::{Error, Result};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::staged("sandbox_audit", Get, "/_sandbox/audit", audit)
            .about("Judge the client by the journal. Each finding says what it did, and the fix."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AuditQuery {
    since: Option<Since>,
    ignore: Option<FindingCodes>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    /// Whether no finding is an error.
    pub passed: bool,
    pub checked: Checked,
    /// Errors first.
    pub findings: Vec<Finding>,
    /// They fail nothing, since they may be meant.
    pub equal_movements: Vec<EqualMovements>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AuditCounts")]
pub struct Checked {
    /// The client's calls of any kind.
    pub requests: usize,
    /// Its attempts to move money, in any dialect.
    pub money_writes: usize,
    /// On its calls and on its webhooks.
    pub faults_fired: usize,
}

async fn audit(context: &Context, query: AuditQuery) -> Result<Audit> {
    let history = load::history(&context.tenant, &context.catalog, query.since).await?;
    // A full journal would stall an HTTP worker.
    let examining = move || examine(&history, &query.ignore.unwrap_or_default().0);
    (tokio::task::spawn_blocking(examining).await).map_err(Error::internal)
}

/// Errors first.
pub fn findings(history: &History) -> Vec<Finding> {
    let intents = intent::group(history);
    let mut findings = repeats::find(&intents, &LookUps::new(history, &intents));
    findings.extend(single_calls::find(history));
    findings.sort_by_key(|finding| finding.code);
    findings
}

fn examine(history: &History, ignored: &[FindingCode]) -> Audit {
    let mut findings = findings(history);
    let equal_movements = equal_movements::find(history, &findings);
    findings.retain(|finding| !ignored.contains(&finding.code));

    let on_calls: usize = history.calls().map(|call| call.faults.0.len()).sum();
    let on_webhooks = history.webhooks().filter(|it| it.fault.is_some()).count();
    Audit {
        passed: findings.iter().all(|it| it.severity != Severity::Error),
        checked: Checked {
            requests: history.calls().count(),
            money_writes: history.calls().filter(|it| it.money.is_some()).count(),
            faults_fired: on_calls + on_webhooks,
        },
        findings,
        equal_movements,
    }
}
