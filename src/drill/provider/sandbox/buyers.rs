//! What a buyer does on the provider's own pages.

use serde_json::{Value, json};

use super::controls::Controls;
use crate::history::Call;

/// A checkout, or a payment that may need its buyer.
pub struct Page {
    pub id: String,
    pub is_checkout: bool,
    /// Whether its buyer has tried a card there.
    pub is_used: bool,
    /// Where a checkout will send its buyer.
    pub return_address: Option<String>,
    /// None unless it waits for its buyer.
    control: Option<String>,
}

impl Page {
    pub fn is_open(&self) -> bool {
        self.control.is_some()
    }
}

impl Controls {
    /// Those of this run whose ids are wanted, oldest first.
    pub async fn pages(&self, is_wanted: impl Fn(&str) -> bool) -> anyhow::Result<Vec<Page>> {
        let history = self.calls_of_the_run().await?;
        let may_need_a_buyer = |it: &&Call| it.is_checkout() || it.moved_nothing;
        let mut pages = Vec::<Page>::new();
        for call in history.calls().filter(may_need_a_buyer) {
            if let (Some(buyers), Some(id), Some(path)) =
                (call.buyers(), call.created_id(), &call.location)
                && is_wanted(id)
                && pages.iter().all(|it| it.id != id)
            {
                let resource = self.client.get(path).await?;
                pages.push(Page {
                    id: id.to_owned(),
                    is_checkout: call.is_checkout(),
                    is_used: resource
                        .get(buyers.payment_field)
                        .is_some_and(Value::is_string),
                    return_address: (buyers.return_address)(&resource),
                    control: (buyers.control)(&resource),
                });
            }
        }
        Ok(pages)
    }

    /// Pays, or passes the challenge. Returns the address to which the buyer is then sent.
    pub async fn complete(&self, page: &Page) -> Option<String> {
        // The service may have closed it meanwhile, as it may for a real buyer.
        let step = self.post(page.control.as_ref()?, &json!({})).await.ok()?;
        Some(step.get("redirectTo")?.as_str()?.to_owned())
    }
}
