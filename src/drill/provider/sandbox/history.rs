//! What a run did: its calls from the journal, and its money from the ledger.

use super::controls::Controls;
use crate::engine::requests::journal::{JournalEntry, Outcome};
use crate::engine::webhooks::delivery::Delivery;
use crate::history::{Event, History};
use crate::primitives::text::without_control_characters;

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
        self.correct_by_the_ledger(&mut history).await?;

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
