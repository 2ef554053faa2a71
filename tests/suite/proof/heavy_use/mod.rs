//! Under honest heavy use nothing is lost, and no business harms another. Costs are in `bench/`.

mod fixtures;
mod holds;
mod journal;
mod postgres;
mod storage;

use serde_json::{Value, json};

use crate::harness::{Business, Database, eventually};

/// A fixture with a one-cent payment for each of the last `hours`, and one more.
fn payments(hours: usize) -> Value {
    json!({
        "clock": {"now": "2030-03-04T09:00:00-05:00", "frozen": true},
        "contacts": {"acme": {"name": "Acme"}},
        "payments": {"p": {"contact": "acme", "amount": 1, "at": format!("-{hours}h"), "every": "1h"}},
    })
}

#[track_caller]
fn load(business: &Business, fixture: Value) {
    business
        .put("/_sandbox/fixture")
        .json(fixture)
        .send()
        .expect(200);
}

/// How many drafts, and leavings of resets, are stored.
fn loose_data(database: &Database) -> i64 {
    database.number("SELECT COUNT(*) FROM businesses WHERE id < 0")
}
