//! Two servers on one Postgres behave as one.

use serde_json::json;

use crate::harness::{Business, Database, Lost, RESERVE, Reply, Request, Server, playmoney, race};

const MONDAY_MORNING: &str = "2031-03-03T15:00:00Z";

/// Runs a test on one business, as each of two servers sees it.
fn on_two_servers(test: impl FnOnce(&Business, &Business, &mut Server)) {
    let database = Database::postgres();
    let mut first = Server::on(&database, playmoney().arg("serve"));
    let second = first.sibling();
    test(
        &first.business_of("shared"),
        &second.business_of("shared"),
        &mut first,
    );
}

/// So many requests at once, to the two servers in turn.
fn race_across(
    views: [&Business; 2],
    count: usize,
    request: impl Fn(&Business) -> Request,
) -> Vec<Reply> {
    race(views.into_iter().cycle().take(count).map(request))
}

fn count(replies: &[Reply], status: u16) -> usize {
    replies.iter().filter(|it| it.status == status).count()
}

#[test]
#[ignore = "needs Postgres"]
fn a_key_used_on_one_is_replayed_and_guarded_by_the_other() {
    on_two_servers(|a, b, _| {
        let contact = a.contact();
        let first = a.payment(&contact, 500).key("k").send().expect(201);
        let again = b.payment(&contact, 500).key("k").send().expect(201);
        assert!(again.is_replay());
        assert_eq!(again.text, first.text);
        b.payment(&contact, 501)
            .key("k")
            .send()
            .expect_error(409, "idempotency_conflict");
    });
}

#[test]
#[ignore = "needs Postgres"]
fn duplicates_that_race_across_servers_act_once() {
    on_two_servers(|a, b, _| {
        let contact = a.contact();
        for round in 0..10 {
            let replies = race_across([a, b], 8, |it| {
                it.payment(&contact, 100).key(&format!("k{round}"))
            });
            assert_eq!(
                count(&replies, 201) + count(&replies, 409),
                8,
                "{replies:?}"
            );
            assert_eq!(
                replies
                    .iter()
                    .filter(|it| it.status == 201 && !it.is_replay())
                    .count(),
                1
            );
        }
        assert_eq!(b.available(), 1_000_000 - 10 * 100);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn payments_that_race_across_servers_never_overdraw() {
    on_two_servers(|a, b, _| {
        let contact = a.contact();
        let replies = race_across([a, b], 20, |it| it.payment(&contact, 150_000).keyed());
        assert_eq!((count(&replies, 201), count(&replies, 422)), (6, 14));
        assert_eq!(a.available(), 100_000);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_token_first_used_on_both_at_once_opens_one_business() {
    on_two_servers(|a, b, _| {
        assert_eq!(
            count(&race_across([a, b], 8, |it| it.transfer("1.00")), 201),
            8
        );
        assert_eq!(b.read(&format!("/accounts/{RESERVE}"))["balance"], "8.00");
    });
}

#[test]
#[ignore = "needs Postgres"]
fn the_clock_moved_on_one_ends_a_dead_requests_five_minutes_on_the_other() {
    on_two_servers(|a, b, _| {
        a.freeze_at(MONDAY_MORNING);
        let died = a
            .transfer("1.00")
            .key("k")
            .fault("after_reserve:die")
            .try_send();
        assert_eq!(died.unwrap_err(), Lost::Closed);
        b.transfer("1.00")
            .key("k")
            .send()
            .expect_error(409, "idempotency_conflict");
        a.advance_seconds(301);
        assert_eq!(
            b.read("/_sandbox/clock").json,
            a.read("/_sandbox/clock").json
        );
        b.transfer("1.00").key("k").send().expect(201);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_rule_fires_as_often_as_it_says_over_both() {
    on_two_servers(|a, b, _| {
        b.transfer("1.00").send().expect(201);
        let rule = a.add_rule(json!({
            "method": "POST", "path": "/accounts/capital/transfer",
            "phase": "before_reserve", "action": "error", "status": 503, "times": 3,
        }));
        let replies = race_across([a, b], 12, |it| it.transfer("1.00"));
        assert_eq!((count(&replies, 503), count(&replies, 201)), (3, 9));
        assert_eq!(b.read(&format!("/_sandbox/faults/{rule}"))["fired"], 3);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_request_held_on_one_is_seen_and_released_on_the_other() {
    on_two_servers(|a, b, _| {
        let held = a
            .transfer("1.00")
            .key("k")
            .fault("after_reserve:hold")
            .start();
        let hold_id = b.await_hold();
        b.transfer("1.00")
            .key("k")
            .send()
            .expect_error(409, "idempotency_conflict");
        b.release(&hold_id);
        let replay = b.transfer("1.00").key("k").send().expect(201);
        assert_eq!(replay.text, held.finish().expect(201).text);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_reset_on_one_ends_a_request_held_on_the_other() {
    on_two_servers(|a, b, _| {
        a.transfer("5.00").key("before").send().expect(201);
        let held = a
            .transfer("1.00")
            .key("k")
            .fault("after_reserve:hold")
            .start();
        b.await_hold();
        b.post("/_sandbox/reset").send().expect(200);
        held.finish().expect(409);
        assert_eq!(a.read(&format!("/accounts/{RESERVE}"))["balance"], "0.00");
        assert!(
            !a.transfer("5.00")
                .key("before")
                .send()
                .expect(201)
                .is_replay()
        );
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_business_deleted_on_one_starts_afresh_on_the_other() {
    on_two_servers(|a, b, _| {
        a.payment(&a.contact(), 500).keyed().send().expect(201);
        b.delete("/_sandbox/business").send().expect(204);
        assert_eq!(a.available(), 1_000_000);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn the_rate_limit_counts_requests_to_both() {
    on_two_servers(|a, b, _| {
        // The limit is by the second, and a busy machine may spread a burst over several. Servers
        // that each counted alone would never refuse any of four requests to each.
        let is_limited = |_| {
            a.post("/_sandbox/reset").send().expect(200);
            a.configure(json!({"rateLimit": 4}));
            count(&race_across([a, b], 8, |it| it.get("/v1/balance")), 429) > 0
        };
        assert!((0..20).any(is_limited));
    });
}

#[test]
#[ignore = "needs Postgres"]
fn a_job_that_is_due_on_both_runs_once() {
    on_two_servers(|a, b, _| {
        a.freeze_at(MONDAY_MORNING);
        let contact = a.contact_with_account("99990002");
        assert_eq!(
            count(
                &race_across([a, b], 10, |it| it.payment(&contact, 100).keyed()),
                201
            ),
            10
        );
        let week = |it: &Business| {
            it.post("/_sandbox/clock/advance")
                .json(json!({"seconds": 604_800}))
        };
        let advances = race_across([a, b], 4, week);
        assert_eq!(
            count(&advances, 200) + count(&advances, 409),
            4,
            "{advances:?}"
        );
        assert_eq!(b.list("/v1/events?type=payment.failed").len(), 10);
        assert_eq!(b.available(), 1_000_000);
    });
}

#[test]
#[ignore = "needs Postgres"]
fn the_survivor_finishes_what_a_killed_server_began() {
    on_two_servers(|a, b, first| {
        a.freeze_at(MONDAY_MORNING);
        let contact = a.contact();
        let payment = a.payment(&contact, 500).key("k").send().expect(201).id();
        first.kill();
        assert_eq!(b.payment(&contact, 500).key("k").send().id(), payment);
        b.settle();
        assert_eq!(
            b.read(&format!("/v1/payments/{payment}"))["status"],
            "completed"
        );
    });
}
