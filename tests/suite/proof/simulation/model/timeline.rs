//! The clock, and the events that the model expects.

use jiff::Timestamp;

use crate::proof::simulation::step::Name;

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub resource: Name,
    /// What follows the dot in its type.
    pub change: String,
    pub at: Timestamp,
}

/// A webhook endpoint.
pub struct Subscription {
    pub inbox: String,
    pub pattern: &'static str,
    /// All that it should have been sent, oldest first.
    pub events: Vec<Event>,
}

pub struct Timeline {
    pub now: Timestamp,
    /// Those not yet compared with the server's, oldest first.
    pub events: Vec<Event>,
    /// Every resource, oldest first.
    pub names: Vec<Name>,
    /// When each of them was made.
    pub created: Vec<Timestamp>,
    pub subscriptions: Vec<Subscription>,
}

impl Timeline {
    pub fn create(&mut self, kind: &str, label: impl std::fmt::Display) -> Name {
        let name = format!("{kind}#{label}");
        self.names.push(name.clone());
        self.created.push(self.now);
        self.emit(&name, "created");
        name
    }

    pub fn emit(&mut self, resource: &str, change: &str) {
        let event = Event {
            resource: resource.to_owned(),
            change: change.to_owned(),
            at: self.now,
        };
        let kind = format!("{}.{change}", resource.split('#').next().unwrap());
        for subscription in &mut self.subscriptions {
            if kind.starts_with(subscription.pattern.trim_end_matches('*')) {
                subscription.events.push(event.clone());
            }
        }
        self.events.push(event);
    }

    pub fn subscribe(&mut self, inbox: String, pattern: &'static str) {
        self.subscriptions.push(Subscription {
            inbox,
            pattern,
            events: Vec::new(),
        });
    }
}
