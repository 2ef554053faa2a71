//! Signing, rotation, and who gets to see a secret.

use std::sync::{Arc, OnceLock};

use serde_json::json;

use super::receiver::{Receiver, respond};
use super::subscription::{INBOX, Subscription};
use crate::dialects::scene::path_of;

const DAY: u64 = 24 * 60 * 60;

#[test]
fn the_stock_verifier_accepts_a_delivery_with_the_clock_years_ahead() {
    let receiver = Receiver::answering(|_| 204);
    let app = Subscription::new(&receiver.url(), "*");
    app.go_to("2199-01-01T00:00:00Z");
    app.create("/v1/contacts", json!({"name": "Zoë \"北\" 🦀"}));

    let mut webhook = receiver.await_count(1).remove(0);
    assert!(webhook.verifies_with(&app.secret));
    assert_eq!(
        webhook.event()["id"],
        webhook.headers["webhook-id"].to_str().unwrap()
    );
    assert_eq!(webhook.headers["content-type"], "application/json");
    webhook.body = webhook.body.replace("Zoë", "Zoe");
    assert!(!webhook.verifies_with(&app.secret));
}

#[test]
fn either_secret_verifies_for_24_hours_after_a_rotation() {
    let app = Subscription::new(INBOX, "*");
    let secrets = [app.secret.clone(), app.rotate()];
    for (seconds, verdicts) in [(DAY - 1, [true, true]), (1, [false, true])] {
        app.advance_seconds(seconds);
        app.contact();
        let webhook = app.inbox().pop().unwrap();
        assert_eq!(
            secrets.each_ref().map(|it| webhook.verifies_with(it)),
            verdicts
        );
    }
}

#[test]
fn a_secret_is_in_no_list_log_journal_or_error() {
    let known = Arc::new(OnceLock::<String>::new());
    let printed = Arc::clone(&known);
    let receiver = Receiver::raw(move |_, connection| {
        // The second one straddles the end of what is kept.
        let secret = printed.wait();
        respond(
            connection,
            401,
            &format!("{:994}{secret}", &secret["whsec_".len()..]),
        );
    });
    let app = Subscription::new(&receiver.url(), "*");
    known.set(app.secret.clone()).unwrap();
    app.add_rule(json!({"event": "*", "action": "forge"}));
    app.deliver_one();
    let secrets = [app.secret.clone(), app.rotate()];

    let endpoint = path_of(&app.endpoint);
    let mut texts = vec![
        app.patch(&endpoint)
            .json(json!({"enabled": true}))
            .key("update")
            .send()
            .expect(200)
            .text,
        app.change(&app.endpoint, json!({"secret": app.secret}))
            .expect(400)
            .text,
    ];
    let paths = [
        &endpoint,
        "/v1/webhook-endpoints",
        "/v1/webhook-deliveries",
        "/v1/events",
        "/_sandbox/idempotency-keys/update",
        "/_sandbox/requests?limit=100",
    ];
    texts.extend(paths.map(|path| app.read(path).text));
    texts.push(app.server.log());
    for (secret, text) in secrets
        .iter()
        .flat_map(|secret| texts.iter().map(move |text| (secret, text)))
    {
        assert!(!text.contains(&secret[6..22]), "{text}");
    }
}
