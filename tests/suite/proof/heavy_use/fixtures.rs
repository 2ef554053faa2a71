//! A large fixture is built out of sight, and arrives whole or not at all.

use std::process::Stdio;

use serde_json::json;

use super::{eventually, load, loose_data, payments};
use crate::harness::{Database, OPERATING, Server, playmoney};

/// Takes far longer to load than any test waits.
const LARGE: usize = 99_000;

const PAYMENTS: &str = "SELECT COUNT(*) FROM payments";

fn await_draft(database: &Database) {
    eventually("a draft", || loose_data(database) > 0);
}

#[test]
fn during_a_load_every_business_is_served_and_a_stop_ends_it_with_nothing_changed() {
    let mut server = Server::start();
    let (loading, other) = (server.business(), server.business());
    let contact = loading.contact();
    let load = loading
        .put("/_sandbox/fixture")
        .json(payments(LARGE))
        .start();
    await_draft(&server.database);

    other.transfer("1.00").send().expect(201);
    loading.payment(&contact, 5).keyed().send().expect(201);
    assert!(server.stop().success());
    load.finish().expect(503);

    server.restart();
    assert_eq!(loading.available(), 1_000_000 - 5);
    eventually("the cleanup", || loose_data(&server.database) == 0);
    assert_eq!(server.database.number(PAYMENTS), 1);
}

#[test]
fn a_fixture_that_fails_at_its_last_step_changes_nothing_and_leaves_nothing() {
    let server = Server::start();
    let business = server.business();
    load(&business, payments(2));
    let mut fixture = payments(300);
    fixture["withdrawals"] = json!({"all": {"amount": 1_000_000}});
    let refusal = business.put("/_sandbox/fixture").json(fixture).send();
    refusal.expect_invalid("withdrawals.all.amount");
    assert_eq!(business.available(), 1_000_000 - 3);
    eventually("the cleanup", || server.database.number(PAYMENTS) == 3);
}

#[test]
fn what_a_reset_or_a_delete_leaves_of_a_large_business_is_deleted() {
    let server = Server::start();
    let (business, neighbour) = (server.business(), server.business());
    load(&neighbour, payments(1));
    load(&business, payments(249));
    business.post("/_sandbox/reset").send().expect(200);
    eventually("the cleanup", || loose_data(&server.database) == 0);
    assert_eq!(server.database.number(PAYMENTS), 252);

    business.delete("/_sandbox/business").send().expect(204);
    eventually("the cleanup", || loose_data(&server.database) == 0);
    let owners = "SELECT COUNT(DISTINCT business_id) FROM events";
    assert_eq!(
        [PAYMENTS, owners].map(|it| server.database.number(it)),
        [2, 1]
    );
}

#[test]
fn a_start_that_is_killed_while_it_loads_leaves_no_business_and_the_next_loads_again() {
    let (database, file) = (Database::new(), tempfile::NamedTempFile::new().unwrap());
    drop(Server::on(&database, &playmoney()));
    let serve = || {
        let mut serve = playmoney();
        serve.args(["serve", "--fixture"]).arg(file.path());
        serve
    };
    std::fs::write(&file, payments(LARGE).to_string()).unwrap();
    let place = ["--listen", "127.0.0.1:0", "--database", &database.url()];
    let mut first = serve().args(place).stdout(Stdio::null()).spawn().unwrap();
    await_draft(&database);
    first.kill().unwrap();
    first.wait().unwrap();

    std::fs::write(&file, payments(2).to_string()).unwrap();
    // As if the draft's minute had passed.
    database.execute("UPDATE businesses SET seen_wall = 1 WHERE id < 0");
    let server = Server::on(&database, &serve());
    assert_eq!(server.business_of("demo").available(), 1_000_000 - 3);
    eventually("the cleanup", || database.number(PAYMENTS) == 3);
}

#[test]
#[ignore = "needs Postgres"]
fn of_two_servers_that_start_together_neither_serves_a_business_that_is_not_whole() {
    let (database, file) = (
        Database::postgres(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(&file, payments(99).to_string()).unwrap();
    let start = || {
        let server = Server::on(
            &database,
            playmoney().args(["serve", "--fixture"]).arg(file.path()),
        );
        assert_eq!(server.business_of("demo").available(), 1_000_000 - 100);
        server
    };
    let _servers = std::thread::scope(|scope| {
        [scope.spawn(start), scope.spawn(start)].map(|it| it.join().unwrap())
    });
    eventually("the cleanup", || database.number(PAYMENTS) == 100);
}

#[test]
fn an_entry_may_be_named_like_an_id_that_its_seed_would_draw() {
    let server = Server::start();
    let business = server.business();
    // A payment's line on the statement has a drawn id, of the kind that a deposit has.
    let drawn_beside = |deposit: &str| {
        let mut fixture = payments(1);
        fixture["deposits"][deposit] = json!({"amount": 1});
        load(&business, fixture);
        let line = business.list("/v1/balance/transactions?type=payment");
        line[0]["id"].as_str().unwrap().to_owned()
    };
    let drawn = drawn_beside("plain");
    assert_eq!(drawn_beside("plain"), drawn);
    assert_ne!(drawn_beside(drawn.rsplit_once('_').unwrap().1), drawn);

    let taken = OPERATING.trim_start_matches("account_");
    let fixture = json!({"accounts": {taken: {"name": "Again"}}});
    let refusal = business.put("/_sandbox/fixture").json(fixture).send();
    refusal.expect_invalid(&format!("accounts.{taken}"));
}

#[test]
fn a_refusal_spells_out_the_control_characters_that_it_quotes() {
    let (server, file) = (Server::start(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, r#"{"contacts": {"a\u001b[2Jb": {"name": "A"}}}"#).unwrap();
    let url = server.url();
    let serve = [
        "serve",
        "--database",
        "memory",
        "--listen",
        "127.0.0.1:0",
        "--fixture",
    ];
    for command in [&["seed", "--url", &url][..], &serve] {
        let output = playmoney().args(command).arg(file.path()).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            error.contains(r"a\u{1b}[2Jb") && !error.contains('\u{1b}'),
            "{error:?}"
        );
    }
}
