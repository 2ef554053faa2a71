//! The ways in which the drill makes a run go wrong.

use anyhow::bail;
use serde_json::{Value, json};

use super::Options;
use super::baseline::Baseline;
use crate::audit::Call;
use crate::engine::faults::{Action, Phase};
use crate::engine::idempotency::Reason;
use crate::engine::journal::Outcome;
use crate::engine::webhooks::endpoint::Target;
use crate::operation::Dialect;
use crate::primitives::path;

/// Every fault that loses or fails an answer, and what it stands for.
const FAULTS: [(Phase, Action, &str); 12] = {
    use Action::{Die, Drop, Error, Hold, Reset, Truncate};
    use Phase::{AfterCommit, AfterReserve, BeforeReserve};
    [
        (BeforeReserve, Error, "500 before it ran"),
        (BeforeReserve, Drop, "request lost"),
        (BeforeReserve, Reset, "request lost, TCP reset"),
        (BeforeReserve, Hold, "timeout, arrives late"),
        (AfterReserve, Error, "500 while it ran"),
        (AfterReserve, Die, "crash while it ran"),
        (AfterReserve, Hold, "timeout, still running"),
        (AfterCommit, Error, "done, then 500"),
        (AfterCommit, Die, "done, then crash"),
        (AfterCommit, Drop, "done, answer lost"),
        (AfterCommit, Reset, "done, TCP reset"),
        (AfterCommit, Truncate, "done, half an answer"),
    ]
};

pub struct Case {
    pub action: Action,
    pub meaning: &'static str,
    /// None for a fault on every webhook.
    pub request: Option<Request>,
}

/// One money movement of the command, and the phase to strike it in.
pub struct Request {
    /// A template, because ids may differ between runs.
    path: &'static str,
    /// Its place among the movements of its route, from 1.
    place: usize,
    pub phase: Phase,
    /// How many calls on the route reach that phase before it.
    skip: usize,
}

impl Case {
    /// Such as `POST /v1/payments #1 after_commit:drop`.
    pub fn name(&self) -> String {
        match &self.request {
            Some(_) => format!("{} {}", self.subject(), self.fault()),
            None => self.fault(),
        }
    }

    pub fn subject(&self) -> String {
        match &self.request {
            Some(request) => format!("POST {} #{}", request.path, request.place),
            None => "Every webhook".to_owned(),
        }
    }

    pub fn fault(&self) -> String {
        match &self.request {
            Some(request) => format!("{}:{}", request.phase, self.action),
            None => format!("webhooks:{}", self.action),
        }
    }

    pub fn rule(&self) -> Value {
        match &self.request {
            Some(request) => json!({
                "method": "POST", "path": request.path, "skip": request.skip,
                "phase": request.phase, "action": self.action, "hangUp": self.action == Action::Hold,
            }),
            None => json!({"event": "*", "action": self.action, "times": null}),
        }
    }

    fn is_on(&self, route: &str) -> bool {
        let path = match route.trim().split_once(' ') {
            Some((method, path)) if method.eq_ignore_ascii_case("POST") => path.trim(),
            _ => route,
        };
        self.request
            .as_ref()
            .is_some_and(|it| path::fits(it.path, path))
    }

    fn is_called(&self, name: &str) -> bool {
        name == self.name() || name == self.fault()
    }
}

pub fn all_for(baseline: &Baseline) -> Vec<Case> {
    let mut cases = Vec::new();
    for movement in baseline.model.movements() {
        let earlier = |phase| {
            let calls = baseline.calls().iter();
            calls
                .filter(|it| it.sequence < movement.sequence && it.operation == movement.operation)
                .filter(|it| reached(it, phase))
                .count()
        };
        cases.extend(FAULTS.map(|(phase, action, meaning)| Case {
            action,
            meaning,
            request: Some(Request {
                path: movement.template,
                place: earlier(Phase::AfterCommit) + 1,
                phase,
                skip: earlier(phase),
            }),
        }));
    }

    let on_webhooks = |action, meaning| Case {
        action,
        meaning,
        request: None,
    };
    let endpoints = baseline.endpoints();
    if !endpoints.is_empty() {
        cases.push(on_webhooks(Action::Duplicate, "delivered twice"));
    }
    if endpoints
        .iter()
        .any(|it| matches!(it.url, Target::Http { .. }))
    {
        cases.push(on_webhooks(Action::Forge, "a copy with a wrong signature"));
    }
    cases
}

/// Whether a rule for this phase would have counted the call as a match.
fn reached(call: &Call, phase: Phase) -> bool {
    let has_run = match call.reason {
        Some(reason) => matches!(
            reason,
            Reason::NewKey
                | Reason::KeyExpired
                | Reason::EarlierAttemptFailed
                | Reason::EarlierAttemptDied
        ),
        None => call.status != Some(429) && call.dialect != Dialect::Cleo,
    };
    match phase {
        Phase::BeforeReserve => has_run || call.reason.is_some(),
        Phase::AfterReserve => has_run,
        Phase::AfterCommit => call.outcome == Outcome::Executed,
    }
}

/// Applies `--only` and `--case`. One that chooses nothing is a mistake, and never a pass.
pub fn choose(mut cases: Vec<Case>, options: &Options) -> anyhow::Result<Vec<Case>> {
    narrow(&mut cases, "--only", &options.only, Case::is_on)?;
    narrow(&mut cases, "--case", &options.case, Case::is_called)?;
    Ok(cases)
}

fn narrow(
    cases: &mut Vec<Case>,
    flag: &str,
    wanted: &[String],
    fits: fn(&Case, &str) -> bool,
) -> anyhow::Result<()> {
    if let Some(unmet) = wanted
        .iter()
        .find(|it| !cases.iter().any(|case| fits(case, it)))
    {
        let names: Vec<_> = cases.iter().map(Case::name).collect();
        bail!(
            "{flag} '{unmet}' fits none of the cases:\n  {}",
            names.join("\n  ")
        );
    }
    cases.retain(|case| wanted.is_empty() || wanted.iter().any(|it| fits(case, it)));
    Ok(())
}
