//! `/_sandbox/business`, and the rate limit that it sets.

use std::time::Duration;

use serde_json::json;

use super::scene::{Scene, assert_has};
use crate::harness::{Reply, Request, race};

/// More than even a slow server would spread over as many seconds.
const BURST: usize = 30;

/// Sends a burst of payments at a limit of one a second, and returns one that was refused.
fn limited_payment(scene: &Scene) -> (Request, Reply) {
    let contact = scene.contact();
    scene.configure(json!({"rateLimit": 1}));
    let requests: Vec<_> = (0..BURST)
        .map(|_| scene.payment(&contact, 1).keyed())
        .collect();
    let replies = race(requests.clone());
    let paid = replies.iter().filter(|reply| reply.status == 201).count();
    assert_eq!(scene.list("/v1/payments").len(), paid);
    assert!(paid > 0);
    let refused = requests
        .into_iter()
        .zip(replies)
        .find(|(_, reply)| reply.status != 201);
    refused.expect("no request was limited")
}

#[test]
fn a_change_keeps_the_other_settings_and_the_other_businesses() {
    let scene = Scene::new();
    scene.configure(json!({"name": "Ada's", "approvalThreshold": 5, "rateLimit": 9}));
    scene.configure(json!({"rateLimit": null, "paymentsLocked": true}));
    assert_has(
        &scene.read("/_sandbox/business").json,
        json!({
            "name": "Ada's", "approvalThreshold": 5, "rateLimit": null, "paymentsLocked": true,
        }),
    );
    assert_has(
        &scene.server.business().read("/_sandbox/business").json,
        json!({
            "verified": true, "paymentsLocked": false, "disabledFeatures": [],
            "approvalThreshold": null, "rateLimit": null,
        }),
    );
}

#[test]
fn a_bad_setting_is_named_and_changes_nothing() {
    let scene = Scene::new();
    for (field, name, value) in [
        ("verified", "verified", json!("no")),
        ("disabledFeatures[0]", "disabledFeatures", json!(["wires"])),
        ("approvalThreshold", "approvalThreshold", json!(-1)),
        ("rateLimit", "rateLimit", json!(0)),
    ] {
        let changes = json!({"paymentsLocked": true, name: value});
        scene
            .patch("/_sandbox/business")
            .json(changes)
            .send()
            .expect_invalid(field);
    }
    assert_eq!(scene.read("/_sandbox/business")["paymentsLocked"], false);
}

#[test]
fn waiting_for_retry_after_cures_the_rate_limit_even_under_a_frozen_clock() {
    let scene = Scene::new();
    let (request, refusal) = limited_payment(&scene);
    let refusal = refusal.expect_error(429, "rate_limited");
    let seconds = refusal.header("retry-after").unwrap().parse().unwrap();
    std::thread::sleep(Duration::from_secs(seconds));
    assert!(!request.send().expect(201).is_replay());
}

#[test]
fn the_limit_spares_controls_the_tests_own_calls_and_other_businesses() {
    let scene = Scene::new();
    drop(limited_payment(&scene));
    for request in [
        scene.get("/_sandbox/clock"),
        scene.get("/v1/balance").header("Playmoney-Role", "test"),
        scene.server.business().get("/v1/balance"),
    ] {
        assert!(
            race(vec![request; BURST])
                .iter()
                .all(|reply| reply.status == 200)
        );
    }
}

#[test]
fn the_limit_counts_pennys_routes_and_reads_too() {
    let scene = Scene::new();
    scene.configure(json!({"rateLimit": 3}));
    let replies = race(vec![scene.get("/accounts"); 3 * BURST]);
    let limited = replies.iter().filter(|reply| reply.status == 429).count();
    assert!((1..=3 * BURST - 3).contains(&limited), "{limited}");
}
