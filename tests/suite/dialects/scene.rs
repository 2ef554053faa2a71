//! A server with one business, whose clock stands still on a Monday morning.

use std::ops::Deref;

use serde_json::{Value, json};

use crate::harness::{Business, Reply, Request, Server};

/// 09:00 in New York.
pub const MONDAY: &str = "2030-03-04T14:00:00.000Z";
/// When a standard entry of that morning leaves, arrives, and would come back.
pub const CUTOFF: &str = "2030-03-04T22:00:00.000Z";
pub const ARRIVAL: &str = "2030-03-06T13:30:00.000Z";
pub const LATE_RETURN: &str = "2030-03-08T13:30:00.000Z";

/// A new business's Cleo balance, in cents.
pub const OPENING: i64 = 1_000_000;

pub struct Scene {
    pub server: Server,
    business: Business,
}

impl Deref for Scene {
    type Target = Business;

    fn deref(&self) -> &Business {
        &self.business
    }
}

impl Scene {
    pub fn new() -> Self {
        Self::on(Server::start())
    }

    pub fn on(server: Server) -> Self {
        let business = server.business();
        business.freeze_at(MONDAY);
        Self { server, business }
    }

    /// A POST under a new key.
    pub fn write(&self, path: &str, body: Value) -> Request {
        self.post(path).json(body).keyed()
    }

    #[track_caller]
    pub fn create(&self, path: &str, body: Value) -> Reply {
        let created = self.write(path, body).send().expect(201);
        assert!(created.header("location").is_some(), "{created:?}");
        created
    }

    #[track_caller]
    pub fn fetch(&self, id: &str) -> Reply {
        self.read(&path_of(id))
    }

    #[track_caller]
    pub fn status(&self, id: &str) -> String {
        self.fetch(id).string("status")
    }

    pub fn change(&self, id: &str, changes: Value) -> Reply {
        self.patch(&path_of(id)).json(changes).send()
    }

    /// An action of the resource's own API, such as `cancel`, under a new key.
    pub fn action(&self, id: &str, action: &str) -> Request {
        self.post(&format!("{}/{action}", path_of(id))).keyed()
    }

    #[track_caller]
    pub fn act(&self, id: &str, action: &str) -> Reply {
        self.action(id, action).send().expect(200)
    }

    /// A control that forces an outcome, such as `settle`.
    pub fn outcome(&self, id: &str, outcome: &str) -> Request {
        let kind = kind_of(id).replace('_', "-");
        self.post(&format!("/_sandbox/{kind}s/{id}/{outcome}"))
    }

    #[track_caller]
    pub fn force(&self, id: &str, outcome: &str) -> Reply {
        self.outcome(id, outcome).send().expect(200)
    }

    #[track_caller]
    pub fn go_to(&self, moment: &str) {
        self.advance(json!({"to": moment}));
    }

    pub fn now(&self) -> String {
        self.read("/_sandbox/clock").string("now")
    }

    /// `available`, `incoming` and `outgoing`.
    pub fn balance(&self) -> [i64; 3] {
        let balance = self.read("/v1/balance");
        ["available", "incoming", "outgoing"].map(|name| balance[name].as_i64().unwrap())
    }

    /// A Penny account's `balance` and `available_balance`.
    pub fn funds(&self, account: &str) -> [String; 2] {
        let account = self.fetch(account);
        ["balance", "available_balance"].map(|name| account.string(name))
    }

    /// Reads a whole list, `limit` at a time, and runs `between` after each page.
    pub fn walk(&self, path: &str, limit: usize, between: impl Fn()) -> Vec<Value> {
        let (next, parameter) = if path.starts_with("/v1") || path.starts_with("/_sandbox") {
            ("nextCursor", "cursor")
        } else {
            ("next_start_key", "start_key")
        };
        let (mut items, mut query) = (Vec::new(), String::new());
        let separator = if path.contains('?') { '&' } else { '?' };
        loop {
            let page = self.read(&format!("{path}{separator}limit={limit}{query}"));
            items.extend(page.data());
            between();
            match page.json.get(next).unwrap().as_str() {
                Some(cursor) => query = format!("&{parameter}={cursor}"),
                None => return items,
            }
        }
    }

    /// A resource's events, oldest first.
    pub fn events_of(&self, id: &str) -> Vec<Value> {
        oldest_first(self.list(&format!("/v1/events?resourceId={id}")))
    }

    /// What follows the dot in each of those events' types.
    pub fn history(&self, id: &str) -> Vec<String> {
        let prefix = format!("{}.", kind_of(id));
        let types = column(&self.events_of(id), "type").into_iter();
        types
            .map(|it| it.strip_prefix(&prefix).unwrap().to_owned())
            .collect()
    }
}

fn kind_of(id: &str) -> &str {
    id.rsplit_once('_').unwrap().0
}

pub fn path_of(id: &str) -> String {
    match kind_of(id) {
        kind @ ("account" | "card" | "transaction") => format!("/{kind}s/{id}"),
        "balance_transaction" => format!("/v1/balance/transactions/{id}"),
        "webhook_delivery" => format!("/v1/webhook-deliveries/{id}"),
        kind => format!("/v1/{}s/{id}", kind.replace('_', "-")),
    }
}

/// One text member of each item.
pub fn column(items: &[Value], member: &str) -> Vec<String> {
    items
        .iter()
        .map(|item| item[member].as_str().unwrap().to_owned())
        .collect()
}

pub fn oldest_first(mut items: Vec<Value>) -> Vec<Value> {
    items.reverse();
    items
}

pub fn with(mut body: Value, member: &str, value: impl Into<Value>) -> Value {
    body[member] = value.into();
    body
}

/// Asserts that `found` has each member of `expected`.
#[track_caller]
#[expect(
    clippy::needless_pass_by_value,
    reason = "callers write `json!` in place"
)]
pub fn assert_has(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(name), Some(value), "`{name}` of {found}");
    }
}

pub fn served_spec(server: &Server) -> Value {
    let spec = server.request("GET", "/openapi.yaml").send().expect(200);
    serde_saphyr::from_str(&spec.text).unwrap()
}

/// Each operation of the served spec but Stripe's, with its method and its path.
pub fn operations(server: &Server) -> Vec<(String, String, Value)> {
    let mut found = Vec::new();
    for (path, methods) in served_spec(server)["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            found.push((method.to_uppercase(), path.clone(), operation.clone()));
        }
    }
    found.retain(|(.., it)| !it["operationId"].as_str().unwrap().starts_with("stripe_"));
    found
}
