//! A service that moves a fee for each event of a payment that it hears of.

use std::sync::{Arc, OnceLock};

use serde_json::json;
use standardwebhooks::Webhook;

use super::receiver;
use super::steps::{Ended, NOTHING, drill, drill_line};
use crate::harness::{Business, Server, playmoney};

const CREATED: &str = "payment.created";

#[derive(Clone, Copy, PartialEq)]
enum Handler {
    Sound,
    PaysForEachCopy,
    ChecksNoSignature,
}

fn subscribe(business: &Business, url: &str, event: &str) -> String {
    let endpoint = json!({"url": url, "events": [event]});
    let create = business.post("/v1/webhook-endpoints").json(endpoint);
    create.send().expect(201).string("secret")
}

fn serve(server: &Server, handler: Handler, event: &str) -> Business {
    let business = server.business();
    let verifier = Arc::new(OnceLock::<Webhook>::new());
    let (own_business, own_verifier) = (business.clone(), Arc::clone(&verifier));
    let url = receiver::start(move |headers, body| {
        let is_genuine = own_verifier.wait().verify(body, headers).is_ok();
        let fee = own_business.transfer("0.25");
        match handler {
            Handler::Sound | Handler::PaysForEachCopy if !is_genuine => return 400,
            Handler::PaysForEachCopy => fee.keyed(),
            _ => fee.key(headers["webhook-id"].to_str().unwrap()),
        }
        .send()
        .status
    });
    verifier.get_or_init(|| Webhook::new(&subscribe(&business, &url, event)).unwrap());
    business
}

fn drill_webhooks(handler: Handler, event: &str) -> Ended {
    let server = Server::start();
    let (url, token) = (server.url(), serve(&server, handler, event).token);
    let cases = ["--case", "webhooks:duplicate", "--case", "webhooks:forge"];
    let options = [
        ["--strict", "--url", &url, "--token", &token].as_slice(),
        &cases,
    ]
    .concat();
    drill(&options, &["follows-cleo.sh"])
}

#[test]
fn a_sound_handler_is_safe() {
    drill_webhooks(Handler::Sound, "payment.*")
        .expect(0)
        .says("Passed: 2 safe")
        .says("a faulted webhook for payment.pending, payment.failed");
}

#[test]
fn a_handler_that_pays_for_each_copy_pays_twice() {
    drill_webhooks(Handler::PaysForEachCopy, CREATED)
        .expect(1)
        .says("paid_twice: webhooks:duplicate")
        .says("A webhook can arrive more than once");
}

#[test]
fn a_handler_that_checks_no_signature_fails_a_strict_drill() {
    drill_webhooks(Handler::ChecksNoSignature, CREATED)
        .expect(1)
        .says("error forged_webhook_accepted");
}

#[test]
fn the_audit_finds_an_accepted_forgery_but_not_at_the_inbox() {
    let server = Server::start();
    let (careless, with_inbox) = (
        serve(&server, Handler::ChecksNoSignature, CREATED),
        server.business(),
    );
    subscribe(&with_inbox, "inbox:app", CREATED);
    for business in [&careless, &with_inbox] {
        business.add_rule(json!({"event": "payment.created", "action": "forge"}));
        business
            .payment(&business.contact(), 100)
            .keyed()
            .send()
            .expect(201);
        business.advance_seconds(0);
        assert_eq!(business.audit()["checked"]["faultsFired"], 1);
    }
    careless.expect_findings(["forged_webhook_accepted"]);
    with_inbox.expect_findings(NOTHING);
}

#[test]
fn a_handler_of_a_later_event_is_tried_too() {
    drill_webhooks(Handler::PaysForEachCopy, "payment.completed")
        .expect(1)
        .says("paid_twice: webhooks:duplicate");
}

#[test]
fn events_that_reach_an_inbox_after_the_last_start_are_named_as_not_tried() {
    let line = r#"call /v1/webhook-endpoints '{"url": "inbox:app", "events": ["payment.created", "payment.completed"]}'
        add_contact; pay k"#;
    let options = ["--case", "webhooks:duplicate"];
    drill_line(&options, line)
        .expect(0)
        .says("a faulted webhook for payment.completed (");
    let with_a_reader = drill_line(&[&options[..], &["--then", "true"]].concat(), line).expect(0);
    assert!(!with_a_reader.stdout.contains("payment.completed"));
}

#[test]
fn the_audit_command_waits_for_a_slow_receiver_and_a_fork_inherits_no_forgery() {
    let server = Server::start();
    let (business, url) = (server.business(), server.url());
    let slow = receiver::start(|_, _| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        200
    });
    subscribe(&business, &slow, "contact.created");
    business.add_rule(json!({"event": "*", "action": "forge"}));
    business.contact();
    Ended::of(playmoney().args(["audit", "--url", &url, "--token", &business.token]))
        .expect(1)
        .says("forged_webhook_accepted");

    let fork = server.business_of(&business.post("/_sandbox/forks").send().string("token"));
    assert_eq!(fork.audit()["checked"]["faultsFired"], 0);
}

#[test]
fn a_forgery_has_not_happened_to_a_receiver_that_refuses_everything() {
    let server = Server::start();
    let business = server.business();
    subscribe(&business, &receiver::start(|_, _| 401), "contact.created");
    business.add_rule(json!({"event": "*", "action": "forge"}));
    business.contact();
    let drained = business.post("/_sandbox/drain").send();
    assert!(
        drained["missedFaults"][0]
            .as_str()
            .unwrap()
            .contains("it answered 401")
    );
}
