//! Nothing waits for Postgres, or for another server's lock, without end.

use rustix::process::{Signal, kill_process};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::eventually;
use crate::harness::{Business, Database, Server, playmoney};

/// Runs `meanwhile` while another program has the business's lock, and gives it that program's pid.
fn while_locked<T>(
    database: &Database,
    business: &Business,
    meanwhile: impl FnOnce(i32) -> T,
) -> T {
    let id = business.read("/_sandbox/business").id();
    let id = i64::from_str_radix(id.trim_start_matches("business_"), 16).unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let (connection, pid) = runtime.block_on(async {
        let mut connection = PgConnection::connect(&database.url()).await.unwrap();
        sqlx::raw_sql("BEGIN")
            .execute(&mut connection)
            .await
            .unwrap();
        let lock = format!("SELECT pg_backend_pid() FROM businesses WHERE id = {id} FOR UPDATE");
        let pid = sqlx::query_scalar(AssertSqlSafe(lock))
            .fetch_one(&mut connection)
            .await;
        (connection, pid.unwrap())
    });
    let result = meanwhile(pid);
    runtime.block_on(connection.close()).unwrap();
    result
}

fn await_a_waiter(database: &Database, pid: i32) {
    let sql =
        format!("SELECT COUNT(*) FROM pg_stat_activity WHERE {pid} = ANY(pg_blocking_pids(pid))");
    eventually("a wait for the lock", || database.number(&sql) > 0);
}

#[test]
#[ignore = "needs Postgres"]
fn calls_that_cannot_get_their_lock_answer_503_and_act_once_afterwards() {
    let server = Server::on(&Database::postgres(), &playmoney());
    let business = server.business();
    let transfers = ["a", "b", "c"].map(|key| business.transfer("1.00").key(key));
    while_locked(&server.database, &business, |_| {
        for waiting in transfers.each_ref().map(crate::harness::Request::start) {
            waiting.finish().expect_error(503, "internal_error");
        }
    });
    for transfer in transfers {
        assert!(!transfer.send().expect(201).is_replay());
    }
}

#[test]
#[ignore = "needs Postgres"]
fn a_frozen_server_loses_its_lock_and_its_write() {
    let frozen = Server::on(&Database::postgres(), &playmoney());
    let other = frozen.sibling();
    let transfer = |server: &Server| server.business_of("shop").transfer("1.00").key("k");
    let first = while_locked(&frozen.database, &frozen.business_of("shop"), |pid| {
        let first = transfer(&frozen).start();
        await_a_waiter(&frozen.database, pid);
        kill_process(frozen.pid(), Signal::STOP).unwrap();
        first
    });
    eventually("the retry", || transfer(&other).send().status == 201);
    kill_process(frozen.pid(), Signal::CONT).unwrap();
    first.finish().expect(503);
    assert!(transfer(&frozen).send().is_replay());
}

#[test]
#[ignore = "needs Postgres"]
fn a_business_that_is_locked_delays_no_webhook_of_another() {
    let server = Server::on(&Database::postgres(), &playmoney());
    let [stuck, free] = [server.business(), server.business()];
    for business in [&stuck, &free] {
        let endpoint = business
            .post("/v1/webhook-endpoints")
            .json(json!({"url": "inbox:app"}));
        endpoint.send().expect(201);
    }
    stuck.add_rule(json!({"event": "contact.created", "action": "delay", "seconds": 3}));
    stuck.contact();
    while_locked(&server.database, &stuck, |pid| {
        // Unless a slow machine let the webhook out before the lock was taken.
        if server.database.number("SELECT COUNT(*) FROM outbox") > 0 {
            await_a_waiter(&server.database, pid);
        }
        free.contact();
        assert_eq!(free.read("/_sandbox/inbox/app?wait=60")["total"], 1);
        // The worker has not had to give up on the first business to get here.
        assert!(!server.log().contains("the database failed"));
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_page_whose_reader_leaves_fails_no_write_that_shares_its_commit() {
    let server = Server::on(&Database::postgres(), &playmoney());
    let business = server.business();
    let page = server.request("GET", &business.dashboard());
    for round in 0..40 {
        let start = |_| (business.transfer("1.00").keyed().start(), page.start());
        let (writes, pages): (Vec<_>, Vec<_>) = (0..8).map(start).unzip();
        for page in pages {
            std::thread::sleep(std::time::Duration::from_micros(100 * round));
            page.reset();
        }
        for write in writes {
            write.finish().expect(201);
        }
    }
}
