//! A service that moves a fee for each `payment.created` that it hears of.

use std::sync::{Arc, OnceLock};

use serde_json::json;
use standardwebhooks::Webhook;

use super::receiver;
use super::steps::{Ended, NOTHING, drill};
use crate::harness::{Business, Server};

#[derive(Clone, Copy, PartialEq)]
enum Handler {
    Sound,
    PaysForEachCopy,
    ChecksNoSignature,
}

fn subscribe(business: &Business, url: &str) -> String {
    let endpoint = json!({"url": url, "events": ["payment.created"]});
    let create = business.post("/v1/webhook-endpoints").json(endpoint);
    create.send().expect(201).string("secret")
}

fn serve(server: &Server, handler: Handler) -> Business {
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
    verifier.get_or_init(|| Webhook::new(&subscribe(&business, &url)).unwrap());
    business
}

fn drill_webhooks(handler: Handler) -> Ended {
    let server = Server::start();
    let (url, token) = (server.url(), serve(&server, handler).token);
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
    drill_webhooks(Handler::Sound)
        .expect(0)
        .says("Passed: 2 safe");
}

#[test]
fn a_handler_that_pays_for_each_copy_pays_twice() {
    drill_webhooks(Handler::PaysForEachCopy)
        .expect(1)
        .says("paid_twice: webhooks:duplicate")
        .says("A webhook can arrive more than once");
}

#[test]
fn a_handler_that_checks_no_signature_fails_a_strict_drill() {
    drill_webhooks(Handler::ChecksNoSignature)
        .expect(1)
        .says("error forged_webhook_accepted");
}

#[test]
fn the_audit_finds_an_accepted_forgery_but_not_at_the_inbox() {
    let server = Server::start();
    let (careless, with_inbox) = (
        serve(&server, Handler::ChecksNoSignature),
        server.business(),
    );
    subscribe(&with_inbox, "inbox:app");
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
