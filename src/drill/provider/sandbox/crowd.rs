//! Other people's payments, made as the test's own so that no verdict counts them.

use anyhow::Context;
use serde_json::{Value, json};

use super::controls::Controls;
use super::resources::Resources;

impl Controls {
    /// They have the payee or the accounts of the faulted movement, so that no filter on those
    /// leaves them out, and they take none of the client's money.
    pub async fn add_crowd(&self, count: usize) -> anyhow::Result<()> {
        let history = self.calls_of_the_run().await?;
        let faulted = history
            .calls()
            .find(|it| it.is_faulted() && it.money.is_some());
        let faulted = faulted.context("no movement was faulted")?;
        let fields = self.fields_of(faulted, &mut Resources::new()).await?;
        let operation = faulted
            .operation
            .as_ref()
            .context("a call has no operation")?;
        let movements = faulted.movements().context("a call has no dialect")?;
        let (wire, crowd) = (
            operation.wire(),
            (movements.crowd)(operation.path, &fields, count),
        );
        if let Some(funding) = crowd.funding {
            let made = self
                .client
                .post_once(wire, funding.path, &funding.body)
                .await?;
            let id = made.get("id").and_then(Value::as_str).unwrap_or_default();
            self.post(&funding.settle.replace("{id}", id), &json!({}))
                .await?;
        }
        for (path, body) in &crowd.writes {
            let writes = (0..count).map(|_| self.client.post_once(wire, path, body));
            futures_util::future::try_join_all(writes)
                .await
                .context("cannot add the crowd")?;
        }
        Ok(())
    }
}
