//! Parked requests are bounded, and none outlives its server.

use serde_json::json;

use super::eventually;
use crate::harness::{Business, Database, Pending, Server, playmoney};

const TRANSFER: &str = "/accounts/capital/transfer";

/// Holds one request before it runs and one after, and makes a third late.
fn park_three(business: &Business) -> [Pending; 2] {
    business.freeze_at("2030-03-04T09:00:00Z");
    business.add_rule(json!({"method": "POST", "path": TRANSFER, "phase": "after_reserve", "action": "late", "seconds": 600}));
    business.transfer("1.00").key("late").send().expect(504);
    let hold = |phase| {
        business
            .transfer("2.00")
            .key(phase)
            .fault(&format!("{phase}:hold"))
            .start()
    };
    let waiting = ["after_reserve", "after_commit"].map(hold);
    assert_eq!(
        business
            .read("/_sandbox/holds?count=2&wait=60")
            .data()
            .len(),
        2
    );
    waiting
}

fn has_ended_all_three(business: &Business) -> bool {
    let is = |key, outcome| {
        let call = &business.list(&format!("/_sandbox/requests?key={key}"))[0];
        call["outcome"] == outcome && !call["endedAt"].is_null()
    };
    is("late", "not_run") && is("after_reserve", "not_run") && is("after_commit", "executed")
}

#[test]
fn after_a_crash_the_journal_shows_how_each_parked_request_ended() {
    let mut server = Server::start();
    let business = server.business();
    let _held = park_three(&business);
    server.kill();
    server.restart();
    eventually("their end", || has_ended_all_three(&business));
    assert!(business.read("/_sandbox/holds").data().is_empty());
    business.advance_seconds(3600);
    assert_eq!(business.list("/v1/events").len(), 2);
}

#[test]
#[ignore = "needs Postgres"]
fn a_request_whose_server_has_died_is_never_said_to_have_gone_on() {
    let mut doomed = Server::on(&Database::postgres(), &playmoney());
    let survivor = doomed.sibling();
    let _held = park_three(&doomed.business_of("shop"));
    let business = survivor.business_of("shop");
    let hold = business.await_hold();
    doomed.kill();

    // A 404 if the sweep has ended it first.
    let release = business
        .post(&format!("/_sandbox/holds/{hold}/release"))
        .send();
    assert!([404, 409].contains(&release.status), "{release:?}");
    business.advance_seconds(3600);
    eventually("their end", || has_ended_all_three(&business));
    assert_eq!(business.list("/v1/events").len(), 2);
}

#[test]
fn past_1000_parked_requests_a_call_does_nothing_and_their_list_pages() {
    let server = Server::with_flags(&["--quiet"]);
    let business = server.business();
    let rule = json!({
        "method": "POST", "path": TRANSFER, "phase": "after_commit", "action": "hold",
        "hangUp": true, "times": 2000,
    });
    business.add_rule(rule);
    for _ in 0..1000 {
        business.transfer("1.00").try_send().unwrap_err();
    }
    let one_more = business.transfer("1.00").key("k");
    one_more.send().expect_error(429, "rate_limited");
    assert_eq!(
        business.list("/_sandbox/requests?key=k")[0]["outcome"],
        "refused"
    );
    let elsewhere = server.business();
    let _held = elsewhere
        .transfer("1.00")
        .fault("after_commit:hold")
        .start();
    elsewhere.await_hold();

    let first = business.read("/_sandbox/holds?limit=100");
    let all = business.read("/_sandbox/holds").data();
    business.release(all[999]["id"].as_str().unwrap());
    let second = business.list(&format!(
        "/_sandbox/holds?cursor={}",
        first.string("nextCursor")
    ));
    assert_eq!([first.data(), second].concat(), all[..200]);

    one_more.try_send().unwrap_err();
    let reserve = business.read(&format!("/accounts/{}", crate::harness::RESERVE));
    assert_eq!(reserve["balance"], "1001.00");
}
