//! One token's view of a server, with the steps that most tests share.

use std::hash::{BuildHasher, RandomState};

use serde_json::{Value, json};

use super::server::Address;
use super::{Reply, Request};

pub const OPERATING: &str = "account_019379d9-a170-796b-867a-a17096b67a21";
pub const RESERVE: &str = "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20";

/// A name that no other test, in this run or another, has.
pub(super) fn unique(prefix: &str) -> String {
    format!(
        "{prefix}_{:016x}",
        RandomState::new().hash_one(std::process::id())
    )
}

#[derive(Clone)]
pub struct Business {
    address: Address,
    is_tls: bool,
    pub token: String,
}

impl Business {
    pub(super) fn new(address: Address, is_tls: bool, token: &str) -> Self {
        let token = token.to_owned();
        Self {
            address,
            is_tls,
            token,
        }
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        Request::new(*self.address.lock().unwrap(), method, path)
            .over_tls(self.is_tls)
            .header("Authorization", &format!("Bearer {}", self.token))
    }

    pub fn get(&self, path: &str) -> Request {
        self.request("GET", path)
    }

    pub fn post(&self, path: &str) -> Request {
        self.request("POST", path)
    }

    pub fn put(&self, path: &str) -> Request {
        self.request("PUT", path)
    }

    pub fn patch(&self, path: &str) -> Request {
        self.request("PATCH", path)
    }

    pub fn delete(&self, path: &str) -> Request {
        self.request("DELETE", path)
    }

    /// A look of the test's own, which no rule faults and the audit passes over.
    #[track_caller]
    pub fn read(&self, path: &str) -> Reply {
        self.get(path)
            .header("Playmoney-Role", "test")
            .send()
            .expect(200)
    }

    /// Up to 100 items of a list, newest first.
    #[track_caller]
    pub fn list(&self, path: &str) -> Vec<Value> {
        let separator = if path.contains('?') { '&' } else { '?' };
        self.read(&format!("{path}{separator}limit=100")).data()
    }

    /// The Cleo balance that can be spent, in cents.
    pub fn available(&self) -> i64 {
        self.read("/v1/balance")["available"].as_i64().unwrap()
    }

    /// Creates a contact whose payments complete, and returns its id.
    pub fn contact(&self) -> String {
        self.contact_with_account("000123456789")
    }

    pub fn contact_with_account(&self, number: &str) -> String {
        let account = json!({"routingNumber": "110000000", "accountNumber": number});
        let contact = json!({"name": "Acme", "bankAccount": account});
        self.post("/v1/contacts")
            .json(contact)
            .send()
            .expect(201)
            .id()
    }

    /// A Cleo payment, with no key yet.
    pub fn payment(&self, contact: &str, cents: i64) -> Request {
        self.post("/v1/payments")
            .json(json!({"contactId": contact, "amount": cents}))
    }

    /// A Penny transfer from Operating to Reserve, with no key yet.
    pub fn transfer(&self, amount: &str) -> Request {
        self.post("/accounts/capital/transfer").json(json!({
            "from_account_id": OPERATING, "to_account_id": RESERVE, "amount": amount, "currency": "USD",
        }))
    }

    #[track_caller]
    pub fn configure(&self, settings: Value) {
        self.patch("/_sandbox/business")
            .json(settings)
            .send()
            .expect(200);
    }

    #[track_caller]
    pub fn freeze_at(&self, now: &str) {
        self.put("/_sandbox/clock")
            .json(json!({"now": now, "frozen": true}))
            .send()
            .expect(200);
    }

    #[track_caller]
    pub fn advance(&self, goal: Value) -> Reply {
        self.post("/_sandbox/clock/advance")
            .json(goal)
            .send()
            .expect(200)
    }

    #[track_caller]
    pub fn advance_seconds(&self, seconds: u64) {
        self.advance(json!({"seconds": seconds}));
    }

    #[track_caller]
    pub fn settle(&self) {
        self.advance(json!({"untilSettled": true}));
    }

    /// Adds a fault rule, and returns its id.
    #[track_caller]
    pub fn add_rule(&self, rule: Value) -> String {
        self.post("/_sandbox/faults")
            .json(rule)
            .send()
            .expect(201)
            .id()
    }

    /// Waits until a request is held, and returns the newest hold's id.
    #[track_caller]
    pub fn await_hold(&self) -> String {
        let holds = self.read("/_sandbox/holds?wait=60").data();
        holds.first().expect("no request was held")["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Returns once the held request has gone on.
    #[track_caller]
    pub fn release(&self, hold: &str) {
        self.post(&format!("/_sandbox/holds/{hold}/release"))
            .send()
            .expect(200);
    }
}
