//! Whatever a history leaves can be carried to another database, and back.

use super::run::Stage;
use super::workload;
use crate::harness::{Business, Database};
use crate::proof::scale;

const READS: &str = "/v1/contacts /v1/payables /v1/payments /v1/invoices /v1/balance/transactions \
    /v1/events /v1/webhook-endpoints /v1/webhook-deliveries /accounts /cards /transactions \
    /_sandbox/ledger/entries";

fn carry(from: &Business, to: &Business) {
    let snapshot = from.read("/_sandbox/snapshot").text;
    to.put("/_sandbox/snapshot")
        .body(&*snapshot)
        .send()
        .expect(200);
    assert!(
        to.read("/_sandbox/snapshot").text == snapshot,
        "the copy exports another file"
    );
    for path in READS.split(' ') {
        assert_eq!(to.list(path), from.list(path), "{path}");
    }
    for path in ["/v1/balance", "/_sandbox/clock", "/_sandbox/ledger"] {
        assert_eq!(to.read(path).json, from.read(path).json, "{path}");
    }
}

/// When the suite runs on Postgres, the other database is SQLite.
#[test]
fn a_snapshot_that_is_loaded_on_the_other_database_exports_the_same_file() {
    let mut stage = Stage::new(vec![scale::server(&Database::new())]);
    let [other, own] = [Database::sqlite(), Database::new()].map(|it| scale::server(&it));
    for seed in (scale::first_seed()..).take(4) {
        let played = stage.play_and_look(&workload::history(seed), |business| {
            let copy = other.business();
            carry(business, &copy);
            carry(&copy, &own.business());
        });
        assert!(played.is_ok(), "seed {seed} differs from the model");
    }
}
