//! What a run did: its calls from the journal, and its money from the ledger.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Controls;
use crate::audit::{self, Sum};
use crate::drill::call::{Answer, Call, Effect};
use crate::drill::movement::{Details, Movement, State};
use crate::drill::target::Evidence;
use crate::engine::faults::Phase;
use crate::engine::idempotency::Reason;
use crate::engine::journal::Outcome;
use crate::engine::webhooks::delivery::Delivery;
use crate::engine::webhooks::endpoint::WebhookEndpoint;
use crate::operation::{Dialect, Method};
use crate::primitives::path;

type Fields = Map<String, Value>;

/// The resources that have been read, by path. One that is gone has no fields.
pub(super) type Resources = HashMap<String, Fields>;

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
                let fields = self.fields_of(entry, &mut resources).await;
                let details = self.details_of(entry, &fields, &mut resources).await;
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

    /// The fields of what the call made or acted on, beside those of its request.
    pub(super) async fn fields_of(&self, call: &audit::Call, resources: &mut Resources) -> Fields {
        let acted_on = call
            .once_for()
            .and_then(|(field, id)| self.path_of(field, &id));
        let mut fields = match call.location.clone().or(acted_on) {
            Some(path) => self.read(path, resources).await,
            None => Fields::new(),
        };
        if let Value::Object(request) = call.request() {
            fields.extend(request);
        }
        fields
    }

    async fn details_of(
        &self,
        call: &audit::Call,
        fields: &Fields,
        resources: &mut Resources,
    ) -> Details {
        let text = |fields: &Fields, names: &[&str]| {
            let found = names.iter().find_map(|name| fields.get(*name)?.as_str());
            found.map(|text| text.replace(&self.run, "$PLAYMONEY_RUN"))
        };
        let (mut parties, mut last4) = (Vec::new(), None);
        for &field in call.money.map_or(&[][..], |money| money.parties) {
            let Some(value) = text(fields, &[field]) else {
                continue;
            };
            let Some(path) = self.path_of(field, &value) else {
                parties.push(value);
                continue;
            };
            let party = self.read(path, resources).await;
            parties.extend(text(&party, &["name", "cardholder_name"]));
            let account = party.get("bankAccount").and_then(Value::as_object);
            last4 = last4.or(account.and_then(|it| text(it, &["last4"])));
        }
        let noun = call.money.map_or("", |money| money.noun);
        let sum = Sum::read(&Value::Object(fields.clone()), call);
        Details {
            noun: noun.to_owned(),
            amount: sum.map(|sum| sum.to_string()),
            currency: sum.map(|sum| sum.currency.to_string()),
            payee: match (noun, parties.as_slice()) {
                (_, []) => None,
                ("deposit", [from]) => Some(format!("from {from}")),
                ("transfer", [from, to]) => Some(format!("from {from} to {to}")),
                _ => Some(format!("to {}", parties.join(", "))),
            },
            last4,
            memo: text(fields, &["memo", "client_reference", "description"]),
        }
    }

    /// Where to get the resource that a field such as `contactId` or `to_account_id` names.
    fn path_of(&self, field: &str, id: &str) -> Option<String> {
        let is_plain = id
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
        let reads = self
            .catalog
            .operations
            .iter()
            .filter(|it| is_plain && it.method == Method::Get);
        reads
            .filter_map(|it| it.path.rsplit_once('/'))
            .find_map(|(collection, last)| {
                let parameter = path::parameter(last).filter(|&it| it != "id")?;
                field
                    .ends_with(parameter)
                    .then(|| format!("{collection}/{id}"))
            })
    }

    async fn read(&self, path: String, resources: &mut Resources) -> Fields {
        if let Some(known) = resources.get(&path) {
            return known.clone();
        }
        let Ok(Value::Object(fields)) = self.client.get(&path).await else {
            return Fields::new();
        };
        resources.insert(path, fields.clone());
        fields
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
    if call.outcome != Outcome::Executed || status == Some("declined") {
        return None;
    }
    let (id, state) = if let Some(id) = call.created_id() {
        let state = match (standing.get(id), status) {
            (None | Some(0), Some("cancelled" | "reversed" | "refunded")) => State::Cancelled,
            (Some(0), _) => State::Bounced,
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
        None => {
            entry.status != Some(429) && (entry.dialect != Dialect::Cleo || !entry.moves_money())
        }
    };
    let was_stopped = fault.contains(":hold") || fault.contains(":late");
    Call {
        id: entry.id.to_string(),
        sequence: entry.sequence,
        method: entry.method.clone(),
        path: entry.path.clone(),
        route: entry.template.to_owned(),
        key: entry.key.clone(),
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
