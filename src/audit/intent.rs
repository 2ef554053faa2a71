//! The client's writes as the server took them: one action for each key, or each keyless call.

use std::collections::HashMap;

use crate::engine::requests::idempotency::Reason;
use crate::history::{Call, History};

pub struct Intent<'a> {
    pub first: &'a Call,
    /// In order of arrival, from `first` on.
    pub attempts: Vec<&'a Call>,
}

impl<'a> Intent<'a> {
    /// The attempt that made it happen.
    pub fn execution(&self) -> Option<&'a Call> {
        self.find(Call::took_effect)
    }

    /// The first attempt that left the client unsure.
    pub fn doubt(&self) -> Option<&'a Call> {
        self.find(Call::leaves_doubt)
    }

    pub fn last(&self) -> &'a Call {
        self.attempts.last().unwrap_or(&self.first)
    }

    fn find(&self, wanted: impl Fn(&Call) -> bool) -> Option<&'a Call> {
        self.attempts.iter().copied().find(|call| wanted(call))
    }
}

/// In the order of their first attempts. Only a `POST` can do harm by being repeated.
pub fn group(history: &History) -> Vec<Intent<'_>> {
    let mut intents: Vec<Intent<'_>> = Vec::new();
    let mut by_key = HashMap::new();
    for call in history.calls().filter(|call| call.method == "POST") {
        let key = call.key.as_ref().map(|key| (&call.route, key));
        let continues = |intent: &&mut Intent<'_>| match call.reason {
            Some(Reason::Mismatch) => true,
            Some(Reason::KeyExpired) => false,
            // Penny frees a failed key for any other request.
            _ => intent.first.action == call.action,
        };
        let place = key.and_then(|key| by_key.get(&key).copied());
        let earlier = place.and_then(|place: usize| intents.get_mut(place));
        if let Some(intent) = earlier.filter(continues) {
            intent.attempts.push(call);
            continue;
        }
        by_key.extend(key.map(|key| (key, intents.len())));
        intents.push(Intent {
            first: call,
            attempts: vec![call],
        });
    }
    intents
}
