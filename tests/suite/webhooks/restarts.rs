//! Delivery across restarts, from two servers, and on a bare machine.

use serde_json::json;

use super::receiver::{Receiver, Webhook, hang, respond};
use super::subscription::Subscription;
use crate::dialects::scene::{Scene, oldest_first};
use crate::harness::{Database, Request, Server, playmoney, race};

fn hanging_at_first() -> Receiver {
    Receiver::raw(|webhook, connection| match webhook.place {
        0 => hang(connection),
        _ => respond(connection, 200, ""),
    })
}

#[test]
fn a_pending_retry_survives_a_crash() {
    let receiver = Receiver::answering(|webhook| [500, 200][webhook.place]);
    let mut app = Subscription::new(&receiver.url(), "*");
    let delivery = app.deliver_one().id();
    app.scene.server.kill();
    app.scene.server.restart();
    app.advance_seconds(5);
    assert_eq!(app.status(&delivery), "succeeded");
    assert!(receiver.received()[1].verifies_with(&app.secret));
}

#[test]
fn an_attempt_cut_short_by_a_stop_is_made_again_before_those_behind_it() {
    let receiver = hanging_at_first();
    let mut app = Subscription::new(&receiver.url(), "*");
    app.pay();
    receiver.await_count(1);
    app.scene.server.restart();
    receiver.await_count(3);
    assert_eq!(
        receiver.kinds(),
        ["contact.created", "contact.created", "payment.created"]
    );
}

#[test]
fn an_attempt_cut_short_by_a_crash_is_made_again_once_its_claim_runs_out() {
    let receiver = hanging_at_first();
    let scene = Scene::on(Server::with_flags(&["--webhook-timeout", "1"]));
    let mut app = Subscription::on(scene, &receiver.url(), "*");
    app.contact();
    receiver.await_count(1);
    app.scene.server.kill();
    app.scene.server.restart();
    // On a slow machine the attempt times out before the crash, and this brings its retry.
    app.advance_seconds(5);
    let webhooks = receiver.await_count(2);
    assert_eq!(webhooks[0].body, webhooks[1].body);
}

#[test]
#[ignore = "needs Postgres"]
fn with_two_servers_each_attempt_is_made_by_one_and_in_order() {
    let database = Database::postgres();
    let receiver = Receiver::answering(|_| 200);
    let server = Server::on(
        &database,
        playmoney().args(["serve", "--webhook-timeout", "300"]),
    );
    let sibling = server.sibling();
    let app = Subscription::on(Scene::on(server), &receiver.url(), "*");
    let through = |address| Request {
        address,
        ..app.transfer("1.00")
    };
    race(
        [app.server.address(), sibling.address()]
            .repeat(15)
            .into_iter()
            .map(through),
    );
    sibling
        .business_of(&app.token)
        .advance(json!({"seconds": 60}));

    let events: Vec<_> = receiver.received().iter().map(Webhook::event).collect();
    assert_eq!(events.len(), 60);
    assert_eq!(events, oldest_first(app.list("/v1/events")));
}

#[test]
fn plain_http_needs_no_ca_certificates_and_takes_no_proxy() {
    let nothing = tempfile::tempdir().unwrap();
    let (receiver, proxy) = (Receiver::answering(|_| 200), Receiver::answering(|_| 502));
    let mut serve = playmoney();
    serve
        .arg("serve")
        .env("SSL_CERT_FILE", nothing.path().join("none.pem"))
        .env("SSL_CERT_DIR", nothing.path())
        .env("HTTP_PROXY", proxy.url())
        .env_remove("NO_PROXY")
        .env_remove("no_proxy");
    let app = Subscription::on(
        Scene::on(Server::on(&Database::new(), &serve)),
        &receiver.url(),
        "*",
    );
    assert_eq!(app.deliver_one()["status"], "succeeded");
}
