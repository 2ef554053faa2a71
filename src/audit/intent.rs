//! The client's writes as the server took them: one action for each key, or each keyless call.

use std::collections::HashMap;

use super::Call;
use super::Movement;
use super::history::History;
use crate::engine::requests::idempotency::Reason;

/// What a write asks for. Two intents with one subject may be one action sent twice.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Money(Movement),
    Other { path: String, body: String },
}

impl Subject {
    fn of(call: &Call, body: &str, history: &History) -> Self {
        match Movement::of(call) {
            Some(it) => Self::Money(it.with_default(&history.default_parties)),
            None => Self::Other {
                path: call.path.clone(),
                body: body.to_owned(),
            },
        }
    }
}

pub struct Intent<'a> {
    pub subject: Subject,
    pub first: &'a Call,
    /// What the body of `first` holds beside the parties and the amount, such as a memo.
    pub label: String,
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
    for call in history.calls.iter().filter(|call| call.method == "POST") {
        let mut body = call.request();
        body.sort_all_objects();
        let subject = Subject::of(call, &body.to_string(), history);
        if let (Some(money), Some(members)) = (call.money, body.as_object_mut()) {
            members.retain(|name, _| name != money.amount && !money.parties.contains(&&**name));
        }
        let key = call.key.as_ref().map(|key| (&call.operation, key));
        let continues = |intent: &&mut Intent<'_>| match call.reason {
            Some(Reason::Mismatch) => true,
            Some(Reason::KeyExpired) => false,
            // Penny frees a failed key for any other request.
            _ => intent.subject == subject,
        };
        let place = key.and_then(|key| by_key.get(&key).copied());
        let earlier = place.and_then(|place: usize| intents.get_mut(place));
        if let Some(intent) = earlier.filter(continues) {
            intent.attempts.push(call);
            continue;
        }
        by_key.extend(key.map(|key| (key, intents.len())));
        intents.push(Intent {
            subject,
            first: call,
            label: body.to_string(),
            attempts: vec![call],
        });
    }
    intents
}
