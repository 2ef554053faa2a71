//! `inbox:NAME`

use serde_json::json;

use super::receiver::Receiver;
use super::subscription::{INBOX, Subscription, create_endpoint};

#[test]
fn it_shows_the_headers_and_body_that_a_receiver_gets() {
    let receiver = Receiver::answering(|_| 200);
    let app = Subscription::new(INBOX, "*");
    create_endpoint(&app, json!({"url": receiver.url()})).expect(201);
    app.contact();
    let (kept, sent) = (app.inbox().remove(0), receiver.received().remove(0));
    assert!(kept.verifies_with(&app.secret) && !sent.verifies_with(&app.secret));
    assert_eq!(kept.body, sent.body);
    for name in ["webhook-id", "content-type", "user-agent"] {
        assert_eq!(kept.headers[name], sent.headers[name]);
    }
}

#[test]
fn wait_blocks_until_count_messages_are_there() {
    let app = Subscription::new(INBOX, "*");
    let waiting = app.get("/_sandbox/inbox/app?count=2&wait=60").start();
    app.pay();
    assert_eq!(waiting.finish().expect(200).data().len(), 2);
    assert_eq!(
        app.read("/_sandbox/inbox/app?count=3&wait=0.05")["total"],
        2
    );
    app.get("/_sandbox/inbox/app?wait=601")
        .send()
        .expect_invalid("wait");
}

#[test]
fn each_name_and_each_business_has_its_own() {
    let app = Subscription::new(INBOX, "*");
    app.deliver_one();
    assert_eq!(app.read("/_sandbox/inbox/other")["total"], 0);
    assert_eq!(
        app.server.business().read("/_sandbox/inbox/app")["total"],
        0
    );
}
