//! A fault that could never fire, or has an option that would do nothing, is refused by name.

use serde_json::json;

use crate::harness::Server;

#[test]
fn a_phase_and_an_action_that_are_not_in_the_table_are_refused() {
    let server = Server::start();
    let business = server.business();
    for (phase, actions) in [
        ("before_reserve", ["die", "truncate", "duplicate"]),
        ("after_reserve", ["drop", "reset", "truncate"]),
        ("before_store", ["drop", "hold", "late"]),
        ("after_commit", ["reorder", "early", "forge"]),
    ] {
        for action in actions {
            let rule =
                json!({"method": "POST", "path": "/v1/payments", "phase": phase, "action": action});
            let by_rule = business.post("/_sandbox/faults").json(rule);
            by_rule.send().expect_invalid("action");
            let by_header = business.transfer("1").fault(&format!("{phase}:{action}"));
            by_header.send().expect_invalid("Playmoney-Fault");
        }
    }
}

#[test]
fn a_rule_is_refused_for_the_field_that_is_wrong() {
    let server = Server::start();
    let business = server.business();
    for (field, changes) in [
        ("method", json!({"method": null})),
        ("path", json!({"path": null})),
        ("path", json!({"path": "/v1/paymnets"})),
        ("path", json!({"path": "/v1/payments?limit=1"})),
        ("path", json!({"path": "/v1/payments/:id/cancel"})),
        ("path", json!({"path": "/_sandbox/reset"})),
        ("path", json!({"method": "DELETE"})),
        ("phase", json!({"phase": null})),
        ("phase", json!({"phase": "later"})),
        ("phase", json!({"method": "GET"})),
        ("event", json!({"event": "payment.*"})),
        ("status", json!({"status": 200})),
        ("status", json!({"status": 429})),
        ("status", json!({"action": "drop", "status": 500})),
        ("code", json!({"code": "not a word"})),
        ("seconds", json!({"seconds": 1})),
        ("seconds", json!({"action": "delay", "seconds": 601})),
        ("seconds", json!({"action": "delay", "seconds": -1})),
        ("hangUp", json!({"hangUp": true})),
        ("times", json!({"times": 0})),
        ("skip", json!({"skip": -1})),
        ("probability", json!({"probability": 1.5})),
        (
            "match",
            json!({"match": {"a": "a".repeat(1500), "b": "b".repeat(1500)}}),
        ),
        ("tiems", json!({"tiems": 2})),
    ] {
        let mut rule = json!({"method": "POST", "path": "/v1/payments", "phase": "after_commit", "action": "error"});
        for (name, value) in changes.as_object().unwrap() {
            rule[name] = value.clone();
        }
        let add = business.post("/_sandbox/faults").json(rule);
        add.send().expect_invalid(field);
    }
    assert!(business.read("/_sandbox/faults").data().is_empty());
}

#[test]
fn a_malformed_or_repeated_fault_header_stops_the_request_before_its_key_is_used() {
    let server = Server::start();
    let transfer = server.business().transfer("1").key("k");
    let under = |fault| transfer.clone().fault(fault);
    for request in [
        under(""),
        under("drop"),
        under("after_commit:drop:502"),
        under("after_commit:error:oops"),
        under("after_commit:error").fault("before_reserve:error"),
    ] {
        request.send().expect_invalid("Playmoney-Fault");
    }
    assert!(!transfer.send().expect(201).is_replay());
}
