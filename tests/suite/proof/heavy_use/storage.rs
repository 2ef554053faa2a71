//! A failure inside one business stays there, and no failure is hidden.

use serde_json::json;

use super::{eventually, load, payments};
use crate::harness::{Server, race};

#[test]
fn a_statement_that_fails_fails_no_other_request() {
    let server = Server::start();
    let (broken, other) = (server.business(), server.business());
    let contact = broken.contact();
    broken.payment(&contact, 1).keyed().send().expect(201);
    let one_payment_each = "CREATE UNIQUE INDEX one_each ON payments (contact_id)";
    server.database.execute(one_payment_each);

    let pair = |_| {
        [
            broken.payment(&contact, 1).keyed(),
            other.transfer("1.00").keyed(),
        ]
    };
    let replies = race((0..30).flat_map(pair));
    let statuses: Vec<_> = replies.iter().map(|it| it.status).collect();
    assert_eq!(statuses, [500, 201].repeat(30));
    assert_eq!(other.list("/v1/events").len(), 60);
    assert_eq!(broken.available(), 1_000_000 - 1);
}

#[test]
fn nor_one_of_the_same_business_that_shares_its_commit() {
    let server = Server::start();
    let business = server.business();
    let contact = business.contact();
    business.payment(&contact, 1).keyed().send().expect(201);
    let one_payment_each = "CREATE UNIQUE INDEX one_each ON payments (contact_id)";
    server.database.execute(one_payment_each);

    let transfers: Vec<_> = (0..30)
        .map(|number| business.transfer("1.00").key(&number.to_string()))
        .collect();
    let pair = |transfer| [business.payment(&contact, 1).keyed(), transfer];
    let replies = race(transfers.iter().cloned().flat_map(pair));
    let statuses: Vec<_> = replies.iter().map(|it| it.status).collect();
    assert_eq!(statuses, [500, 201].repeat(30));
    assert!(transfers.iter().all(|it| it.send().is_replay()));
    assert_eq!(business.list("/transactions").len(), 60);
    assert_eq!(business.available(), 1_000_000 - 1);
}

#[test]
fn an_operation_that_fails_undoes_the_statements_that_it_has_run() {
    let server = Server::start();
    let business = server.business();
    let endpoint = business.post("/v1/webhook-endpoints");
    let endpoint = endpoint.json(json!({"url": "inbox:app"})).send().id();
    business.add_rule(json!({"event": "contact.created", "action": "delay", "seconds": 600}));
    business.contact();
    let damage = "UPDATE webhook_deliveries SET document = '{}'";
    server.database.execute(damage);

    let deletion = business.delete(&format!("/v1/webhook-endpoints/{endpoint}"));
    deletion.send().expect(500);
    assert_eq!(server.database.number("SELECT COUNT(*) FROM outbox"), 1);
}

#[test]
fn a_job_that_fails_is_set_aside_and_shown_and_blocks_nothing() {
    let server = Server::start();
    for (damage, ending) in [
        (
            "UPDATE payments SET document = '{}' WHERE id = 'payment_p_1'",
            ("POST", "/_sandbox/reset", 200),
        ),
        (
            "UPDATE jobs SET kind = 'unknown' WHERE subject_id = 'payment_p_1'",
            ("DELETE", "/_sandbox/business", 204),
        ),
    ] {
        let business = server.business();
        load(&business, payments(2));
        server.database.execute(damage);
        let clock = business.advance(json!({"untilSettled": true}));
        let failed = clock["failedJobs"].as_array().unwrap();
        assert_eq!(
            (failed.len(), &failed[0]["resourceId"]),
            (1, &json!("payment_p_1"))
        );
        assert_eq!(business.list("/v1/payments?status=completed").len(), 2);
        assert!(server.log().contains("a job of payment_p_1"));

        business.request(ending.0, ending.1).send().expect(ending.2);
        assert!(business.read("/_sandbox/clock")["failedJobs"].is_null());
    }
}

#[test]
fn one_sweep_removes_any_number_of_idle_businesses() {
    let mut server = Server::with_flags(&["--remove-idle-after", "1h", "--quiet"]);
    server
        .request("GET", "/v1/balance")
        .header("Authorization", "Bearer idle")
        .send()
        .expect(200);
    server.database.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1100) \
         INSERT INTO businesses (id, document, seen_wall) SELECT n, document, 0 FROM numbers, businesses",
    );
    // A server ran for two hours after those were last used.
    let uptime = "INSERT INTO uptime (server_id, from_wall, until_wall) VALUES (0, 0, 7200000)";
    server.database.execute(uptime);
    server.restart();
    let count = || server.database.number("SELECT COUNT(*) FROM businesses");
    eventually("the removal", || count() == 1);
}

#[cfg(target_os = "linux")]
mod at_a_limit {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    use super::*;
    use crate::harness::{Database, playmoney};

    fn limit(server: &Server, resource: Resource, current: u64) {
        let limit = Rlimit {
            current: Some(current),
            maximum: getrlimit(resource).maximum,
        };
        prlimit(Some(server.pid()), resource, limit).unwrap();
    }

    #[test]
    fn with_no_descriptor_to_spare_an_answer_is_still_known_to_be_sent() {
        let server = Server::on(&Database::sqlite(), &playmoney());
        let business = server.business();
        let contact = business.contact();
        let is_open = |number: &u64| {
            let path = format!("/proc/{}/fd/{number}", server.pid().as_raw_nonzero());
            std::fs::read_link(path).is_ok()
        };
        // With room for a connection and none for its second handle, whichever have yet to close.
        let open = (0..200).filter(is_open).count() as u64;
        for room in open - 3..open + 2 {
            limit(&server, Resource::Nofile, room);
            let payment = business
                .payment(&contact, room.cast_signed())
                .keyed()
                .start();
            // It ends at once if the payment could be accepted.
            std::thread::sleep(std::time::Duration::from_millis(50));
            limit(&server, Resource::Nofile, 1000);
            payment.finish().expect(201);
        }
        let calls = business.list("/_sandbox/requests?path=/v1/payments");
        assert!(calls.iter().all(|it| it["answerSent"] == true), "{calls:?}");
    }

    #[test]
    fn in_memory_a_server_that_runs_out_of_it_keeps_every_key_or_stops() {
        // The allocator would otherwise reserve its room ahead, before the limit is set.
        let mut serve = playmoney();
        serve
            .args(["serve", "--database", "memory"])
            .env("MIMALLOC_ARENA_RESERVE", "0");
        let mut server = Server::on(&Database::sqlite(), &serve);
        let (bystander, hog) = (server.business(), server.business());
        let transfer = bystander.transfer("1.00").key("k");
        transfer.send().expect(201);
        let status = format!("/proc/{}/statm", server.pid().as_raw_nonzero());
        let status = std::fs::read_to_string(status).unwrap();
        let pages: u64 = status.split(' ').next().unwrap().parse().unwrap();
        limit(&server, Resource::As, pages * 4096 + (8 << 20));

        let line = json!({"description": "x".repeat(2000), "quantity": 1, "unitPrice": 1});
        let invoice = json!({"contactId": hog.contact(), "lineItems": vec![line; 25]});
        let fill = hog.post("/v1/invoices").json(invoice);
        let fits = |_: &_| fill.try_send().is_ok_and(|it| it.status == 201);
        assert!((0..2000).take_while(fits).count() < 2000);
        if let Ok(retry) = transfer.try_send() {
            assert!(retry.is_replay() || retry.status == 503, "{retry:?}");
        }
        server.kill();
    }
}
