//! Penny's accounts, and transfers between them.

use serde_json::{Value, json};

use super::scene::{MONDAY, Scene, assert_has, column, with};
use crate::harness::{OPERATING, RESERVE, Reply};

const REFERENCE: &str = "float-run-2026-09-09-00042";

/// The body in Penny's documentation.
fn example() -> Value {
    json!({
        "from_account_id": OPERATING, "to_account_id": RESERVE, "amount": "100.00", "currency": "USD",
        "description": "Weekly operating float", "client_reference": REFERENCE,
    })
}

fn transfer(scene: &Scene, body: Value) -> Reply {
    scene.write("/accounts/capital/transfer", body).send()
}

#[test]
fn pennys_own_example_runs_against_a_new_business() {
    let scene = Scene::new();
    let answer = transfer(&scene, example()).expect(201);
    for (side, account, direction, balance) in [
        ("source_transaction", OPERATING, "debit", "9900.00"),
        ("destination_transaction", RESERVE, "credit", "100.00"),
    ] {
        assert_has(
            &answer[side],
            json!({
                "account_id": account, "type": "transfer", "direction": direction, "amount": "100.00",
                "currency": "USD", "status": "settled", "description": "Weekly operating float",
                "client_reference": REFERENCE, "version": 1, "created_at": MONDAY,
            }),
        );
        assert_eq!(
            scene
                .fetch(answer[side]["transaction_id"].as_str().unwrap())
                .json,
            answer[side]
        );
        assert_eq!(scene.funds(account), [balance; 2]);
    }
}

#[test]
fn ids_are_a_prefix_and_a_version_7_uuid() {
    let scene = Scene::new();
    let card = scene.card(None);
    let purchase = scene.purchase(&card, "1").string("transaction_id");
    for (prefix, id) in [
        ("account_", scene.open_account("EUR")),
        ("card_", card),
        ("transaction_", purchase),
    ] {
        let uuid: uuid::Uuid = id.strip_prefix(prefix).unwrap().parse().unwrap();
        assert_eq!((uuid.get_version_num(), format!("{prefix}{uuid}")), (7, id));
    }
}

#[test]
fn a_reference_finds_both_sides_and_never_deduplicates() {
    let scene = Scene::new();
    let long = "é".repeat(2_000);
    for reference in [REFERENCE, REFERENCE, &long] {
        transfer(&scene, with(example(), "client_reference", reference)).expect(201);
    }
    let find = |reference: &str| {
        let query = url::form_urlencoded::byte_serialize(reference.as_bytes()).collect::<String>();
        column(
            &scene.list(&format!(
                "/transactions/by-client-reference?client_reference={query}"
            )),
            "direction",
        )
    };
    assert_eq!(find(REFERENCE), ["credit", "debit", "credit", "debit"]);
    assert_eq!(find(&long).len(), 2);
    assert!(find(&REFERENCE.to_uppercase()).is_empty());
    scene
        .get("/transactions/by-client-reference")
        .send()
        .expect_invalid("client_reference");
}

#[test]
fn amounts_are_exact_to_each_currencys_digits() {
    let scene = Scene::new();
    for (currency, funding, smallest, too_fine, left) in [
        ("JPY", "1000000000000", "1", "1.0", "999999999999"),
        ("EUR", "0.3", "0.01", "0.010", "0.29"),
        ("KWD", "999999999.999", "0.001", "0.0001", "999999999.998"),
    ] {
        let [from, to] = [(); 2].map(|()| scene.open_account(currency));
        let credit = scene
            .outside_payment(&from, "credit", funding)
            .send()
            .expect(201);
        scene
            .update_transaction(
                &credit.string("transaction_id"),
                json!({"status": "settled"}),
            )
            .expect(200);
        let body = json!({"from_account_id": from, "to_account_id": to, "currency": currency});
        transfer(&scene, with(body.clone(), "amount", too_fine)).expect_invalid("amount");
        transfer(&scene, with(body, "amount", smallest)).expect(201);
        assert_eq!(
            [scene.funds(&from), scene.funds(&to)],
            [[left; 2], [smallest; 2]]
        );
    }
}

#[test]
fn a_refused_transfer_says_why_and_moves_nothing() {
    let scene = Scene::new();
    let change = |field, value: Value| transfer(&scene, with(example(), field, value));
    change("amount", json!(100)).expect_invalid("amount");
    change("amount", json!("0.00")).expect_invalid("amount");
    change("currency", json!("EUR")).expect_invalid("currency");
    change("to_account_id", json!(OPERATING)).expect_invalid("to_account_id");
    change("to_account_id", json!(scene.open_account("EUR"))).expect_invalid("currency");
    change("to_account_id", json!("account_none")).expect_error(404, "not_found");
    change("amount", json!("10000.01")).expect_error(422, "insufficient_funds");
    assert!(scene.list("/transactions").is_empty());
    change("amount", json!("10000")).expect(201);
}

#[test]
fn an_account_opens_empty_in_an_iso_currency() {
    let scene = Scene::new();
    assert_eq!(scene.funds(&scene.open_account("BHD")), ["0.000"; 2]);
    for currency in ["usd", "BTC", "XAU"] {
        scene
            .write("/accounts", json!({"name": "Vault", "currency": currency}))
            .send()
            .expect_invalid("currency");
    }
    assert_eq!(
        column(&scene.list("/accounts"), "name"),
        ["Abroad", "Reserve", "Operating"]
    );
}

#[test]
fn an_update_with_a_stale_version_is_a_conflict() {
    let scene = Scene::new();
    let rename = |name: &str, version: Option<i64>| {
        scene.change(OPERATING, json!({"name": name, "version": version}))
    };
    assert_eq!(rename("Payroll", Some(1)).expect(200)["version"], 2);
    rename("Stale", Some(1)).expect_error(409, "version_conflict");
    assert_eq!(scene.fetch(OPERATING)["name"], "Payroll");
    assert_eq!(rename("Unchecked", None).expect(200)["version"], 3);
}
