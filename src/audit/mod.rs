//! The audit: did the client pay twice, or could it have?
//!
//! [`history`] loads what happened. All that follows is a pure function of it: calls are grouped
//! into [`intent`]s, one for each key; [`repeats`] finds the intents that were really retries of
//! another; and [`single_calls`] finds what one or two calls show by themselves.

pub mod advice;
mod call;
mod finding;
mod history;
mod intent;
mod look_ups;
mod movement;
mod repeat_finding;
mod repeats;
mod single_calls;
pub mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::call::Call;
pub use self::finding::{Confidence, Finding, FindingCode, FindingCodes, Severity};
use self::history::{History, Since};
use self::look_ups::LookUps;
use self::movement::Movement;
pub use self::movement::Sum;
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
pub struct Audit {
    /// Whether no finding is an error.
    pub passed: bool,
    pub checked: Checked,
    /// Errors first.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AuditCounts")]
pub struct Checked {
    /// The client's calls of any kind.
    pub requests: usize,
    /// Its attempts to move money, in either dialect.
    pub money_writes: usize,
    /// On its calls and on its webhooks.
    pub faults_fired: usize,
}

async fn audit(context: &Context, query: AuditQuery) -> Result<Audit> {
    let history = History::load(&context.tenant, &context.catalog, query.since).await?;
    // A full journal would stall an HTTP worker.
    let examining = move || examine(&history, &query.ignore.unwrap_or_default().0);
    (tokio::task::spawn_blocking(examining).await).map_err(Error::internal)
}

fn examine(history: &History, ignored: &[FindingCode]) -> Audit {
    let calls = &history.calls;
    let intents = intent::group(history);
    let mut findings = repeats::find(&intents, &LookUps::new(calls, &intents));
    findings.extend(single_calls::find(history));
    findings.retain(|finding| !ignored.contains(&finding.code));
    findings.sort_by_key(|finding| finding.code);

    let faults = calls.iter().filter_map(|call| call.fault.as_deref());
    Audit {
        passed: findings.iter().all(|it| it.severity != Severity::Error),
        checked: Checked {
            requests: calls.len(),
            money_writes: calls.iter().filter(|call| call.moves_money()).count(),
            faults_fired: faults.flat_map(|it| it.split(',')).count() + history.webhook_faults,
        },
        findings,
    }
}
