//! Equal movements that the audit can neither accuse nor clear.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::finding::{Finding, FindingCode};
use crate::engine::requests::request_id::RequestId;
use crate::history::{Call, History, Movement};

/// Movements of one amount between the same parties, which no reference of the client's tells apart.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EqualMovements {
    pub message: String,
    /// The calls that made them, oldest first.
    pub request_ids: Vec<RequestId>,
}

/// Leaves out those of which one of `findings` tells already.
pub fn find(history: &History, findings: &[Finding]) -> Vec<EqualMovements> {
    use FindingCode::{PaidTwice, PossiblyPaidTwice};
    let about_repeats = findings
        .iter()
        .filter(|it| matches!(it.code, PaidTwice | PossiblyPaidTwice));
    let told: HashSet<_> = about_repeats
        .flat_map(|it| &it.request_ids)
        .map(RequestId::as_str)
        .collect();

    let mut groups = HashMap::<_, Vec<&Call>>::new();
    let stands = |call: &&Call| call.movement.as_ref().is_some_and(Movement::stands);
    for call in history.calls().filter(stands) {
        let body = call.request();
        let reference = call
            .movements()
            .and_then(|it| Some(body.get(it.reference_field)?.to_string()));
        groups
            .entry((call.action, reference))
            .or_default()
            .push(call);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.retain(|calls| calls.len() > 1 && !calls.iter().all(|it| told.contains(it.id.as_str())));
    groups.sort_by_key(|calls| calls.first().map(|it| it.sequence));
    groups.iter().map(|calls| describe(calls)).collect()
}

fn describe(calls: &[&Call]) -> EqualMovements {
    let (times, which) = match calls.len() {
        2 => ("twice".to_owned(), "both"),
        times => (format!("{times} times"), "all"),
    };
    EqualMovements {
        message: format!(
            "An equal {} was made {times}. The audit cannot know whether {which} were meant.",
            Call::movement_in_words(calls)
        ),
        request_ids: calls.iter().map(|it| it.id.clone()).collect(),
    }
}
