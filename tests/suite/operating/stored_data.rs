//! A database that an earlier release wrote opens whole. `tests/stored/create.py` made these.

use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Business, Database, Server, eventually, playmoney};

fn load(folder: &Path) -> (Database, &'static str) {
    let database = Database::new();
    let Some(file) = database.file() else {
        database.execute(&std::fs::read_to_string(folder.join("postgres.sql")).unwrap());
        return (database, "postgres");
    };
    std::fs::copy(folder.join("sqlite.db"), file).unwrap();
    (database, "sqlite")
}

/// Later releases may add members to an answer, but change none.
fn still_shows(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(name, then)| now.get(name).is_some_and(|now| still_shows(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len()
                && now
                    .iter()
                    .zip(then)
                    .all(|(now, then)| still_shows(now, then))
        }
        _ => now == then,
    }
}

/// Each item is listed from the time of its last update, and not from a millisecond later.
fn assert_found_by_their_updates(business: &Business) {
    let cleo = "contacts bank-accounts payables payments balance/transactions invoices \
                webhook-endpoints webhook-deliveries";
    let cleo = cleo
        .split_whitespace()
        .map(|it| (format!("/v1/{it}"), "updatedSince", "updatedAt"));
    let penny = ["/accounts", "/cards", "/transactions"]
        .map(|it| (it.into(), "updated_since", "updated_at"));
    for (path, filter, member) in cleo.chain(penny) {
        for item in business.list(&path) {
            let is_listed = |since: &str| {
                business
                    .list(&format!("{path}?{filter}={since}"))
                    .contains(&item)
            };
            let updated = item[member].as_str().unwrap();
            assert!(
                is_listed(updated) && !is_listed(&updated.replace(".000Z", ".001Z")),
                "{item}"
            );
        }
    }
}

fn assert_has_what_later_formats_add(business: &Business) {
    let mut balance = 0;
    for line in business.list("/v1/balance/transactions").iter().rev() {
        let cents = line["amount"].as_i64().unwrap();
        if line["status"] == "completed" || (line["status"] == "pending" && cents < 0) {
            balance += cents;
        }
        assert_eq!(line["balanceAfter"], balance, "{line}");
    }
    assert_eq!(business.available(), balance);
    for (path, total) in [("/v1/payables", "amount"), ("/v1/invoices", "total")] {
        for item in business.list(path) {
            let (all, none) = (&item[total], &json!(0));
            let expected = if item["status"] == "paid" {
                [all, none]
            } else {
                [none, all]
            };
            assert_eq!(
                [&item["amountPaid"], &item["amountRemaining"]],
                expected,
                "{item}"
            );
        }
    }
}

/// The stored databases have no such bill or line, so one is put there as format 2 wrote them.
#[test]
fn older_bills_and_lines_are_found_by_the_newer_filters() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-2");
    let (database, _) = load(&folder);
    database.execute(
        r#"UPDATE payables SET document = replace(document, '"dueDate":null,"invoiceNumber":null',
             '"dueDate":"2030-03-09","invoiceNumber":"A-7"') WHERE id = 'payable_rent';
           UPDATE payments SET document = replace(document, '"externalId":null', '"externalId":"erp-1"')
             WHERE id = 'payment_old'"#,
    );
    let server = Server::on(&database, &playmoney());
    let business = server.business_of("stored");
    for (path, member, id) in [
        ("/v1/payables?invoiceNumber=A-7", "id", "payable_rent"),
        ("/v1/payables?dueBefore=2030-03-10", "id", "payable_rent"),
        (
            "/v1/balance/transactions?externalId=erp-1",
            "sourceId",
            "payment_old",
        ),
    ] {
        let found = business.list(path);
        assert!(
            found.len() == 1 && found[0][member] == id,
            "{path}: {found:?}"
        );
    }
}

#[test]
fn every_stored_format_reads_back_replays_its_keys_and_settles_its_payments() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let formats = stored
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
        .filter(|it| it.is_dir());
    let formats: Vec<_> = formats.collect();
    let migrations = stored.join("../../migrations").read_dir().unwrap().count();
    assert_eq!(
        formats.len(),
        migrations,
        "each migration needs a run of tests/stored/create.py"
    );

    for folder in formats {
        let (database, kind) = load(&folder);
        assert_opens_whole(&database, &folder, kind);
    }
}

/// Each stalls the second migration at its fifth table. On SQLite it first writes more than the
/// cache holds, so that uncommitted pages reach the disk.
const STALL_SQLITE: &str = "
    CREATE TRIGGER stall AFTER UPDATE ON balance_transactions BEGIN
        INSERT INTO health_probe VALUES (zeroblob(8000000));
        SELECT (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000000000)
                SELECT COUNT(*) FROM n);
    END";
const STALL_POSTGRES: &str = "
    CREATE SEQUENCE stall;
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM setval('stall', 2);
        WHILE (SELECT last_value FROM stall) = 2 LOOP PERFORM pg_sleep(0.01); END LOOP;
        RETURN NULL;
    END $$;
    CREATE TRIGGER stall AFTER UPDATE ON balance_transactions EXECUTE FUNCTION stall()";

#[test]
fn a_migration_that_is_killed_halfway_loses_nothing() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1");
    let (database, kind) = load(&folder);
    let log = database.file().map(|it| it.with_extension("db-wal"));
    let (stall, unstall) = match log {
        Some(_) => (STALL_SQLITE, ["DROP TRIGGER stall"].as_slice()),
        None => (
            STALL_POSTGRES,
            ["SELECT setval('stall', 3)", "DROP FUNCTION stall CASCADE"].as_slice(),
        ),
    };
    database.execute(stall);

    let place = ["--listen", "127.0.0.1:0", "--database", &database.url()];
    let mut server = playmoney().arg("serve").args(place).spawn().unwrap();
    eventually("the stall", || match &log {
        Some(log) => log.metadata().is_ok_and(|it| it.len() > 4_000_000),
        None => database.number("SELECT last_value FROM stall") == 2,
    });
    server.kill().unwrap();
    server.wait().unwrap();
    for statement in unstall {
        database.execute(statement);
    }

    assert_eq!(database.number("SELECT COUNT(*) FROM _sqlx_migrations"), 1);
    assert_opens_whole(&database, &folder, kind);
}

fn assert_reads_as_then(business: &Business, record: &Value) {
    for (path, then) in record["reads"].as_object().unwrap() {
        let now = business.read(path);
        assert!(
            still_shows(&now.json, then),
            "{path} was {then}, and is {now:?}"
        );
    }
}

fn assert_stripe_opens_whole(business: &Business, record: &Value) {
    assert_reads_as_then(business, record);
    let retry = business.post(record["refund"].as_str().unwrap());
    let retry = retry.key("refund").send().expect(200);
    assert!(retry.is_replay() && retry.json == record["replay"]);

    // The jobs that it stored still run.
    business.advance_seconds(10 * 24 * 3600);
    let held = business.read("/v1/payment_intents/pi_held");
    assert_eq!(held["status"], "canceled");
    assert_eq!(business.list("/v1/disputes")[0]["status"], "lost");
    assert_eq!(business.read("/v1/balance")["pending"][0]["amount"], 0);
}

fn assert_opens_whole(database: &Database, folder: &Path, kind: &str) {
    let server = Server::on(database, &playmoney());
    let business = server.business_of("stored");
    let record = std::fs::read_to_string(folder.join(format!("{kind}-calls.json"))).unwrap();
    let record: Value = serde_json::from_str(&record).unwrap();

    assert_reads_as_then(&business, &record);
    if let Some(record) = record.get("stripe") {
        assert_stripe_opens_whole(&server.business_of("sk_test_stored"), record);
    }
    assert_found_by_their_updates(&business);
    assert_has_what_later_formats_add(&business);
    for (key, write) in record["writes"].as_object().unwrap() {
        let retry = business
            .post(write["path"].as_str().unwrap())
            .key(key)
            .json(write["body"].clone())
            .send();
        assert_eq!(
            (json!(retry.status), json!(retry.code())),
            (write["status"].clone(), write["code"].clone()),
            "{key}"
        );
        assert!(
            write["replay"].is_null() || retry.is_replay() && write["replay"] == retry.text,
            "{key}"
        );
    }

    let tool = &record["tool"];
    let retry = business.post("/mcp").json(tool["call"].clone()).send();
    assert!(still_shows(&retry["result"], &tool["replay"]), "{retry:?}");

    let on_their_way = business.list("/v1/payments?status=pending").len();
    let delivered = business.read("/_sandbox/inbox/stored")["total"]
        .as_u64()
        .unwrap();
    assert!(on_their_way > 0);
    business.settle();
    assert_has_what_later_formats_add(&business);
    let balance = business.read("/v1/balance");
    assert_eq!(
        (&balance["incoming"], &balance["outgoing"]),
        (&json!(0), &json!(0))
    );
    assert_eq!(
        business.list("/v1/webhook-deliveries?status=pending"),
        [] as [Value; 0]
    );
    assert!(
        business.read("/_sandbox/inbox/stored")["total"]
            .as_u64()
            .unwrap()
            > delivered
    );
    // The fixture that it stored still loads.
    business.post("/_sandbox/reset").send().expect(200);
    business.read("/v1/contacts/contact_acme");
}
