//! A scene with one webhook endpoint.

use std::ops::Deref;

use serde_json::{Value, json};

use super::receiver::Webhook;
use crate::dialects::scene::{Scene, column, oldest_first, path_of};
use crate::harness::{Reply, Server};

pub const INBOX: &str = "inbox:app";

pub struct Subscription {
    pub scene: Scene,
    pub endpoint: String,
    pub secret: String,
}

impl Deref for Subscription {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

/// A server that gives up on no receiver while a test lasts, however slow the machine is.
pub fn patient_scene() -> Scene {
    Scene::on(Server::with_flags(&["--webhook-timeout", "300"]))
}

pub fn create_endpoint(scene: &Scene, endpoint: Value) -> Reply {
    scene.post("/v1/webhook-endpoints").json(endpoint).send()
}

impl Subscription {
    pub fn new(url: &str, pattern: &str) -> Self {
        Self::on(patient_scene(), url, pattern)
    }

    pub fn on(scene: Scene, url: &str, pattern: &str) -> Self {
        let created = create_endpoint(&scene, json!({"url": url, "events": [pattern]})).expect(201);
        Self {
            scene,
            endpoint: created.id(),
            secret: created.string("secret"),
        }
    }

    /// Returns once the attempts that are due have been made.
    pub fn flush(&self) {
        self.advance_seconds(0);
    }

    /// Creates a contact, and returns the delivery of that event once it has been attempted.
    pub fn deliver_one(&self) -> Reply {
        self.contact();
        self.flush();
        self.fetch(column(&self.deliveries(), "id").last().unwrap())
    }

    /// Oldest first.
    pub fn deliveries(&self) -> Vec<Value> {
        oldest_first(self.list(&format!(
            "/v1/webhook-deliveries?endpointId={}",
            self.endpoint
        )))
    }

    pub fn attempts(&self, delivery: &str) -> Vec<Value> {
        self.fetch(delivery)["attempts"].as_array().unwrap().clone()
    }

    /// Returns the new secret.
    pub fn rotate(&self) -> String {
        let path = format!("{}/rotate-secret", path_of(&self.endpoint));
        self.post(&path).send().expect(200).string("secret")
    }

    /// What [`INBOX`] holds once nothing is due, oldest first.
    pub fn inbox(&self) -> Vec<Webhook> {
        self.flush();
        let read = |(place, message): (usize, Value)| {
            let headers = message["headers"].as_object().unwrap().iter();
            let parse = |(name, value): (&String, &Value)| {
                (
                    name.parse().unwrap(),
                    value.as_str().unwrap().parse().unwrap(),
                )
            };
            let body = message["body"].as_str().unwrap().to_owned();
            Webhook {
                headers: headers.map(parse).collect(),
                body,
                place,
            }
        };
        let messages = oldest_first(self.list("/_sandbox/inbox/app"));
        messages.into_iter().enumerate().map(read).collect()
    }

    pub fn inbox_kinds(&self) -> Vec<String> {
        self.inbox().iter().map(Webhook::kind).collect()
    }
}
