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

pub struct Timeline {
    pub now: Timestamp,
    /// Those not yet compared with the server's, oldest first.
    pub events: Vec<Event>,
    /// Every resource, oldest first.
    pub names: Vec<Name>,
    /// When each of them was made.
    pub created: Vec<Timestamp>,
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
        self.events.push(Event {
            resource: resource.to_owned(),
            change: change.to_owned(),
            at: self.now,
        });
    }
}
