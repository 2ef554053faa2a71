//! `/_sandbox/ledger`

use serde_json::json;

use super::scene::{ARRIVAL, MONDAY, OPENING, Scene, assert_has};
use crate::harness::OPERATING;

#[test]
fn the_opening_money_of_both_dialects_is_posted() {
    let account =
        |name: &str, balance| json!({"name": name, "currency": "USD", "balance": balance});
    let accounts = [
        account("cleo:available", OPENING),
        account("outside:USD", -2 * OPENING),
        account(&format!("penny:{OPERATING}:available"), OPENING),
    ];
    assert_eq!(
        Scene::new().read("/_sandbox/ledger").json,
        json!({"balanced": true, "accounts": accounts})
    );
}

#[test]
fn a_payments_entries_show_where_its_money_went_and_when() {
    let scene = Scene::new();
    let id = scene.pay();
    scene.settle();
    let entries = scene.list(&format!("/_sandbox/ledger/entries?sourceId={id}"));
    let expected = [
        ("cleo:outgoing", "outside:USD", ARRIVAL),
        ("cleo:available", "cleo:outgoing", MONDAY),
    ];
    assert_eq!(entries.len(), expected.len());
    for (entry, (from, to, when)) in entries.iter().zip(expected) {
        assert_has(
            entry,
            json!({"debitAccount": from, "creditAccount": to, "amount": 2_500, "postedAt": when}),
        );
    }
}

#[test]
fn balanced_is_false_while_a_row_is_tampered_with() {
    let scene = Scene::new();
    for tampering in [
        "UPDATE ledger_entries SET amount = amount + ? WHERE credit_account = 'cleo:available'",
        "UPDATE ledger_accounts SET balance = balance + ? WHERE name = 'cleo:available'",
        // The balances still sum to zero after this one.
        "UPDATE ledger_accounts SET balance = balance + ? * CASE WHEN balance < 0 THEN -2 ELSE 1 END",
    ] {
        for (cent, balanced) in [("1", false), ("-1", true)] {
            scene.server.database.execute(&tampering.replace('?', cent));
            assert_eq!(
                scene.read("/_sandbox/ledger")["balanced"],
                balanced,
                "{tampering}"
            );
        }
    }
}
