//! Which part of the history the audit judges.

use super::steps::{NOTHING, column, lose};
use crate::harness::{Business, Server};

pub fn pay_twice(business: &Business) {
    lose(business.transfer("100.00").keyed(), "after_commit:drop");
    business.transfer("100.00").keyed().send().expect(201);
}

#[test]
fn a_check_of_nothing_fails_and_the_tests_own_calls_are_nothing() {
    let server = Server::start();
    let business = server.business();
    business.expect_findings(["nothing_checked"]);
    let own = business.transfer("1.00").header("Playmoney-Role", "test");
    lose(own.clone(), "after_commit:drop");
    own.send().expect(201);
    business.expect_findings(["nothing_checked"]);
    business.look_at("/v1/balance");
    business.expect_findings(NOTHING);
}

#[test]
fn since_is_a_request_a_sequence_or_a_time() {
    let server = Server::start();
    let business = server.business();
    business.freeze_at("2150-03-02T14:00:00Z");
    pay_twice(&business);
    let last = business.list("/_sandbox/requests").remove(0);
    business.advance_seconds(60);
    business.transfer("1.00").keyed().send().expect(201);

    for since in [last["id"].as_str().unwrap(), "2", "2150-03-02T14:01:00Z"] {
        let audit = business.read(&format!("/_sandbox/audit?since={since}"));
        assert_eq!(audit["passed"], true, "{since}");
        assert_eq!(audit["checked"]["moneyWrites"], 1, "{since}");
    }
    let audit = business.read("/_sandbox/audit?since=3");
    assert_eq!(column(&audit["findings"], "code"), ["nothing_checked"]);
}

#[test]
fn ignored_findings_do_not_fail_it() {
    let server = Server::start();
    let business = server.business();
    pay_twice(&business);
    let audit = business.read("/_sandbox/audit?since=&ignore=missing_key,paid_twice");
    assert_eq!(audit["passed"], true);
    business.expect_findings(["paid_twice"]);
}

#[test]
fn a_mistyped_option_is_refused_by_name() {
    let server = Server::start();
    let business = server.business();
    for (field, value) in [
        ("ignore", "paid_thrice"),
        ("since", "noon"),
        ("since", "request_x"),
    ] {
        let path = format!("/_sandbox/audit?{field}={value}");
        business.get(&path).send().expect_invalid(field);
    }
}
