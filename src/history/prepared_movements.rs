//! Movements that one call prepares and another makes, as with a PaymentIntent and its confirmation.

use std::collections::HashMap;

use super::call::Call;
use super::money::Money;

/// Takes the money from each call that only prepared, and the movement from each that moved nothing.
/// A call that confirms gets the action of the one that prepared, so that it can be seen to repeat
/// the confirmation of another.
pub fn join(calls: &mut [Call]) {
    let mut prepared = HashMap::<String, (u64, u64, Option<Money>)>::new();
    for call in calls {
        let Some(fields) = call.money_fields().filter(|_| !call.is_checkout()) else {
            continue;
        };
        if call.moved_nothing {
            call.movement = None;
        }
        if let Some(flag) = fields.only_if {
            if let Some(id) = call.created_id() {
                let first = (call.action, call.label, call.money.clone());
                prepared.entry(id.to_owned()).or_insert(first);
            }
            if call
                .request()
                .get(flag)
                .is_none_or(|it| it != "true" && it != "True")
            {
                // Two such calls are then one action only if their whole bodies are equal.
                call.action ^= call.label;
                call.money = None;
            }
        } else if let Some((_, id)) = call.once_for()
            && let Some((action, label, Some(money))) = prepared.get(&id)
            && money.noun == fields.noun
        {
            (call.action, call.label) = (*action, *label);
            call.money = Some(money.clone());
        }
    }
}
