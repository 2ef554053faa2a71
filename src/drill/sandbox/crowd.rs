//! Other people's payments, made as the test's own so that no verdict counts them.

use anyhow::Context;
use serde_json::{Value, json};

use super::Controls;
use super::details::Resources;
use crate::operation::Dialect;
use crate::primitives::money::{Currency, DecimalAmount};

impl Controls {
    /// They have the payee or the accounts of the faulted movement, so that no filter on those
    /// leaves them out, and they take none of the client's money.
    pub async fn add_others_like_the_faulted(&self, count: usize) -> anyhow::Result<()> {
        let calls = self.calls().await?;
        let faulted = calls
            .iter()
            .find(|it| it.fault.is_some() && it.moves_money());
        let faulted = faulted.context("no movement was faulted")?;
        let fields = self.fields_of(faulted, &mut Resources::new()).await?;
        let text = |name| fields.get(name).and_then(Value::as_str);

        let mut writes = Vec::new();
        if faulted.dialect == Dialect::Penny {
            let currency = text("currency")
                .and_then(Currency::from_code)
                .unwrap_or(Currency::USD);
            // A pending credit moves no money.
            for account in ["account_id", "to_account_id"].into_iter().filter_map(text) {
                let credit = json!({"account_id": account, "direction": "credit", "amount": DecimalAmount::of(1, currency)});
                writes.push(("/transaction/payment", credit));
            }
        } else {
            let cents = json!({"amount": count});
            let deposit = self
                .client
                .post_once("/v1/balance/deposits", &cents)
                .await?;
            let id = deposit
                .get("id")
                .and_then(Value::as_str)
                .unwrap_or_default();
            self.post(
                &format!("/_sandbox/balance-transactions/{id}/settle"),
                &json!({}),
            )
            .await?;
            writes.push(match text("contactId") {
                Some(contact) => ("/v1/payments", json!({"contactId": contact, "amount": 1})),
                None => (faulted.template, json!({"amount": 1})),
            });
        }
        for (path, body) in &writes {
            let writes = (0..count).map(|_| self.client.post_once(path, body));
            futures_util::future::try_join_all(writes)
                .await
                .context("cannot add the crowd")?;
        }
        Ok(())
    }
}
