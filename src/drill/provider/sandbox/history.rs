//! What a run did: its calls from the journal, and its money from the ledger.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::controls::Controls;
use super::resources::Resources;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::webhooks::delivery::Delivery;
use crate::history::{Event, History, State};
use crate::primitives::text::without_control_characters;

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
    pub async fn history(&self) -> anyhow::Result<History> {
        let (client, start) = (
            &self.client,
            self.start.borrow().clone().unwrap_or_default(),
        );
        let mut entries = self.entries_after(self.opened_after.get(), 0).await?;
        // A client's own endpoint is a part of its set-up too, and would only show as not tried.
        let is_set_up = |it: &&JournalEntry| {
            it.sequence <= start.call || it.by_test || it.path == "/v1/webhook-endpoints"
        };
        let refusals: Vec<_> = entries
            .iter()
            .filter(is_set_up)
            .filter_map(|it| self.refusal(it))
            .collect();
        entries.retain(|it| it.sequence > start.call);
        let mut history = History::of_journal(entries, &self.catalog, &[]);
        history.events.splice(..0, refusals);
        let is_old = |it: &LedgerEntry| it.sequence <= start.ledger_entry;
        let standing = standing_by_source(
            &client
                .newest_items("/_sandbox/ledger/entries?", is_old)
                .await?,
        );

        let mut resources = Resources::new();
        for event in &mut history.events {
            let Event::Call(call) = event else { continue };
            if call.money.is_none() {
                continue;
            }
            let fields = self.fields_of(call, &mut resources).await?;
            let money = self.money_of(call, &fields, &mut resources).await?;
            let fields = Value::Object(fields);
            let is_undone = call.has_status(&fields, |it| it.undone);
            // The journal lacks an answer that was lost.
            if call.has_status(&fields, |it| it.declined) {
                call.movement = None;
            }
            if let Some(movement) = &mut call.movement {
                movement.money = money.clone();
                movement.state = match (movement.state, standing.get(&movement.id)) {
                    (change @ State::Change { .. }, _) => change,
                    (_, None | Some(0)) if is_undone => State::Cancelled,
                    (_, Some(0)) => State::Bounced,
                    // A pending credit has posted nothing yet.
                    _ => State::Stands,
                };
            }
            call.money = Some(money);
        }

        history.endpoints = client
            .newest_items("/v1/webhook-endpoints?", |_| false)
            .await?;
        history.endpoints.retain(|endpoint| endpoint.enabled);
        let is_old = |it: &Delivery| {
            start
                .delivery
                .as_ref()
                .is_some_and(|id| id == it.meta.id.as_str())
        };
        history.add_webhooks(
            client
                .newest_items("/v1/webhook-deliveries?", is_old)
                .await?,
        );
        Ok(history)
    }

    fn refusal(&self, entry: &JournalEntry) -> Option<Event> {
        let status = entry.status.filter(|_| entry.outcome == Outcome::Refused)?;
        let errors = &self.catalog.named(&entry.operation)?.wire().errors;
        let problem = entry
            .response_body
            .as_deref()
            .and_then(|it| (errors.read)(it.get()));
        let message = problem.map(|it| it.message).unwrap_or_default();
        let text = format!(
            "The set-up call {} {} was refused with {status}. {message}",
            entry.method, entry.path
        );
        Some(Event::SetUpRefused(without_control_characters(&text)))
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
