//! What a run did: its calls from the journal, and its money from the ledger.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::Controls;
use super::details::{Fields, Resources};
use crate::audit;
use crate::drill::call::{Answer, Call, Effect};
use crate::drill::movement::{Details, Movement, State};
use crate::drill::route::Route;
use crate::drill::target::Evidence;
use crate::engine::faults::Phase;
use crate::engine::requests::idempotency::Reason;
use crate::engine::requests::journal::Outcome;
use crate::engine::webhooks::delivery::Delivery;
use crate::engine::webhooks::endpoint::WebhookEndpoint;
use crate::primitives::text::excerpt;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LedgerEntry {
    sequence: i64,
    debit_account: String,
    credit_account: String,
    amount: i64,
    source_id: String,
}

impl Controls {
    pub async fn evidence(&self) -> anyhow::Result<Evidence> {
        let start = self.start.borrow().clone();
        let journal = self.calls().await?;
        let is_old = |it: &LedgerEntry| it.sequence <= start.ledger_entry;
        let standing =
            standing_by_source(&self.new_items("/_sandbox/ledger/entries", is_old).await?);

        let (mut evidence, mut resources) = (Evidence::default(), Resources::new());
        for entry in &journal {
            let mut call = call_of(entry);
            if entry.moves_money() {
                let fields = self.fields_of(entry, &mut resources).await?;
                let details = self.details_of(entry, &fields, &mut resources).await?;
                let movement =
                    movement_of(entry, &details, &fields, &standing, &evidence.movements);
                if movement.is_some() {
                    call.effect = Effect::MovedMoney;
                }
                evidence.movements.extend(movement);
                call.money = Some(details);
            }
            evidence.calls.push(call);
        }

        evidence.findings = self
            .client
            .audit(&start.call.to_string(), &[])
            .await?
            .findings;
        evidence.findings.retain(|it| !start.forgeries.contains(it));
        evidence.endpoints = self
            .page::<WebhookEndpoint>("/v1/webhook-endpoints")
            .await?
            .data;
        evidence.endpoints.retain(|endpoint| endpoint.enabled);
        let is_old = |it: &Delivery| {
            start
                .delivery
                .as_ref()
                .is_some_and(|id| id == it.meta.id.as_str())
        };
        evidence.deliveries = self.new_items("/v1/webhook-deliveries", is_old).await?;
        Ok(evidence)
    }
}

/// For each resource that posted, how much has not come back to the account that it first left.
fn standing_by_source(entries: &[LedgerEntry]) -> HashMap<String, i64> {
    let mut sources = HashMap::new();
    for entry in entries {
        let (origin, sum) = sources
            .entry(&entry.source_id)
            .or_insert((&entry.debit_account, 0_i64));
        if entry.debit_account == **origin {
            *sum = sum.saturating_add(entry.amount);
        } else if entry.credit_account == **origin {
            *sum = sum.saturating_sub(entry.amount);
        }
    }
    sources
        .into_iter()
        .map(|(id, (_, sum))| (id.clone(), sum))
        .collect()
}

fn movement_of(
    call: &audit::Call,
    details: &Details,
    fields: &Fields,
    standing: &HashMap<String, i64>,
    earlier: &[Movement],
) -> Option<Movement> {
    let status = fields.get("status").and_then(Value::as_str);
    let is_one_of = |statuses: &[&str]| status.is_some_and(|it| statuses.contains(&it));
    let movements = &call.dialect.movements;
    if call.outcome != Outcome::Executed || is_one_of(movements.declined) {
        return None;
    }
    let (id, state) = if let Some(id) = call.created_id() {
        let state = match standing.get(id) {
            None | Some(0) if is_one_of(movements.undone) => State::Cancelled,
            Some(0) => State::Bounced,
            // A pending credit has posted nothing yet.
            _ => State::Stands,
        };
        (id.to_owned(), state)
    } else {
        let id = call.once_for().map(|(_, id)| id).unwrap_or_default();
        let of_earlier = !earlier.iter().any(|it| it.id == id);
        (id, State::Change { of_earlier })
    };
    Some(Movement {
        id,
        call: call.sequence,
        details: details.clone(),
        state,
    })
}

fn call_of(entry: &audit::Call) -> Call {
    let fault = entry.fault.as_deref().unwrap_or_default();
    let phases = [
        Phase::BeforeReserve,
        Phase::AfterReserve,
        Phase::AfterCommit,
    ];
    let faulted_in = phases
        .into_iter()
        .find(|phase| fault.starts_with(&phase.to_string()));
    let has_run = match entry.reason {
        Some(reason) => matches!(
            reason,
            Reason::NewKey
                | Reason::KeyExpired
                | Reason::EarlierAttemptFailed
                | Reason::EarlierAttemptDied
        ),
        None => entry.status != Some(429) && !entry.requires_key,
    };
    let was_stopped = fault.contains(":hold") || fault.contains(":late");
    Call {
        id: entry.id.to_string(),
        sequence: entry.sequence,
        path: match &entry.query {
            Some(query) => format!("{}?{}", entry.path, excerpt(query, 40)),
            None => entry.path.clone(),
        },
        route: Route {
            method: entry.method.clone(),
            template: entry.template.to_owned(),
        },
        key: entry.key.clone(),
        dialect: Some(entry.dialect),
        money: None,
        reached: match entry.outcome {
            Outcome::Executed => Some(Phase::AfterCommit),
            _ if faulted_in.is_some() => faulted_in,
            _ if has_run => Some(Phase::AfterReserve),
            _ => entry.reason.map(|_| Phase::BeforeReserve),
        },
        faulted_in,
        ran_late: was_stopped && faulted_in != Some(Phase::AfterCommit),
        effect: match entry.outcome {
            Outcome::Executed => Effect::Done,
            Outcome::Replayed => Effect::Replayed,
            Outcome::Refused => Effect::Refused,
            Outcome::NotRun => Effect::NotRun,
            Outcome::Running => Effect::Running,
        },
        answer: match (entry.status.filter(|_| entry.answer_sent), entry.reason) {
            (None, _) => Answer::Lost,
            (_, Some(Reason::StillRunning)) => Answer::StillRunning,
            (Some(status), Some(Reason::Mismatch)) => Answer::Mismatch(status),
            (Some(status), _) => Answer::Status(status, entry.code.clone()),
        },
    }
}
