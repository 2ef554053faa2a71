//! What became of each call's money. The ledger decides, since the journal knows only how it began.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::controls::Controls;
use super::invoice_payments::paid_invoices;
use super::resources::{Fields, Resources};
use crate::engine::ledger::is_outside;
use crate::engine::requests::journal::Outcome;
use crate::history::{Call, Event, History, Movement, State};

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
    /// For each resource that posted in this run, how much of that stands.
    pub(super) async fn standing(&self) -> anyhow::Result<HashMap<String, i64>> {
        let start = self.start.borrow().as_ref().map_or(0, |it| it.ledger_entry);
        let is_old = |it: &LedgerEntry| it.sequence <= start;
        let entries = self
            .client
            .newest_items("/_sandbox/ledger/entries?", is_old);
        Ok(standing_by_source(&entries.await?))
    }

    pub(super) async fn correct_by_the_ledger(&self, history: &mut History) -> anyhow::Result<()> {
        let standing = self.standing().await?;
        history.has_invoice_payments = paid_invoices(&standing).next().is_some();
        let calls = history.events.iter_mut().filter_map(|event| match event {
            Event::Call(call) => Some(&mut **call),
            _ => None,
        });
        let mut calls: Vec<_> = calls.collect();
        let mut resources = Resources::new();
        self.add_what_buyers_paid(&mut calls, &standing, &mut resources)
            .await?;

        let mut named = Vec::new();
        for call in calls.iter_mut().filter(|it| it.money.is_some()) {
            let fields = self.fields_of(call, &mut resources).await?;
            let money = self.money_of(call, &fields, &mut resources).await?;
            named.extend(parties_of(call, &fields).map(|id| (call.sequence, id)));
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
        cancel_what_is_refunded(&mut calls, &named);
        Ok(())
    }

    /// A payment that a buyer completed on a page is the movement of the last call that led to it.
    async fn add_what_buyers_paid(
        &self,
        calls: &mut [&mut Call],
        standing: &HashMap<String, i64>,
        resources: &mut Resources,
    ) -> anyhow::Result<()> {
        let mut unclaimed = standing.clone();
        for movement in calls.iter().filter_map(|it| it.movement.as_ref()) {
            if movement.stands() {
                unclaimed.remove(&movement.id);
            }
        }
        for call in calls.iter_mut().rev() {
            let (Some(buyers), Some(id)) = (call.buyers(), call.created_id()) else {
                continue;
            };
            let payment = if call.is_checkout() {
                let fields = self.fields_of(call, resources).await?;
                let payment = fields.get(buyers.payment_field).and_then(Value::as_str);
                payment.unwrap_or_default().to_owned()
            } else if call.moved_nothing {
                id.to_owned()
            } else {
                continue;
            };
            let is_its_maker =
                call.outcome == Outcome::Executed && unclaimed.remove(&payment).is_some();
            if is_its_maker || (call.is_checkout() && standing.contains_key(&payment)) {
                call.money.get_or_insert_default();
            }
            if is_its_maker {
                call.movement = Some(Movement {
                    id: payment,
                    call: call.sequence,
                    money: call.money.clone().unwrap_or_default(),
                    state: State::Stands,
                });
            }
        }
        Ok(())
    }
}

fn parties_of(call: &Call, fields: &Fields) -> impl Iterator<Item = String> {
    let parties = call.money_fields().map_or(&[][..], |it| it.parties).iter();
    parties.filter_map(|it| Some(fields.get(*it)?.as_str()?.to_owned()))
}

/// A refund of a whole payment takes that payment back. A part's refund stays a movement of its own,
/// so that one which is made twice shows. `named` has each call's sequence with an id that it names.
fn cancel_what_is_refunded(calls: &mut [&mut Call], named: &[(i64, String)]) {
    let mut movements: Vec<_> = calls
        .iter_mut()
        .filter_map(|it| it.movement.as_mut())
        .collect();
    let emptied = movements.iter().filter(|it| it.state == State::Bounced);
    let emptied: HashMap<_, _> = emptied
        .map(|it| (it.id.clone(), (it.call, it.money.amount.clone())))
        .collect();
    let mut states = HashMap::new();
    for (refund, id) in named {
        if let Some((payment, amount)) = emptied.get(id)
            && movements
                .iter()
                .any(|it| it.call == *refund && it.stands() && it.money.amount == *amount)
        {
            states.extend([
                (*payment, State::Cancelled),
                (*refund, State::Change { of_earlier: false }),
            ]);
        }
    }
    for movement in &mut movements {
        movement.state = states
            .get(&movement.call)
            .copied()
            .unwrap_or(movement.state);
    }
}

/// For each resource that posted, how much has not come back to the account that it first left.
fn standing_by_source(entries: &[LedgerEntry]) -> HashMap<String, i64> {
    let mut sources = HashMap::new();
    for entry in entries {
        let (origin, sum) = sources
            .entry(&entry.source_id)
            .or_insert((&entry.debit_account, 0_i64));
        let is_origin =
            |account: &str| account == **origin || (is_outside(account) && is_outside(origin));
        if is_origin(&entry.debit_account) {
            *sum = sum.saturating_add(entry.amount);
        } else if is_origin(&entry.credit_account) {
            *sum = sum.saturating_sub(entry.amount);
        }
    }
    sources
        .into_iter()
        .map(|(id, (_, sum))| (id.clone(), sum))
        .collect()
}
