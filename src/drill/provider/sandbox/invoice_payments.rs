//! Money that customers paid on invoices. No call of the client's made it, so the ledger finds it.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use super::controls::Controls;
use crate::history::Event;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StatementLine {
    id: String,
    return_code: Option<String>,
}

pub(super) fn paid_invoices(standing: &HashMap<String, i64>) -> impl Iterator<Item = &String> {
    let paid = standing.iter().filter(|(_, amount)| **amount > 0);
    paid.map(|(id, _)| id)
        .filter(|id| id.starts_with("invoice_"))
}

impl Controls {
    /// Returns what the history must know of it.
    pub async fn return_invoice_payments(&self) -> anyhow::Result<Event> {
        let standing = self.standing().await?;
        let mut invoices: Vec<_> = paid_invoices(&standing).collect();
        // So that each run sends their events in one order.
        invoices.sort();
        let mut event =
            Event::NotApplicable("no invoice's payment showed before the command ended");
        for invoice in invoices {
            let list = format!("/v1/balance/transactions?type=invoice_payment&sourceId={invoice}&");
            let lines: Vec<StatementLine> = self.client.newest_items(&list, |_| false).await?;
            for line in lines.iter().filter(|it| it.return_code.is_none()) {
                let control = format!("/_sandbox/balance-transactions/{}/return", line.id);
                self.post(&control, &json!({})).await?;
                event = Event::InvoicePaymentsReturned;
            }
        }
        Ok(event)
    }
}
